"""Draw the pictures of both pages of techniques, from the positions that the tests use."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests" / "python"))

from helpers.technique_cases import technique_cases  # noqa: E402
from helpers.variant_cases import TECHNIQUES, example  # noqa: E402

for case in technique_cases():
    if case.fires:
        (ROOT / "docs" / "techniques" / f"{case.technique}.svg").write_text(case.step().to_svg())
for technique in TECHNIQUES:
    _, step = example(technique)
    (ROOT / "docs" / "variant-techniques" / f"{technique}.svg").write_text(step.to_svg(), "utf-8")
