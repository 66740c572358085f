"""The progress bar of a native `Job`."""

from collections.abc import Callable


def open_bar(total: int) -> Callable[[int | None], None]:
    """Show a bar. The result takes how many more puzzles are done, or None to close it."""
    from tqdm.auto import tqdm

    bar = tqdm(total=total, unit=" puzzles")

    def advance(count: int | None) -> None:
        if count is None:
            bar.close()
        else:
            bar.update(count)

    return advance
