"""The shape of the repository: the layers of the Rust core, and the links and names in the docs."""

import re
import tomllib

import pytest

import bitdoku
from bitdoku._cli.arguments import parse_arguments
from helpers.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def links_of(page):
    found = re.findall(r'\]\(([^)\s]+)\)|src="([^"]+)"', page.read_text("utf-8"))
    return [link for pair in found for link in pair if link and "://" not in link]


def test_each_rust_module_uses_only_those_above_it_in_the_layout():
    page = (ROOT / "docs" / "development.md").read_text("utf-8")
    rows = re.findall(r"^\| (`.*?) \|", page.split("| In `src/`")[1].split("\n\n")[0], re.MULTILINE)
    order = [name for row in rows for name in re.findall(r"`(\w+)", row)]
    assert sorted(order) == sorted(path.stem for path in ROOT.glob("src/*") if path.stem != "lib")
    for path in ROOT.glob("src/**/*.rs"):
        module = path.relative_to(ROOT / "src").parts[0].removesuffix(".rs")
        if module != "lib" and path.stem != "tests":
            code = path.read_text("utf-8").split("#[cfg(test)]\nmod tests {")[0]
            used = set(re.findall(r"crate::(\w+)", re.sub("//.*", "", code)))
            assert used <= set(order[: order.index(module) + 1]), path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in links_of(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, link


def names_under(*headings):
    page = (ROOT / "docs" / "reference.md").read_text("utf-8")
    sections = "".join(page.split(f"\n## {each}\n")[1].split("\n## ")[0] for each in headings)
    return sorted(re.findall(r"^\| \[`(\w+)`\]\(.+?\) \| \w", sections, re.MULTILINE))


def test_the_reference_has_a_line_and_a_link_for_each_public_name(capsys):
    assert names_under("Functions", "Classes") == sorted(bitdoku.__all__)
    assert names_under("Constraints") == sorted(bitdoku.constraints.__all__)
    with pytest.raises(SystemExit):
        parse_arguments(["--help"])
    commands = re.findall(r"^ {4}(\w+)", capsys.readouterr().out, re.MULTILINE)
    assert names_under("Commands") == sorted(commands)


def test_the_description_of_the_package_needs_no_other_file():
    name = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["readme"]
    assert links_of(ROOT / name) == []
