"""What a puzzle looks like: its `scene`, drawn as `svg` or as `text`."""
