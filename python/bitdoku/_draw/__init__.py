"""What a puzzle looks like: its `scene`, drawn as `text` or as `svg`.

`svg` stacks the layers of a picture, all written with a `pen`: the `grid` itself, and constraints
as `areas`, `lines` and `clues`.
"""
