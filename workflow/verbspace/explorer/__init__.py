"""Sketches as HTML: in a notebook, and as a site that opens from disk."""
