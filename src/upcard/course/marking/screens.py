"""Judge one game of a classroom program against the screen that the engine prints."""

import io
import re
from functools import cache

from upcard.blackjack import PRESETS
from upcard.cards import parse_card
from upcard.console.blackjack.play import Setup, play
from upcard.console.terminal import Terminal
from upcard.course.marking.games import GAMES, Game, Round
from upcard.course.marking.lines import Comparison, Difference, is_game_line, lines_of
from upcard.course.marking.process import Outcome
from upcard.course.marking.results import Failure

# Lines of the game that a program may also print for a player who sits out.
_SITTING_OUT = r"player#1:?|youhave\$0\.?|player#1:\$0\D+"


class _Keyboard(io.StringIO):
    """Marks on the screen where each answer was typed."""

    def __init__(self, answers: list[str], screen: io.StringIO) -> None:
        super().__init__("".join(f"{answer}\n" for answer in answers))
        self._screen = screen

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        self._screen.write("\0")
        return super().readline(size)


@cache
def expected_pages(name: str) -> list[list[str]]:
    """The engine's lines before each answer of this game, and after the last."""
    game = next(game for game in GAMES if game.name == name)
    screen, stack = io.StringIO(), [parse_card(card) for card in game.cards]
    setup = Setup(PRESETS["classroom"], rounds=len(game.rounds), stack=stack)
    play(Terminal(_Keyboard(game.answers, screen), screen), setup, 0)
    first, *others = screen.getvalue().split("\0")
    texts = [first, *(page.partition("\n")[2] for page in others)]  # Drop the answer's echo.
    pages = [lines_of(text) for text in texts[: len(game.answers) + 1]]
    if not game.whole:
        pages[-1].pop()  # The pause is left to the games that go on after it.
    return pages


def judge(game: Game, outcome: Outcome, trouble: str) -> tuple[Failure | None, Failure | None]:
    """The first broken rule, and the first slip of wording."""
    if outcome.ending in ("not run", "died", "stuck"):
        return Failure(trouble), None
    comparison = Comparison(_SITTING_OUT) if game.has_sitting_out else Comparison()
    difference = _first_difference(game, outcome, comparison)
    if not difference and game.whole and trouble:
        difference = Difference(len(game.answers), "", "", "")
    if not difference and game.has_sitting_out:
        difference = _missing_sit_out_line(game, outcome)
    fault = _failure(game, outcome, difference, trouble) if difference else None
    slip = _failure(game, outcome, comparison.slips[0], "") if comparison.slips else None
    return fault, slip


def _required_lines(page: list[str]) -> list[str]:
    """The lines whose words the task fixes. That of a player who sits out is not among them."""
    return [line for line in page if is_game_line(line)]


def _first_difference(game: Game, outcome: Outcome, comparison: Comparison) -> Difference | None:
    pages = expected_pages(game.name)
    for number, (page, text) in enumerate(zip(pages, outcome.pages, strict=False)):
        to_the_end = game.whole or number < len(pages) - 1
        if found := comparison.page(
            number, _required_lines(page), lines_of(text), to_the_end=to_the_end
        ):
            return found
    if len(outcome.pages) < len(pages):
        last = len(outcome.pages) - 1
        return Difference(last, pages[last][-1], "(a wait for an answer)", "")
    return None


def _missing_sit_out_line(game: Game, outcome: Outcome) -> Difference | None:
    """Some line of the program's own must say that a player sits out, wherever it comes."""
    pages = expected_pages(game.name)
    first = next(number for number, page in enumerate(pages) if _required_lines(page) != page)
    later = [line for text in outcome.pages[first:-1] for line in lines_of(text)]
    if any(not is_game_line(line) or "$0" in line for line in later):
        return None
    return Difference(first, "", f"a line such as: {pages[first][0]}", "(no such line)")


def _failure(game: Game, outcome: Outcome, difference: Difference, trouble: str) -> Failure:
    page, after, expected, got = difference
    typed = game.answers[:page]
    rounds = game.rounds[: typed.count("") + 1]
    ended_here = page == len(outcome.pages) - 1 and outcome.ending != "waiting"
    # If a wrong line comes before a crash, report the line: it probably shows the cause.
    is_cause = ended_here and not (got and outcome.ending == "crash")
    is_end = game.whole and page == len(game.answers)
    return Failure(
        problem=(trouble if is_cause else "") or (game.hint if len(rounds) > 1 else ""),
        cards=_cards_text(rounds),
        typed=typed,
        after=after,
        expected=expected or ("(the end of the program)" if is_end else "(no more lines)"),
        got=got[:200] or ("(the program ended)" if ended_here else "(it waits for an answer)"),
    )


def _cards_text(played: list[Round]) -> str:
    rounds = []
    for each in played:
        *players, dealer = re.findall(r"\w\w \w\w", each.hands)
        draws = f"; then {each.draws}" if each.draws else ""
        who = "player" if len(players) == 1 else "players"
        rounds.append(f"{who} {', '.join(players)}; dealer {dealer}{draws}")
    return ". Next round: ".join(rounds)
