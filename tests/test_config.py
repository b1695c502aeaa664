from pathlib import Path

import pytest

from helpers import PROJECT
from verbspace import InputError
from verbspace.artifacts import applicable_benchmarks, table_rows
from verbspace.config import _check_options, defaults, merged, read_yaml, resolve
from verbspace.dag.sweeps import Variants
from verbspace.report.claims import CLAIMS, verdict


def overlaid(*names):
    overlay = {}
    for name in names:
        overlay = merged(overlay, read_yaml(PROJECT / f"config/{name}.yaml"))
    return resolve(overlay, PROJECT)


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ({"prototpes": {"m": 3}}, "`prototpes`. Did you mean `prototypes`"),
        ({"prototypes": {"M": 3}}, "in `prototypes`: `M`"),
        ({"prototypes": {"m": 0}}, "`prototypes.m`: 0 is less than"),
        ({"corpus": [{"path": "a", "encodng": "x"}]}, "`encodng`. Did you mean `encoding`"),
        ({"models": ["ad"]}, "`ad`. Did you mean `add`"),
        ({"models": {"ad": False}}, "`ad`. Did you mean `add`"),
        ({"models": {"add": {"options": {"operaton": "add"}}}}, "`operaton`. Did you mean `operation`"),
        ({"models": {"add": {"options": {"operation": "sum"}}}}, "models.add.options.operation`: `sum`"),
        ({"models": {"verbspace-hybrid": {"options": {"words": "many"}}}}, "'many' is not of type float"),
        ({"models": {"kronecker": {"landmark": "bare"}}}, "cannot be bare"),
        ({"models": {"mine": {"module": "elementwise"}}}, "needs `operation`"),
        ({"vectors": {"skipgram": {"smoothing": 0.5}}}, "in `vectors.skipgram`: `smoothing`"),
        ({"phrases": ["one two three four"]}, "subject verb object"),
    ],
)
def test_a_mistake_is_named(overlay, message):
    with pytest.raises(InputError, match=message):
        resolve(overlay, Path.cwd())


def test_every_default_model_has_valid_options_and_resolving_twice_changes_nothing():
    for name, entry in defaults()["models"].items():
        _check_options(name, entry)
    config = resolve({"models": ["add"]}, Path.cwd())
    assert resolve(config, Path("/elsewhere")) == config


def test_overlays_combine():
    config = overlaid("open100", "papers", "encoder", "tuning")
    assert config["output"] == str(PROJECT / "results/open100")
    assert {model for model, _ in table_rows(config)} == set(defaults()["models"])


def test_the_papers_overlay_has_every_system_that_a_claim_needs():
    config = overlaid("papers")
    rows, points = set(table_rows(config)), {point[3:] for point in Variants(config).points}
    for claim in CLAIMS["tsubaki"] + CLAIMS["edelstein"]:
        for names in CLAIMS["readings"].values():
            for spec in (
                claim[side].format(v=v, **names) for side in ("first", "second") for v in claim.get("v", [""])
            ):
                system, _, extra = spec.partition(" ")
                assert tuple(system.split(":")) in rows
                assert "/" not in extra or (extra, *system.split(":")) in points


def test_verdicts():
    assert [verdict(*bounds, alike=False) for bounds in [(0.01, 0.2), (-0.01, 0.2), (-0.2, -0.01)]] == [
        "reproduced",
        "undecided",
        "not reproduced",
    ]
    assert [verdict(*bounds, alike=True) for bounds in [(-0.04, 0.04), (0.01, 0.2), (0.06, 0.2)]] == [
        "reproduced",
        "undecided",
        "not reproduced",
    ]


def test_a_sweep_shares_everything_upstream_of_its_setting():
    variants = Variants(overlaid("papers"))
    artifacts = ("words", "ppmi", "vectors", "prototypes", "scores")

    def own(folder, model):
        return [name for name in artifacts if variants.owner(f"sweeps/{folder}/", name, "ppmi-svd", model)]

    assert own("prototypes.m=5", "cocomp-add") == ["prototypes", "scores"]
    assert own("prototypes.m=20", "cocomp-add") == []
    assert own("ppmi.view=logical", "add") == ["ppmi"]
    assert own("corpus_fraction=0.1", "add") == list(artifacts)


def test_language_chooses_the_parser_and_the_benchmarks():
    config = resolve({"language": "de", "benchmarks": {"mine": {"path": "a.csv"}}}, Path.cwd())
    assert (config["parser"]["backend"], applicable_benchmarks(config)) == ("stanza", ["mine"])
