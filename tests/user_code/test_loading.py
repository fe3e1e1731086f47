"""Users' files and notebooks load as Python would load them, and errors say where they arose."""

import gc
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from upcard.errors import UpcardError
from upcard.user_code import loading
from upcard.user_code.files import read_source


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *code]})


def load(path):
    with loading.importing_beside(str(path)):
        code = loading.compile_source(read_source(str(path)), str(path))
        return loading.run_module(code, "a_users_file")


def failure(path):
    try:
        load(path)
    except Exception as error:
        return loading.summary(error, str(path))


@pytest.mark.parametrize(
    ("encoding", "first_line"), [("koi8-r", "# coding: koi8-r"), ("utf-8-sig", ""), ("utf-8", "")]
)
def test_a_file_is_decoded_as_python_does_it(tmp_path, encoding, first_line):
    path = tmp_path / "mine.py"
    path.write_text(f"{first_line}\nNAME = 'Иван'\n", encoding, newline="\r\n")
    assert load(path).NAME == "Иван"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.py", "x = 1".encode("utf-16"), "Save it as UTF-8"),
        ("a.py", b"\n\n\nx = '\xe9'", "Save it as UTF-8"),
        ("a.py", b"# coding: hex", "Save it as UTF-8"),
        ("a.ipynb", b"x = 1", "not a Jupyter notebook"),
        ("a.ipynb", b'{"cells": [3]}', "not a Jupyter notebook"),
    ],
)
def test_a_file_without_readable_code_is_refused(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UpcardError, match=f"{name}: .*{cause}"):
        load(tmp_path / name)


def test_a_notebook_runs_its_python_and_nothing_else(tmp_path):
    path = tmp_path / "mine.ipynb"
    cells = [
        "!pip install upcard\n%load_ext autoreload",
        "from __future__ import annotations\nif True:\n    !ls\nfiles = !ls\nlen?\nA = 1",
        "%%bash\nls -l",
        "%%time\nB = (7\n% 4)\nC = (1\n!= 2)",
    ]
    path.write_text(notebook(*cells), "utf-8")
    module = load(path)
    assert (module.A, module.B, module.C) == (1, 3, True)


def test_an_error_is_placed_in_the_users_own_code(tmp_path):
    (tmp_path / "my_helper.py").write_text("import json\njson.loads('')", "utf-8")
    (tmp_path / "a.py").write_text("import my_helper", "utf-8")
    (tmp_path / "b.py").write_text("\nx = (", "utf-8")
    (tmp_path / "c.ipynb").write_text(notebook("x = 0", "%ls\n1 / x"), "utf-8")
    assert failure(tmp_path / "a.py").endswith("(my_helper.py, line 2)")
    assert failure(tmp_path / "b.py") == "SyntaxError: '(' was never closed (line 2)"
    assert failure(tmp_path / "c.ipynb") == "ZeroDivisionError: division by zero (cell 2, line 2)"


def test_the_loader_runs_where_upcard_cannot_be_imported():
    subprocess.run([sys.executable, "-I", "-S", loading.__file__], check=True)


def test_threads_may_parse_at_once():
    def statements(depth):
        return statements(depth - 1) if depth else len(loading.parse("x = [f(1, 2)]\n" * 300).body)

    # A collection of garbage in mid-parse is what lets another thread in.
    gc.callbacks.append(lambda phase, counts: time.sleep(0.0005))
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(statements, range(20))) == [300] * 20
    finally:
        gc.callbacks.pop()
