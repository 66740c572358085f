"""The shape of the repository: the layers of the Rust core, and the links of the docs."""

import re
import tomllib

import pytest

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


def test_the_description_of_the_package_needs_no_other_file():
    name = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["readme"]
    assert links_of(ROOT / name) == []
