"""Minlex forms below 9x9."""

import functools
import itertools

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, InvalidPuzzleError, Rules, canonical, generate, shuffle

SMALL = [Rules(4), Rules(6), Rules(6, box=(3, 2))]
EIGHT = [Rules(8), Rules(8, box=(4, 2))]


@functools.cache
def line_orders(size, thickness):
    bands = np.arange(size).reshape(-1, thickness)
    within = [list(itertools.permutations(band)) for band in bands]
    return [
        sum(lines, ())
        for each in itertools.permutations(within)
        for lines in itertools.product(*each)
    ]


def brute_force(grid, box):
    """The least of every arrangement, each relabelled in order of appearance."""
    size = len(grid)
    rows, columns = (np.array(line_orders(size, thickness)) for thickness in box)
    sources = np.array([grid, grid.T] if box[0] == box[1] else [grid])
    ways = sources[:, rows[:, None, :, None], columns[None, :, None, :]].reshape(-1, size**2)
    is_digit = ways[:, :, None] == np.arange(1, size + 1)
    firsts = np.where(is_digit.any(axis=1), is_digit.argmax(axis=1), size**2)
    labels = np.pad(firsts.argsort(axis=1).argsort(axis=1) + 1, ((0, 0), (1, 0)))
    ways = np.take_along_axis(labels, ways.astype(int), axis=1)
    return ways[np.lexsort(ways.T[::-1])[0]].reshape(size, size)


def of_every_density(rules, count):
    full = np.array(generate(count, rules=rules, clues=rules.size**2, seed=1))
    shares = np.linspace(0, 1.2, count)[:, None, None]
    return full * (np.random.default_rng(1).random(full.shape) < shares)


@pytest.mark.parametrize("rules", SMALL, ids=repr)
def test_forms_agree_with_brute_force(rules):
    grids = of_every_density(rules, 60)
    assert np.array_equal(canonical(grids, rules=rules), [brute_force(g, rules.box) for g in grids])


@pytest.mark.parametrize("rules", SMALL + EIGHT, ids=repr)
def test_equivalent_grids_share_one_form_that_is_below_them_all(rules):
    grids = of_every_density(rules, 200)
    forms, copies = canonical(grids, rules=rules), shuffle(grids, rules=rules, seed=1, copies=8)
    assert (canonical(copies, rules=rules) == forms).all()
    assert (canonical(forms, rules=rules) == forms).all()
    for form, own in zip(forms, copies.swapaxes(0, 1), strict=True):
        assert form.tobytes() <= min(copy.tobytes() for copy in own)
        assert sorted(np.bincount(form.flat)[1:]) == sorted(
            filter(None, np.bincount(own[0].flat)[1:])
        )


@pytest.mark.parametrize(("rules", "classes"), [*zip(SMALL, [2, 49, 49], strict=True)], ids=repr)
def test_the_essentially_different_grids_are_as_many_as_published(rules, classes):
    full = np.array(generate(5000, rules=rules, clues=rules.size**2, seed=1))
    assert len(np.unique(canonical(full, rules=rules), axis=0)) == classes


def test_each_grid_of_a_list_keeps_its_own_rules():
    grids = [generate(rules=rules, seed=1) for rules in [*SMALL, Rules(9), *EIGHT]]
    forms = canonical(grids)
    assert forms == list(map(canonical, grids))
    assert [form.rules for form in forms] == [grid.rules for grid in grids]
    assert (bitdoku.count_solutions(forms, limit=2) == 1).all()


def test_a_clash_raises_or_keeps_its_place():
    lines = ["3" + "." * 15, "11" + "." * 14, "5" + "." * 15]
    assert canonical(lines, rules=4, errors="blank") == ["." * 15 + "1", "." * 16, "." * 16]
    with pytest.raises(InvalidPuzzleError, match="puzzle 1: digit 1 appears twice"):
        canonical(lines, rules=4)


def test_larger_sizes_are_refused():
    with pytest.raises(ValueError, match="up to 9x9"):
        canonical(Grid("." * 144, rules=12))
