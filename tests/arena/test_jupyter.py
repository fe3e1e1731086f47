"""Bots from the cells of a real Jupyter kernel."""

from contextlib import contextmanager
from textwrap import dedent

import pytest
from jupyter_client.manager import run_kernel

BOTS = """
    from functools import cache
    from upcard.arena import run_tournament

    @cache
    def limit(step):
        return LIMIT if step == 0 else limit(step - 1)

    class Careful:
        def draw(self, view):
            return view.total < limit(2) and view.phase in {"turn", "ace", "bet"}

    def cup(*rivals):
        bots = [Careful, ("timid", lambda view: False), *rivals]
        return run_tournament("pot", bots, games=10, seed=1, record="cup.jsonl", resume=True)
"""


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """Starts a kernel, and gives a function that runs a cell and returns what it shows."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))

    @contextmanager
    def start():
        with run_kernel(cwd=tmp_path) as client:

            def run(cell, typed=()):
                messages, answers = [], iter(typed)
                client.execute_interactive(
                    dedent(cell),
                    output_hook=lambda message: messages.append(message["content"]),
                    stdin_hook=lambda _: client.input(next(answers)),
                    timeout=120,
                )
                return "".join(
                    each.get("text")
                    or each.get("evalue")
                    or each.get("data", {}).get("text/plain", "")
                    for each in messages
                )

            yield run

    return start


def test_breakpoint_stops_in_the_bot_and_quitting_stops_the_run(kernel):
    cell = """
        from upcard.arena import run_tournament

        def curious(view):
            secret = 6 * 7
            breakpoint()
            return False

        run_tournament("pot", [curious, "coin"], games=50, seed=1, in_process=True)
    """
    with kernel() as run:
        shown = run(cell, typed=["p secret * 1000", "continue", "quit"])
    assert "42000" in shown
    assert "Stopped early" in shown


def test_a_record_resumes_in_a_new_kernel_unless_a_bots_data_has_changed(kernel):
    with kernel() as run:
        run(BOTS)
        assert run("LIMIT = 17; sum(bot.faults for bot in cup().bots)") == "0"
    with kernel() as run:
        run(f"\n\n    # The cell has been edited.{BOTS}")
        assert "'Careful' has changed" in run("LIMIT = 18; cup()")
        assert "coin entered late" in run("LIMIT = 17; cup('coin')")
