"""The types that stages hand each other."""
