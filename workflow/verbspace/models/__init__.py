"""Composed vectors: one file for each family of models."""
