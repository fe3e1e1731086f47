"""A report as one HTML page that needs no other file, no script and no network."""

import base64
import html
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

from upcard import __version__
from upcard.reports.model import Code, CodeCard, Fact, Figure, Report, Table
from upcard.reports.pictures import picture
from upcard.reports.text import cell_texts, fact_parts, plain

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def page(report: Report) -> str:
    style = files("upcard.reports").joinpath("page.css").read_text(encoding="utf-8")
    sections = list(enumerate(report.walk()))[1:]
    links = "".join(f'<a href="#part-{n}">{_safe(part.title)}</a>' for n, part in sections)
    lines = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{_safe(report.title)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
        f"<header>\n<h1>{_safe(report.title)}</h1>",
        *_notes(report.notes),
        f'<nav aria-label="Contents">{links}</nav>' * bool(links),
        "</header>\n<main>",
        *_body(report, "h2"),
    ]
    for number, part in sections:
        lines += [f'<section id="part-{number}">\n<h2>{_safe(part.title)}</h2>']
        lines += [*_notes(part.notes), *_body(part, "h3"), "</section>"]
    lines.append(f"</main>\n<footer>Made with upcard {__version__}</footer>\n</body>\n</html>\n")
    return "\n".join(filter(None, lines))


def _safe(text: str) -> str:
    return html.escape(plain(text))


def _notes(notes: Sequence[str]) -> list[str]:
    return [f'<p class="note">{_safe(note)}</p>' for note in notes if note]


def _body(report: Report, level: str) -> Iterator[str]:
    if report.facts:
        yield f'<dl class="facts">{"".join(map(_fact, report.facts))}</dl>'
    for figure in report.figures:
        yield _code_card(figure, level) if isinstance(figure, CodeCard) else _image(figure)
    for table in report.tables:
        if table.title:
            yield f"<{level}>{_safe(table.title)}</{level}>"
        yield f'<div class="scroll" tabindex="0">{_table(table)}</div>'
        yield from _notes([table.note])


def _fact(fact: Fact) -> str:
    value, error = fact_parts(fact)
    small = f"<small> ± {_safe(error)}</small>" if error else ""
    return f"<div><dt>{_safe(fact.label)}</dt><dd>{_safe(value)}{small}</dd></div>"


def _image(figure: Figure) -> str:
    source = base64.b64encode(picture([figure], "svg")).decode()
    words = _safe(f"{figure.title}. {figure.note}".strip())
    return f'<figure><img alt="{words}" src="data:image/svg+xml;base64,{source}"></figure>'


def _table(table: Table, legend: Mapping[str, Code] | None = None) -> str:
    kinds = [' class="number"' * bool(column.format) for column in table.columns]
    head = "".join(
        f'<th scope="col"{kind}>{_safe(column.title)}</th>'
        for column, kind in zip(table.columns, kinds, strict=True)
    )
    rows = []
    for first, *others in cell_texts(table):
        cells = "".join(
            f"<td{_fill(legend[text]) if legend else kind}>{_safe(text)}</td>"
            for text, kind in zip(others, kinds[1:], strict=True)
        )
        rows.append(f'<tr><th scope="row"{kinds[0]}>{_safe(first)}</th>{cells}</tr>\n')
    return f"<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{''.join(rows)}</tbody></table>"


def _fill(code: Code) -> str:
    return f' style="background:{_safe(code.colour)}"'


def _code_card(card: CodeCard, level: str) -> str:
    grids = "\n".join(_table(grid, card.legend) for grid in card.grids)
    legend = "".join(
        f"<li><b{_fill(code)}>{_safe(name)}</b> {_safe(code.meaning)}</li>"
        for name, code in card.legend.items()
    )
    return (
        f'<div class="card">\n<{level}>{_safe(card.title)}</{level}>{"".join(_notes([card.note]))}'
        f'\n<div class="grids">{grids}</div>\n<ul>{legend}</ul>\n</div>'
    )
