"""Show a result in a notebook. `upcard.display.Displayable` calls this."""

from upcard.reports.model import Report


def shown_as(result: object, kind: str) -> str:
    """The result's report as "html", "markdown" or "text"."""
    from upcard.reports import markdown, terminal

    report = report_of(result)
    if kind == "html":
        from upcard.reports.page import fragment

        return fragment(report)
    return markdown.markdown(report) if kind == "markdown" else terminal.as_text(report)


def report_of(result: object) -> Report:
    if type(result).__module__.startswith("upcard.arena"):
        return _arena_report(result)
    from upcard.reports.blackjack import displays

    return displays.report_of(result)


def _arena_report(result: object) -> Report:
    from upcard.arena.checks import Check
    from upcard.arena.judgement.review import Review
    from upcard.arena.pot.sweep import Sweep
    from upcard.arena.rerun import Rerun
    from upcard.arena.standings import Standings
    from upcard.reports import bots, pot, standings

    match result:
        case Standings(game="pot"):
            return pot.tournament_report(result)
        case Standings():
            return standings.standings_report(result)
        case Sweep():
            return pot.sweep_report(result)
        case Check():
            return bots.check_report(result)
        case Rerun():
            return bots.rerun_report(result)
        case Review():
            return bots.review_report(result)
    raise TypeError(f"there is no report for a {type(result).__name__}")
