"""Paths and open files: `sources` unpacks and decodes them for `read`, and `write` makes them."""
