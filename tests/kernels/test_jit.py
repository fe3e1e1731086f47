"""Kernels on disk are never stale, and compiling one can be interrupted."""

import _thread
import importlib
import sys
import threading
from pathlib import Path

import pytest

from upcard import parallel
from upcard.errors import UpcardError
from upcard.kernels import cache, jit

MODULE = """
from upcard.kernels.jit import kernel
SIZE = {size}
@kernel
def size():
    return SIZE
"""


def forget_sources():
    cache.fingerprint.cache_clear()
    cache._read.cache_clear()


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    """Import a module anew, as another process would."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def load(size):
        (tmp_path / "sized.py").write_text(MODULE.format(size=size))
        forget_sources()
        importlib.invalidate_caches()
        sys.modules.pop("sized", None)
        return importlib.import_module("sized").size

    return load


@pytest.mark.parametrize(
    "line",
    [
        "from upcard.tools.helper import SIZE",
        "from upcard.tools import helper",
        "from upcard.tools import (\n    other,\n    helper as h,\n)",
        "import upcard.tools.helper",
        "from upcard.tools import SIZE",
        "from upcard import middle",
    ],
)
def test_the_fingerprint_follows_every_form_of_import(line, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    (tmp_path / "tools").mkdir()
    for name in ("middle.py", "tools/__init__.py"):
        (tmp_path / name).write_text("from upcard.tools.helper import SIZE\n")
    (tmp_path / "kernel.py").write_text(line)
    stamps = set()
    for size in (1, 2):
        (tmp_path / "tools/helper.py").write_text(f"SIZE = {size}")
        forget_sources()
        stamps.add(cache.fingerprint(tmp_path / "kernel.py"))
    assert len(stamps) == 2


def test_old_code_does_not_run_after_a_save_fails(fresh_kernel, monkeypatch):
    def full_disk(path, data):
        raise OSError(28, "No space left on device")

    assert fresh_kernel(1)() == 1
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", full_disk)
        assert fresh_kernel(2)() == 2
    assert fresh_kernel(2)() == 2


@pytest.mark.parametrize("kept", [0, 30, -1])
def test_a_cut_cache_file_is_compiled_again_and_mended(kept, fresh_kernel):
    first = fresh_kernel(1)
    first()
    (file,) = Path(first.stats.cache_path).glob("sized.*.nbc")
    file.write_bytes(file.read_bytes()[:kept])
    for hits in (0, 1):
        again = fresh_kernel(1)
        assert (again(), again.stats.cache_hits.total()) == (1, hits)


def test_ctrl_c_is_heard_by_the_caller_while_the_compiler_works():
    released, heard = threading.Event(), []

    def compile_deafly():
        try:
            _thread.interrupt_main()
            released.wait(30)
        except KeyboardInterrupt:
            heard.append("by the compiler")

    with pytest.raises(KeyboardInterrupt):
        jit._on_own_thread(compile_deafly)
    released.set()
    assert not heard


def test_no_more_threads_are_started_than_there_are_cores():
    used = parallel.run_chunks(lambda _: threading.get_ident(), range(500), workers=1024)
    assert len(set(used)) <= parallel.worker_count(None)


def test_a_thread_that_the_system_refuses_is_told_plainly(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(parallel, "worker_count", lambda workers: 4)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(UpcardError, match="fewer workers"):
        list(parallel.run_chunks(abs, range(9)))
