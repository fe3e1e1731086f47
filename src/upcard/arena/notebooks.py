"""A notebook as an entry: its bots, without the cells that try them out."""

import ast
from collections.abc import Iterator

from upcard import arena
from upcard.user_code.loading import parse

_ONLY_FOR_TRYING = ("upcard.arena.", "google.colab.")
_ONLY_IN_A_NOTEBOOK = ("display", "get_ipython")


def without_trials(source: str) -> str:
    """Blank each top-level statement that uses `upcard.arena` or Colab, or a result of theirs.

    >>> without_trials("from upcard.arena import check\\nbot = 1\\nit = check(bot)\\nprint(it)")
    '\\nbot = 1\\n\\n'
    """
    try:
        statements = parse(source).body
    except (SyntaxError, ValueError, RecursionError):
        return source  # Loading it will say what is wrong, and where.
    lines = source.split("\n")
    dropped = set(_ONLY_IN_A_NOTEBOOK)
    for statement in statements:
        nodes = list(ast.walk(statement))
        imports = dict(_imports(nodes))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        stored = {name.id for name in names if not isinstance(name.ctx, ast.Load)}
        read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            read -= stored | {node.arg for node in nodes if isinstance(node, ast.arg)}
            bound = {statement.name}
        else:
            # A comprehension's variables are its own.
            loops = [node.target for node in nodes if isinstance(node, ast.comprehension)]
            inner = {n.id for loop in loops for n in ast.walk(loop) if isinstance(n, ast.Name)}
            read, bound = read - inner, (stored - inner) | imports.keys()
        trying = {name for name, full in imports.items() if f"{full}.".startswith(_ONLY_FOR_TRYING)}
        if isinstance(statement, ast.Import | ast.ImportFrom) and trying < bound:
            dropped = (dropped - bound) | trying  # It also imports what the bot may need.
        elif trying or read & dropped:
            dropped |= bound
            first = min(getattr(node, "lineno", len(lines)) for node in nodes)  # Or a decorator's.
            for number in range(first - 1, statement.end_lineno or first):
                lines[number] = ""
        else:
            dropped -= bound
    return "\n".join(lines)


def _imports(nodes: list[ast.AST]) -> Iterator[tuple[str, str]]:
    """Each name that is imported, and its full name."""
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                whole = alias.name == "*" and prefix == "upcard.arena."
                for name in arena.__all__ if whole else [alias.name]:
                    yield alias.asname or name.partition(".")[0], prefix + name
