"""What a puzzle looks like: its `scene`, drawn as `text` or as `svg`.

`svg` stacks the layers of a picture, all written with a `pen`: the `grid` itself, its `hidden`
cells, and the `captions` around it. The `legend` sorts constraints into those with a customary
drawing, as `areas`, `lines` and `clues`, and those that get `tags`. It names the cells of any
whose drawing is `unclear`.
"""
