import runpy
from pathlib import Path

import numpy as np
import pytest

import bitdoku

distributed = pytest.importorskip("distributed")

EXAMPLE = Path(__file__).parents[2] / "examples" / "dask_cluster.py"


def test_a_cluster_makes_what_one_process_does():
    data_set = runpy.run_path(str(EXAMPLE))["data_set"]
    local = {"host": "127.0.0.1", "dashboard_address": None}
    with distributed.Client(n_workers=2, threads_per_worker=1, **local) as client:
        lazy = data_set(1000, seed=3, chunk=300, symmetry="mirror")
        assert lazy[0].chunks == ((300, 300, 300, 100), (9,), (9,))
        puzzles, solutions = client.compute(list(lazy), sync=True)
    assert np.array_equal(puzzles, bitdoku.generate(1000, seed=3, symmetry="mirror"))
    assert np.array_equal(solutions, bitdoku.solve(puzzles))
