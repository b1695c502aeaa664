"""Every query on every built-in model answers, or says why not."""

import shutil
import warnings

import numpy as np
import pytest

import fake_encoder
import verbspace
from helpers import settings_of
from verbspace import InputError
from verbspace.data.phrase_columns import read_phrases
from verbspace.data.record import RunRecord, write_config
from verbspace.models.baselines import encoder_process, sentences
from verbspace.models.loading import input_files, model_class
from verbspace.models.steps import fit_model

MODELS = list(settings_of().models)
PAIR = "chef cook soup", "baker serve cake"

# They compare matrices that they never build.
WITHOUT_EMBED = {"relational", "van-de-cruys", "van-de-cruys-composed"}


@pytest.fixture(scope="module")
def run(finished, tmp_path_factory):
    """The finished run has every kind of input, so the other models need just their own fitting."""
    folder = shutil.copytree(finished, tmp_path_factory.mktemp("every") / "run")
    record = RunRecord.read(folder / "config.json")
    models = {
        name: entry.model_copy(update={"enabled": True, "vectors": ["none" if "none" in entry.vectors else "ppmi-svd"]})
        for name, entry in record.settings.models.items()
    }
    settings = record.settings.model_copy(update={"models": models})
    write_config(settings, record.parser, {}, folder / "config.json")
    phrases = folder / "benchmarks/phrases.parquet"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoder_process, "worker_command", lambda: fake_encoder.COMMAND)
        sentences.store_sentences(
            read_phrases(phrases), read_phrases(phrases), "letters", folder / "encoder/sentences.npz"
        )
        for system in settings.systems:
            fitted = folder / f"fitted/{system.vectors}/{system.model}.npz"
            if model_class(models[system.model]).gives("fit") and not fitted.exists():
                files = [folder / path for path in input_files(settings, system, fitting=True)]
                fit_model(files, phrases, models[system.model].spec, fitted)
        yield verbspace.load(folder)


@pytest.mark.parametrize("model", MODELS)
def test_every_query(run, finished, model):
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        assert run.similarity(*PAIR, model=model) == pytest.approx(run.score([PAIR], model)[0])
        assert len(run.paraphrases(PAIR[0], top=3, model=model)) == 3
        assert np.isfinite(run.explain(*PAIR, model=model)["value"]).any()
        assert run.evaluate(finished.parent / "toy.txt", model)["covered"][0] >= 18
        assert len(run.compare("add", model, benchmark="toy")) == 2
        if model in WITHOUT_EMBED:
            with pytest.raises(InputError, match="without building a vector"):
                run.embed(PAIR, model)
        else:
            assert run.embed(PAIR, model).shape[0] == 2


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "phrase", ["cook", "cook soup", "chef cook -", ("chef", None, "soup"), "chef cook library", "not cook in city"]
)
def test_a_phrase_with_gaps_gets_an_answer_or_a_reason(run, model, phrase):
    queries = [
        lambda: run.similarity(phrase, PAIR[1], model),
        lambda: run.paraphrases(phrase, model=model),
        lambda: run.explain(phrase, phrase, model=model),
        lambda: run.embed([phrase], model),
    ]
    for query in queries:
        try:
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                assert query() is not None
        except InputError as error:
            assert model in str(error)


def test_the_implicit_tensor_explains_by_its_own_words(run):
    reasons = run.explain("chef cook soup", "chef serve cake", model="implicit-tensor").set_index("word")["value"]
    assert list(reasons.index) == ["chef ~ chef", "soup ~ cake", "cook ~ serve"]
    assert reasons["chef ~ chef"] == pytest.approx(1) and reasons["cook ~ serve"] < 1
