"""Tsubaki, Duh, Shimbo and Matsumoto 2013: prototype projection."""
