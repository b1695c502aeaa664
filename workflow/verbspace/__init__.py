"""Models of a verb with its subject and object."""
