"""`upcard blackjack session`."""

import csv

import pytest

from upcard.blackjack import session

SESSION = ["blackjack", "session", "--seed", 1, "--sessions", "5k"]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def words(ran):
    return " ".join(ran.out.split())


def test_the_first_line_answers_the_question(upcard):
    night = session(bank=500, bet=10, hours=4, seed=1, sessions=5000)
    said = words(upcard(*SESSION, "--bank", "$500", "--bet", 10, "--hours", 4))
    assert said.startswith(
        f"With $500, betting $10 for 4 hours, you finish ahead {night.ahead:.0%} of the time, "
        f"go broke {night.broke:.1%}, and lose ${-night.mean:.2f} on average"
    )
    assert "each loses the same share of the money that it bets, about 0.4%" in said


def test_the_json_is_the_first_systems_with_all_of_them_under_it(upcard):
    flags = ["--bank", "1.5k", "--hours", 0.5, "--rounds-an-hour", 60, "--h17", "--max-bet", 80]
    result = upcard(*SESSION, *flags, "--system", "Martingale", "--system", "all", "--json").json
    assert (result["bank"], result["rounds"], result["largest_bet"]) == (1500, 30, 80)
    assert {"ahead", "broke", "mean", "se", "wagered"} <= result["systems"][0].keys()
    assert result["systems"][0].items() <= result.items()
    assert [each["system"] for each in result["systems"]][:3] == ["martingale", "flat", "paroli"]
    assert result["rules"]["hit_soft_17"]


def test_a_rules_file_gives_the_bank_and_the_limits(upcard, tmp_path):
    (tmp_path / "table.toml").write_text("bank = 300\nmin_bet = 25\nmax_bet = 100\n")
    result = upcard(*SESSION, "--rules", "table.toml", "--rounds", 5, "--json").json
    assert (result["bank"], result["bet"], result["max_bet"]) == (300, 25, 100)


def test_a_refusal_names_the_flags(upcard):
    assert (
        "--bet ($50) is over --max-bet ($20)"
        in upcard(*SESSION, "--bet", 50, "--max-bet", 20).refusal
    )
    assert "put quotes around a dollar sign" in upcard(*SESSION, "--bank", "00").refusal


def test_what_a_users_system_prints_stays_out_of_the_json(upcard, tmp_path):
    (tmp_path / "mine.py").write_text("print('hello')\ndef bet(session):\n    return 20\n")
    ran = upcard(*SESSION, "--system", "mine.py", "--rounds", 5, "--json")
    assert (ran.json["wagered"], ran.err) == (100, "hello\n")


def test_a_system_that_loses_more_for_want_of_money_is_explained(upcard):
    flags = ["--bank", 30, "--rounds", 20, "--sessions", "100k", "--system", "martingale"]
    assert "too little in the bank to double or split" in words(upcard(*SESSION, *flags))


def test_a_martingale_that_has_not_yet_met_its_loss_is_not_called_a_winner(upcard):
    flags = [*SESSION, "--bank", "1e12", "--rounds", 50, "--sessions", 20, "--system", "martingale"]
    result, said = upcard(*flags, "--json").json, words(upcard(*flags))
    assert result["mean"] > 0
    assert f"lose about ${-result['ev_chart'] * result['wagered']:.2f} on average" in said


def test_money_that_is_played_to_its_end_has_a_typical_life(upcard):
    flags = ["--bank", 30, "--hours", 2000, "--sessions", 200, "--out", "life.svg"]
    assert "never to the end; half of those that go broke do so" in words(upcard(*SESSION, *flags))


def test_every_kind_of_file_is_written(upcard, tmp_path):
    kinds = ["csv", "xlsx", "png", "svg", "html"]
    files = [part for kind in kinds for part in ("--out", f"night.{kind}")]
    result = upcard(*SESSION, "--bank", 100, "--system", "flat,oscar", *files, "--json").json
    rows = list(csv.DictReader((tmp_path / "night.csv").read_text().splitlines()))
    assert [float(row["mean"]) for row in rows] == [each["mean"] for each in result["systems"]]
    assert "How long $100 lasts" in (tmp_path / "night.svg").read_text()
    assert all((tmp_path / f"night.{kind}").stat().st_size for kind in kinds)


def test_one_session_and_a_player_who_never_bets_can_be_reported(upcard, tmp_path):
    (tmp_path / "home.py").write_text("def bet(session):\n    return 0\n")
    ran = upcard(*SESSION, "--sessions", 1, "--system", "flat,home.py", "--out", "night.html")
    assert "1 session of up to 400 rounds" in words(ran)
    assert "nan" not in ran.out
