"""Interactive Sudoku Solver itself, run by Node from the checkout that $ISS_DIR names."""

import json
import os
import shutil
import subprocess

import pytest

needs_iss = pytest.mark.skipif(
    not (os.environ.get("ISS_DIR") and shutil.which("node")),
    reason="needs Node, and ISS at $ISS_DIR",
)

_PROGRAM = """
import fs from 'node:fs';
import {pathToFileURL} from 'node:url';
Object.assign(globalThis, {self: globalThis, VERSION_PARAM: ''});
const load = name => import(pathToFileURL(`${process.env.ISS_DIR}/js/${name}.js`));
const {SudokuParser} = await load('sudoku_parser');
const {SudokuBuilder} = await load('solver/sudoku_builder');
const {sources, limit} = JSON.parse(fs.readFileSync(0, 'utf8'));
console.log(JSON.stringify(sources.map(source => {
  try {
    const text = source.startsWith('http') ? new URL(source).searchParams.get('q') : source;
    const solver = SudokuBuilder.build(SudokuParser.parseText(text));
    const engine = solver._internalSolver, shape = engine._geometry;
    const digit = mask => 32 - Math.clz32(mask) + shape.valueOffset;
    let first = null, rounds = 0;
    engine.setProgressCallback(() => { if (++rounds > 200) throw new Error('too slow'); }, 9);
    solver._reset();
    engine.run({maxSolutions: limit}, masks => {
      first ??= [...masks.slice(0, shape.numGridCells)].map(digit);
    });
    return [engine.counters.solutions, first];
  } catch (error) {
    return [null, error.message];
  }
})));
"""


def solve(sources, limit=2):
    """For each text or link, its count and its first solution's digits, or None and an error."""
    done = subprocess.run(
        ["node", "--input-type=module", "--eval", _PROGRAM],
        input=json.dumps({"sources": list(sources), "limit": limit}),
        capture_output=True,
        check=True,
        text=True,
    )
    return json.loads(done.stdout)
