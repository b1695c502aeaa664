"""Word vectors, trained or loaded."""
