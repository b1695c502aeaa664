"""Models in which a verb is a matrix or a tensor."""
