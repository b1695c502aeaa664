import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from helpers import PROJECT, settings_of, snakemake, write
from verbspace import InputError
from verbspace.runtime.configure import checked_model, resolve
from verbspace.runtime.overlays import Overlay
from verbspace.runtime.points import settings_by_point
from verbspace.runtime.schema import SCHEMA_FILE, schema_text
from verbspace.settings.root import enabled


def shipped(name):
    return Overlay.read(PROJECT / f"config/{name}.yaml").content


def sweep(setting, *values, models=("add",), vectors=("ppmi-svd",)):
    return {"sweeps": {"s": {"setting": setting, "values": list(values), "models": models, "vectors": vectors}}}


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ({"prototpes": {"m": 3}}, "config key `prototpes`. Did you mean `prototypes`"),
        ({"prototypes": {"M": 3}}, "in `prototypes`: `M`"),
        ({"prototypes": {"m": 0}}, "`prototypes.m`: 0 should be greater than or equal to 1"),
        ({"prototypes": {"m": True}}, "`m` must be a number"),
        ({"ppmi": {"min_count": "few"}}, "`ppmi.min_count`: 'few' should be a valid integer.* or should be 'auto'"),
        ({"corpus": [{"path": "a", "encodng": "x"}]}, "`encodng`. Did you mean `encoding`"),
        ({"corpus": [{"path": "a", "format": "pdf"}]}, "`corpus.0.format`: 'pdf' should be 'auto', 'text'"),
        ({"corpus": [{"layout": "lines"}]}, "`corpus.0`: needs one of: path"),
        ({"output": ""}, "`output`: '' is not a path"),
        ({"parser": {"backend": "spacey"}}, "Did you mean `spacy`"),
        ({"models": ["ad"]}, "`ad`. Did you mean `add`"),
        ({"models": {"ad": False}}, "`ad`. Did you mean `add`"),
        ({"models": "add"}, "`models` must be a list"),
        ({"models": {"add": {"options": {"operaton": "add"}}}}, "`operaton`. Did you mean `operation`"),
        ({"models": {"add": {"options": {"operation": "sum"}}}}, "models.add.options.operation`: 'sum' should be"),
        ({"models": {"add": {"vectors": ["skipgam"]}}}, "`skipgam`. Did you mean `skipgram`"),
        ({"models": {"add": {"vectors": ["none"]}}}, "this model reads word vectors"),
        ({"models": {"add": {"scores": "a.tsv"}}}, "both `scores` and a `module`"),
        ({"models": {"verbspace-hybrid": {"options": {"words": "many"}}}}, "'many' should be a valid number"),
        ({"models": {"kronecker": {"landmark": "bare"}}}, "cannot be bare"),
        ({"models": {"mine": {"module": "elementwise"}}}, "`models.mine.options` needs `operation`"),
        ({"models": {"mine": {"options": {}}}}, "`models.mine` needs `module`"),
        ({"models": {"my model": {"module": "kronecker"}}}, "'my model' string should match"),
        ({"vectors": {"skipgram": {"smoothing": 0.5}}}, "in `vectors.skipgram`: `smoothing`"),
        ({"vectors": {"mine": {"method": "skip-gram"}}}, "Did you mean `skipgram`"),
        ({"phrases": "draw sword"}, "`phrases`: 'draw sword' should be a valid list"),
        (sweep("options.penalty", 1, 2), "Sweep `s`: Unknown option of add: `penalty`"),
        (sweep("options.penalty", 1, 2, models=["lexfunc", "add"]), "Unknown option of add: `penalty`"),
        (sweep("options.operation", "add", "sum"), "'sum' should be"),
        (sweep("prototypes.n", 1), "`prototypes.n`. Did you mean `prototypes.m`"),
        (sweep("prototypes.m", 5, 0), "`prototypes.m`: 0 should be"),
    ],
)
def test_a_mistake_is_named(overlay, message):
    with pytest.raises(InputError, match=message):
        settings_by_point(settings_of(overlay), Path.cwd())


def test_a_sweep_can_set_an_option_that_the_entry_leaves_at_its_default():
    points = settings_by_point(settings_of(sweep("options.subject_weight", 0.5)), Path.cwd())
    changed = points["sweeps/options.subject_weight=0.5/"].models
    assert changed["add"].options == {"operation": "add", "subject_weight": 0.5}
    assert changed["add-weighted"] == points[""].models["add-weighted"]


def test_every_default_model_is_valid_and_resolving_twice_changes_nothing():
    for name, entry in settings_of().models.items():
        assert checked_model(name, entry, Path.cwd()) == entry
    settings = settings_of({"models": ["add"]}, {"models": {"lm": {"scores": "lm.tsv"}}})
    assert resolve([Overlay(settings.model_dump())], Path("/elsewhere")) == settings


def test_the_shipped_overlays_combine():
    settings = settings_of(*map(shipped, ("open100", "papers", "encoder", "tuning")))
    assert settings.output == Path.cwd() / "results/open100"
    assert {system.model for system in settings.systems} == set(settings_of().models)


SMALL_NLM = {"vectors": {"nlm": {"dimensions": 25}}}


@pytest.mark.parametrize("overlays", [(shipped("papers"), SMALL_NLM), (SMALL_NLM, shipped("papers"))])
def test_a_switch_and_a_setting_add_up_in_either_order(overlays):
    nlm = settings_of(*overlays).vectors["nlm"]
    assert (nlm.enabled, nlm.dimensions) == (True, 25)


def test_a_list_and_entries_add_up():
    mine = {"models": {"mine": {"module": "kronecker"}}}
    assert enabled(settings_of({"models": ["add"]}, mine).models) == ["add", "mine"]
    assert enabled(settings_of(mine, {"models": ["mine"]}).models) == ["mine"]
    assert {row.sweep for row in settings_of(shipped("papers"), {"sweeps": ["m"]}).sweep_rows} == {"m"}


def test_overlays_add_up_under_snakemake_too(tmp_path):
    write(tmp_path / "a.txt", "Dogs chase cats.")
    config = {"corpus": "a.txt", "output": "out", "offline": True, "vectors": {"nlm": True}}
    second = write(tmp_path / "second.yaml", "vectors: {nlm: {dimensions: 25, sample: 1e-3}}")
    snakemake(tmp_path, config, "config.json", more=[second, "--config", "resamples=77"])
    recorded = yaml.safe_load((tmp_path / "out/config.json").read_text())["config"]
    nlm = recorded["vectors"]["nlm"]
    assert (nlm["enabled"], nlm["dimensions"], nlm["sample"], recorded["resamples"]) == (True, 25, 0.001, 77)


def test_an_overlay_can_come_through_a_pipe(tmp_path):
    write(tmp_path / "a.txt", "Dogs chase cats.")
    words = ["config.json", "-s", PROJECT / "Snakefile", "--configfile", "/dev/stdin"]
    # Snakemake tries JSON first, which uses the pipe up, so YAML cannot come this way.
    overlay = '{"corpus": "a.txt", "output": "out", "resamples": 77}'
    subprocess.run([sys.executable, "-m", "snakemake", *words], input=overlay, text=True, cwd=tmp_path, check=True)
    assert yaml.safe_load((tmp_path / "out/config.json").read_text())["config"]["resamples"] == 77


def test_the_keys_of_the_first_release_still_serve():
    old = {"module": "factorized", "inputs": ["ppmi"], "options": {"combine": "concat", "negative_cosines": "keep"}}
    models = settings_of({"models": {"mine": old}}).models
    assert models["mine"] == models["factorized-concat"]


def test_language_chooses_the_parser_and_the_benchmarks():
    settings = settings_of({"language": "de", "benchmarks": {"mine": {"path": "a.csv"}}})
    assert (settings.parser.backend, settings.benchmarks_in_use) == ("stanza", ["mine"])


def test_the_schema_is_that_of_the_settings_and_fits_overlays():
    assert SCHEMA_FILE.read_text() == schema_text(), "renew it: ./run python -m verbspace.runtime.schema"
    validator = jsonschema.Draft202012Validator(yaml.safe_load(schema_text()))
    for path in (PROJECT / "config").glob("*.yaml"):
        validator.validate(shipped(path.stem))
    validator.validate({"corpus": "texts", "models": {"lm": {"scores": "lm.tsv"}}, "vectors": ["sds"]})
    for typo in ({"prototypes": {"M": 3}}, {"vectors": {"nlm": {"dimension": 3}}}, {"corpus": [{"format": "pdf"}]}):
        assert not validator.is_valid(typo)
