"""Merged counts and PPMI."""
