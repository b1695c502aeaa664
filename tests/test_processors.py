"""The compiled products, and what holds when the kernels are forced to another instruction set."""

import json
import platform

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import toy
from helpers import command, snakemake, write
from verbspace.data import intrinsics, kernels

# 8 lanes for Numba, no fused multiply-add for BLAS, and no AVX-512 for numpy.
FORCED = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx2,+fma",
    "OPENBLAS_CORETYPE": "Sandybridge",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
}
needs_avx2 = pytest.mark.skipif(
    platform.system() != "Linux" or "+avx2" not in intrinsics.CPU_FEATURES, reason="needs Linux and AVX2"
)


@given(st.integers(0, 20), st.integers(0, 40), st.integers(1, 70))
def test_the_block_product_is_a_matrix_product(rows, inputs, outputs):
    random = np.random.default_rng(0)
    x, weights = random.normal(size=(rows, inputs)).astype("f"), random.normal(size=(inputs, outputs)).astype("f")
    np.testing.assert_allclose(kernels.product(x, weights), x @ weights, atol=1e-4)


@given(st.integers(0, 70))
def test_the_products_of_rows_take_in_what_is_left_after_the_last_run(size):
    a, b = np.random.default_rng(size).normal(size=(2, size)).astype("f")
    assert kernels.dot(a, b) == pytest.approx(a @ b, abs=1e-4)
    expected = a + 3 * b
    kernels.add_multiple(a, np.float32(3), b)
    np.testing.assert_allclose(a, expected, atol=1e-5)


PRINT_BITS = """
import hashlib
import numpy as np
import pyarrow as pa
from verbspace.parse.fast.encoder import encode
from verbspace.parse.spacy_parser import load_pipeline

parser = load_pipeline("en_core_web_sm", fast=True)
parser.parse(pa.array(["The letter that the lawyer wrote surprised the judge, who had not read the report."]))
types = np.arange(1, parser.types_held, dtype=np.int32)
vectors, _ = encode(types, np.array([0, len(types)]), parser.embedded, parser.windows, parser.encoder)
print(hashlib.sha256(vectors).hexdigest())
"""


@needs_avx2
def test_the_parser_computes_the_same_bits_at_either_width_from_one_cache(tmp_path):
    write(tmp_path / "bits.py", PRINT_BITS)
    assert command("bits", cwd=tmp_path).stdout == command("bits", cwd=tmp_path, env=FORCED).stdout


@needs_avx2
def test_training_that_magnifies_rounding_repeats_exactly_and_the_audit_accepts_the_rest(tmp_path):
    write(tmp_path / "corpus/a.txt", toy.text())
    vectors = {
        "nlm": {"enabled": True, "dimensions": 20, "window": 3, "sample": 0, "max_rounds": 3},
        "ppmi-svd": {"dimensions": 12},
        "skipgram": {"dimensions": 20, "sample": 0},
    }
    config = toy.settings(tmp_path, vectors=vectors, models=["add", "implicit-tensor"])
    manifests = []
    for name, environment in (("native", {}), ("forced", FORCED)):
        snakemake(tmp_path, config | {"output": name}, "--cores", "2", env=environment)
        manifests.append(json.loads((tmp_path / name / "manifest.json").read_text()))
    native, forced = ({each["name"]: each["sha256"] for each in manifest["artifacts"]} for manifest in manifests)
    for exact in ("counts/triples.parquet", "vectors/nlm.npz", "fitted/none/implicit-tensor.npz"):
        assert native[exact] == forced[exact], exact
    assert native["vectors/ppmi-svd.npz"] != forced["vectors/ppmi-svd.npz"], "BLAS was not forced"
    audit = command("verbspace", "audit", "native", "--against", "forced", cwd=tmp_path)
    assert "the processors differ" in audit.stderr
