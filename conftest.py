"""Set-up for the examples in README.md and docs/, which run as doctests."""

import doctest
import shutil
from pathlib import Path

import pytest

collect_ignore_glob = ["tests/data/*"]


@pytest.fixture(autouse=True)
def _prepare_page(request):
    if not isinstance(request.node, pytest.DoctestItem):
        return
    # A page may write files, and read the bundled ones as if from the checkout.
    folder = request.getfixturevalue("tmp_path")
    examples = Path(__file__).parent / "examples"
    # Wine lacks the call behind the default, copy2.
    shutil.copytree(examples, folder / "examples", copy_function=shutil.copy)
    request.getfixturevalue("monkeypatch").chdir(folder)
    # The fence that closes a Markdown block is not part of the expected output.
    test = request.node.dtest
    source = test.docstring.replace("\n```\n", "\n\n")
    test.examples = doctest.DocTestParser().get_examples(source, test.name)
