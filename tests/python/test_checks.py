import numpy as np
import pytest

import bitdoku
from bitdoku import Board, Grid, InvalidPuzzleError, candidates, check, conflicts

ROWS, COLUMNS = np.divmod(np.arange(81), 9)
BOXES = ROWS // 3 * 3 + COLUMNS // 3
PEERS = np.any([house[:, None] == house for house in (ROWS, COLUMNS, BOXES)], axis=0)
np.fill_diagonal(PEERS, False)


def one_hot(grids):
    return grids[..., None] == np.arange(1, 10)


def seen_by_peers(grids):
    return (PEERS @ one_hot(grids).reshape(-1, 81, 9)).reshape(*grids.shape, 9)


@pytest.fixture(scope="module")
def puzzles():
    return bitdoku.generate(300, seed=1)


@pytest.fixture(scope="module")
def solutions(puzzles):
    return bitdoku.solve(puzzles)


@pytest.fixture(scope="module")
def noisy(puzzles, solutions):
    """Puzzles and solutions with about one random cell each."""
    rng, grids = np.random.default_rng(2), np.stack([puzzles, solutions])
    return np.where(rng.random(grids.shape) < 1 / 81, rng.integers(0, 10, grids.shape), grids)


def test_check_accepts_just_the_solution(puzzles, solutions, noisy):
    expected = (noisy == solutions).all(axis=(-2, -1))
    assert 50 < expected.sum() < 250
    assert np.array_equal(check(noisy), expected)
    assert np.array_equal(check(noisy[1], puzzles), expected[1])
    assert np.array_equal(check(noisy, puzzles), expected)
    assert np.array_equal(check(one_hot(noisy), candidates(puzzles)), expected)


def test_a_legal_grid_must_keep_the_givens_and_candidates(puzzles, solutions):
    assert check(solutions, puzzles[0]).tolist() == [True] + [False] * 299
    assert check(solutions[:1], puzzles[0]).tolist() == [True]
    board = Board(puzzles[0])
    assert check(Grid(solutions[0]), board) is True
    row, column = np.argwhere(candidates(puzzles[0]).sum(axis=-1) > 1)[0]
    board.eliminate(row, column, solutions[0, row, column])
    assert check(Grid(solutions[0]), board) is False


@pytest.mark.parametrize("offset", [256, -256, 16, 0.5, np.nan, np.inf])
def test_an_out_of_range_answer_is_false(puzzles, solutions, offset):
    answers = solutions[:3] + np.zeros(1, type(offset))
    answers[1, 8, 8] += offset
    assert check(answers).tolist() == check(answers, puzzles[:3]).tolist() == [True, False, True]


def test_malformed_text_is_false(puzzles, solutions):
    line = str(Grid(solutions[0]))
    answers = [line, line[:80], "I cannot solve this", "", None, line.replace("5", "é")]
    assert check(answers, [Grid(puzzles[0])] * 6).tolist() == [True] + [False] * 5
    assert check("no idea") is False
    assert check([]).shape == (0,)


def test_a_bad_puzzle_or_shape_raises(puzzles, solutions):
    bad = puzzles.copy()
    bad[200, 4, 4] = 77
    for answers in solutions, np.stack([solutions] * 2):
        with pytest.raises(InvalidPuzzleError, match="puzzle 200: r5c5 is 77"):
            check(answers, bad)
    with pytest.raises(InvalidPuzzleError, match="does not match"):
        check(solutions[:299], puzzles)
    with pytest.raises(InvalidPuzzleError, match="shape"):
        check(solutions[:, :8])


def test_answers_and_puzzles_stay_in_step_across_chunks(puzzles, solutions):
    answers = np.tile(solutions.astype(np.int64), (60, 1, 1, 1))
    answers[59, 7] = answers[59, 8]
    for givens in puzzles, np.tile(puzzles, (60, 1, 1, 1)):
        assert np.argwhere(~check(answers, givens)).tolist() == [[59, 7]]


def test_conflicts_flags_every_cell_of_a_clash(noisy):
    flags = conflicts(noisy)
    assert flags.dtype == bool
    assert flags.any()
    assert np.array_equal(flags, (one_hot(noisy) & seen_by_peers(noisy)).any(axis=-1))
    assert np.argwhere(conflicts("4...4" + "." * 76)).tolist() == [[0, 0], [0, 4]]


def test_candidates_are_what_no_peer_holds(noisy):
    expected = np.where(noisy[..., None] > 0, one_hot(noisy), ~seen_by_peers(noisy))
    assert np.array_equal(candidates(noisy), expected)
    assert np.array_equal(candidates(noisy.reshape(2, 300, 81)), expected)
    assert candidates([]).shape == (0, 9, 9, 9)


def test_candidates_keep_eliminations():
    board = Board("." * 81)
    board.eliminate(2, 3, 4)
    assert np.argwhere(~candidates(board)).tolist() == [[2, 3, 3]]


@pytest.mark.parametrize("function", [conflicts, candidates])
def test_a_malformed_grid_raises(function):
    with pytest.raises(InvalidPuzzleError, match="r1c1 is -1"):
        function(np.full((9, 9), -1))


def test_a_board_is_an_answer_only_once_it_is_filled(puzzles):
    solution = bitdoku.solve(puzzles[0])
    unfinished = solution.copy()
    unfinished[0, 0] = 0
    board = Board(unfinished)
    assert check(board) is False
    assert check([[board, Grid(solution)]], puzzles[0]).tolist() == [[False, True]]
    board.place(0, 0, solution[0, 0])
    assert check(board, puzzles[0]) is True


def test_a_lone_candidate_on_a_board_rules_nothing_out():
    grids = bitdoku.generate(8, seed=2, clues=35)
    boards = list(map(Board, grids))
    assert all(board.singles() for board in boards)
    expected = candidates(grids)
    row, column, digit = boards[0].singles()[0]
    boards[0].eliminate(row, column, digit)
    expected[0, row, column] = False
    assert np.array_equal(candidates(boards), expected)
    assert np.array_equal(candidates([Grid(grids[1]), boards[0]]), expected[[1, 0]])


def test_two_different_grids_are_not_an_answer(puzzles, solutions):
    right, other = bitdoku.to_string(solutions[:2])
    texts = [f"{right} is wrong; my answer is {other}", f"{right} {other}", f"{right} # easy"]
    assert check(texts, puzzles[0]).tolist() == check(texts).tolist() == [False, False, True]


@pytest.mark.parametrize(
    "answers",
    [["5"] * 8, ["no idea"] * 9, ["123456789"] * 9, ["5"] * 81, [None] * 81, [7, {}, object()]],
)
def test_answers_that_look_like_one_grid_go_by_the_puzzles(answers, puzzles):
    for kind in list, lambda items: np.array(items, object):
        if isinstance(answers[0], str | None) or kind is list:
            verdicts = check(kind(answers), puzzles[: len(answers)])
            assert verdicts.tolist() == [False] * len(answers)


@pytest.mark.parametrize("answer", [None, 5, {}, [0] * 80, [[1, 2], [3]]])
def test_anything_else_is_one_wrong_answer(answer, puzzles):
    assert check(answer, puzzles[0]) is check(answer) is False


def test_answers_of_several_kinds_in_one_list(puzzles, solutions):
    grid = Grid(solutions[0])
    answers = [str(grid), grid, solutions[0], solutions[0].tolist(), None]
    assert check(answers, puzzles[0]).tolist() == [True] * 4 + [False]
    assert check([grid, str(grid)], puzzles[0]).tolist() == [True, True]


def test_answers_and_puzzles_broadcast(puzzles, solutions):
    answers = solutions[np.array([[0, 1, 0], [1, 1, 2], [0, 0, 0], [3, 3, 3]])]
    expected = [[True, False, True], [True, True, False], [False] * 3, [True] * 3]
    assert check(answers, puzzles[:4, None]).tolist() == expected
    assert check(solutions[1], puzzles[:3]).tolist() == [False, True, False]
    assert np.array_equal(check(solutions[:5, None], puzzles[:5]), np.eye(5, dtype=bool))
    assert check(solutions[:0], puzzles[0]).shape == (0,)


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.uint8, np.int64])
@pytest.mark.parametrize("count", [1, 2, 9])
def test_one_hot_numbers_are_an_error(puzzles, solutions, dtype, count):
    hot = one_hot(solutions[:count]).astype(dtype)
    for answers in hot, hot[0], hot.tolist(), hot * 0.91 + 0.01, np.moveaxis(hot, -1, 1):
        for judge in (
            check,
            lambda it: check(it, puzzles[0]),
            lambda it: bitdoku.score(it, puzzles[0]),
        ):
            with pytest.raises(InvalidPuzzleError, match=r"one-hot.*astype\(bool\)"):
                judge(answers)


def test_exact_candidates_are_those_of_the_solutions(puzzles):
    loose = puzzles[:6].copy()
    loose[:, 0] = 0
    expected = [one_hot(np.array(list(bitdoku.solutions(each)))).any(axis=0) for each in loose]
    assert np.array_equal(candidates(loose, exact=True, threads=2), expected)
    assert not candidates("44" + "." * 79, exact=True).any()
    with pytest.raises(TimeoutError):
        candidates(np.zeros((5000, 81)), exact=True, timeout=0)


def test_each_bare_answer_is_judged_by_its_own_puzzles_rules():
    killers = bitdoku.generate(3, seed=1, rules=6, variant="killer")
    solutions = bitdoku.solve(killers)
    arrays, lines = np.array(solutions), list(map(str, solutions))
    rows = [[line[at : at + 6] for at in range(0, 36, 6)] for line in lines]
    for answers in solutions, arrays, arrays.tolist(), lines, rows:
        assert bitdoku.check(answers, killers).all()
