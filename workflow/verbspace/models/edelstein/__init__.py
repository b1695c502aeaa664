"""Edelstein and Reichart 2016: factorized PPMI."""
