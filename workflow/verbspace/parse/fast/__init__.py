"""spaCy's en_core_web_sm, run on arrays with Numba and BLAS."""
