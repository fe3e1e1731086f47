import numpy as np
import pytest

from upcard import parallel
from upcard.errors import UpcardError
from upcard.judgement.search import train, weights
from upcard.judgement.search.features import tables
from upcard.judgement.search.features.tables import FEATURES


def test_the_shipped_weights_are_small_and_from_the_default_command():
    assert weights.SHIPPED.stat().st_size < 1_000_000
    with np.load(weights.SHIPPED) as arrays:
        assert (int(arrays["seed"]), arrays["steps"]) == (train.SEED, train.STEPS)
    assert np.isfinite(weights.load(weights.SHIPPED)).all()


def test_the_seed_fixes_the_weights(tmp_path):
    def trained(name, seed):
        train.main(["--steps", "2", "--seed", seed, "--out", str(tmp_path / name)])
        return weights.load(tmp_path / name)

    first = trained("a.npz", "5")
    assert np.array_equal(first, trained("b.npz", "5"))
    assert not np.array_equal(first, trained("c.npz", "6"))


def test_the_weights_are_the_same_on_one_core(monkeypatch):
    on_all = train.train(seed=5, steps=2)
    monkeypatch.setattr(parallel, "worker_count", lambda workers: 1)
    assert np.array_equal(train.train(seed=5, steps=2), on_all)


def test_weights_of_version_1_open_with_nothing_for_the_newer_features(tmp_path):
    stored = np.random.default_rng(1).standard_normal((6378, 64)).astype("<f2")
    np.savez(tmp_path / "old.npz", version=1, seed="1", steps=20_000, rows=stored)
    rows = weights.load(tmp_path / "old.npz")
    assert np.array_equal(rows[:6246], stored[:6246])
    assert np.array_equal(rows[FEATURES:], stored[6246:])
    assert not rows[6246:FEATURES].any()
    assert tables.SHOWN.min() == 6246


def test_bad_options_are_refused_before_training(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        train.main(["--out", str(tmp_path / "missing" / "weights.npz")])
    assert "there is no folder" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arrays", "complaint"),
    [
        ({"version": 3}, "version 3"),
        ({"version": 1, "rows": np.zeros(3)}, "another shape"),
        ({"other": 1}, "not a file of judge's weights"),
    ],
)
def test_other_files_are_refused_by_name(tmp_path, arrays, complaint):
    np.savez(tmp_path / "weights.npz", **arrays)
    with pytest.raises(UpcardError, match=complaint):
        weights.load(tmp_path / "weights.npz")


def test_a_damaged_file_is_refused(tmp_path):
    (tmp_path / "weights.npz").write_bytes(weights.SHIPPED.read_bytes()[:5000])
    with pytest.raises(UpcardError, match="not a file of judge's weights"):
        weights.load(tmp_path / "weights.npz")
