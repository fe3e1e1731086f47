"""`course check` on a class's folder, with the files and the faults that a class hands in."""

import csv
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tests.course.students import PROGRAMS, edited
from upcard.course.marking.submissions import MAX_UNPACKED_BYTES

MODEL = PROGRAMS["model"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()
    return Path("class")


def write_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def marks(upcard, *arguments, exercise="classroom"):
    ran = upcard("course", "check", exercise, *arguments, "--json")
    found = {Path(each["file"]).as_posix(): each for each in json.loads(ran.out)["submissions"]}
    assert ran.status == any(each["failed"] for each in found.values())
    return {name.removeprefix("class/"): each for name, each in found.items()}


def problem(mark):
    return next(check["problem"] for check in mark["checks"] if not check["passed"])


def test_files_zips_and_folders_are_found_as_people_save_them(upcard, folder):
    (folder / "windows.PY").write_bytes(("# é\n" + MODEL).replace("\n", "\r\n").encode("cp1252"))
    (folder / "notepad.py").write_text(MODEL, "utf-16")
    (folder / "alias.py").write_text(f"import os as notepad  # import notepad\n{MODEL}")
    (folder / "random.py").write_text(MODEL, "utf-8-sig")
    (folder / "cards.py").write_text("raise SystemExit")
    (folder / "essay.pdf").touch()
    (folder / "Bob B").mkdir()
    (folder / "Bob B" / "game.py").write_text(MODEL)
    (folder / "Bob B" / "run.py").write_text("from game import main\nmain()")
    (folder / "Bob B" / "test_game.py").write_text("import game")
    mac = {"hw/blackjack.py": MODEL, "hw/cards.py": "", "__MACOSX/hw/._blackjack.py": b"\0"}
    write_zip(folder / "mac.zip", mac | {"hw/a.py": "print(1)"})
    found = marks(upcard, folder)
    assert " ".join(found) == "Bob B/run.py alias.py mac.zip notepad.py random.py windows.PY"
    assert [each["failed"] for each in found.values()] == [0] * 6
    assert "only hw/blackjack.py was marked" in found["mac.zip"]["note"]
    assert "essay.pdf" in upcard("course", "check", "classroom", folder).err


@pytest.mark.parametrize("exercise", ["classroom", "kopecs"])
def test_a_faulty_program_costs_only_itself(exercise, upcard, folder):
    faults = {
        "loop": ("while True: pass", "ran for over 0.5 s"),
        "nap": ("import time\nwhile True: time.sleep(1)", "ran for over 0.5 s"),
        "flood": ("while True: print('x' * 99)", "printed over"),
        "hog": ("x = []\nwhile True: x.append(bytes(10**8))", "MB of memory"),
        "syntax": ("x = 1\nprint 'x'", "syntax.py, line 2"),
        "crash": ("1 / 0", "ZeroDivisionError"),
        "vanish": ("import os\nos._exit(0)", "abruptly"),
        "binary": ("\0\0\1\2\0\0\0\0", "could not be marked"),
    }
    for name, (source, _) in faults.items():
        (folder / f"{name}.py").write_text(source)
    model = PROGRAMS["kopecs"] if exercise == "kopecs" else MODEL
    (folder / "right.py").write_text(f"open('litter.txt', 'w')\n{model}")
    found = marks(upcard, folder, "--time-limit", 0.5, exercise=exercise)
    assert found["right.py"]["failed"] == 0
    assert not list(Path().rglob("litter.txt"))
    for name, (_, words) in faults.items():
        assert found[f"{name}.py"]["passed"] == 0, name
        assert any(words in check["problem"] for check in found[f"{name}.py"]["checks"]), name


def test_a_loop_in_one_branch_costs_one_check_and_is_located(upcard, folder):
    source = edited("model", 'print(\'Please enter "h" or "s".\')', "while True: pass")
    (folder / "ann.py").write_text(source)
    [mark] = marks(upcard, folder, "--time-limit", 0.5).values()
    assert mark["failed"] == 1
    assert "while True: pass" in problem(mark)


def test_a_zip_stays_in_its_folder_and_within_its_size(upcard, folder, tmp_path):
    outside = tmp_path / "outside.py"
    refused = {
        "up": ({"../outside.py": ""}, "outside its folder"),
        "backslash": ({"a\\..\\..\\outside.py": ""}, "outside its folder"),
        "absolute": ({str(outside): ""}, "outside its folder"),
        "large": ({"a.txt": bytes(MAX_UNPACKED_BYTES)}, "more than 20,000,000 bytes"),
        "many": ({f"{n}.txt": "" for n in range(2000)}, "more than 2,000 files"),
        "clash": ({"a": "", "a/b": ""}, "could not be marked"),
    }
    for name, (files, _) in refused.items():
        write_zip(folder / f"{name}.zip", {"blackjack.py": MODEL} | files)
    write_zip(folder / "empty.zip", {"notes.txt": ""})
    (folder / "broken.zip").write_bytes((folder / "up.zip").read_bytes()[:100])
    found = marks(upcard, folder)
    for name, (_, words) in refused.items():
        assert words in problem(found[f"{name}.zip"]), name
    assert "no program" in problem(found["empty.zip"])
    assert "cannot be read" in problem(found["broken.zip"])
    assert not outside.exists()


def test_the_mark_sheet_has_a_row_each_and_keeps_text_as_text(upcard, folder, monkeypatch):
    monkeypatch.chdir(folder)
    Path("=1+1.py").write_text(MODEL)
    Path("bob.py").write_text(edited("script", "< 17", "<= 17"))
    ran = upcard("course", "check", "classroom", ".", "--out", "m.csv", "--out", "m.XLSX")
    assert ran.out.startswith("1 of 2 submissions pass every check.\n")
    with Path("m.csv").open(encoding="utf-8-sig") as file:
        first, second = csv.DictReader(file)
    assert (first["File"], first["Failed"], first["Feedback"]) == ("'=1+1.py", "0", "")
    assert (second["Failed"], second["the dealer stands on 17"]) == ("2", "0")
    assert "Expected: Dealer's hand: TC 7D, total: 17" in second["Feedback"]
    cell = openpyxl.load_workbook("m.XLSX")["Every check"]["A2"]
    assert (cell.value, cell.data_type) == ("=1+1.py", "s")


def test_bad_input_is_refused_before_anything_runs(upcard, folder):
    check = ["course", "check", "classroom"]
    assert "Valid: classroom, kopecs" in upcard("course", "check", "poker", folder).refusal
    assert "cannot read gone.py" in upcard(*check, "gone.py").refusal
    assert "nothing to mark" in upcard(*check, folder).refusal
    Path("a.txt").touch()
    assert "not a .py file" in upcard(*check, "a.txt").refusal
    assert ".csv, .xlsx" in upcard(*check, folder, "--out", "m.png").refusal
    assert "time limit" in upcard(*check, folder, "--time-limit", "nan").refusal
