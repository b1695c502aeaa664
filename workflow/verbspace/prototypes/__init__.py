"""Tsubaki et al.'s prototype spaces."""
