"""Phrases as sentences, and the process that encodes them."""

import gc

import numpy as np
import pytest

import fake_encoder
from verbspace import InputError
from verbspace.data.phrases import Phrase, from_words
from verbspace.io.downloads import OFFLINE
from verbspace.locations import environment_marker
from verbspace.models.baselines import encoder_process
from verbspace.models.baselines.english import sentence
from verbspace.models.baselines.sentences import SentenceVectors, store_sentences
from verbspace.runtime.overlays import defaults

STORED, NEW, NEWER = map(from_words, ("man draw sword", "man pull sword", "man wave sword"))


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        (Phrase("man", "draw", "sword", "old"), "The old man [draws] the sword."),
        (Phrase("army", "give_up/v", "fort"), "The army [gives] up the fort."),
        (Phrase("people", "try", "he"), "The people [try] him."),
        (Phrase("she", "try"), "She [tries]."),
        (Phrase("", "watch", "game"), "[Watch] the game."),
        (Phrase(object="garrison"), "[garrison]"),
        (Phrase("firm", "rely", preposition="on", oblique="they", negation="not"), "The firm does not [rely] on them."),
        (Phrase("", "cut", "bread", preposition="with", oblique="knife"), "[Cut] the bread with the knife."),
    ],
)
def test_a_phrase_is_written_out_with_its_verb_marked(phrase, text):
    written, start, end = sentence(phrase)
    assert f"{written[:start]}[{written[start:end]}]{written[end:]}" == text


@pytest.fixture
def vectors(tmp_path, monkeypatch):
    monkeypatch.setattr(encoder_process, "worker_command", lambda: fake_encoder.COMMAND)
    store_sentences([STORED], [NEW], "letters", tmp_path / "stored")
    return SentenceVectors(tmp_path / "stored")


def test_the_revision_that_made_the_stored_vectors_is_kept(vectors):
    assert vectors.encoder == "letters@newest"


def test_one_process_starts_for_the_first_new_sentence_and_ends_with_its_owner(vectors):
    vectors.of([STORED], may_download=False)
    assert vectors._process is None
    vectors.of([NEW], may_download=False)
    process = vectors._process._process
    assert vectors.of([NEWER], may_download=False)[0] == pytest.approx(fake_encoder.vector("The man waves the sword."))
    assert vectors._process._process is process and process.poll() is None
    vectors._process = None
    gc.collect()
    assert process.poll() is not None


def test_an_interrupted_request_does_not_answer_the_next(vectors, monkeypatch):
    vectors.of([NEW], may_download=False)
    process = vectors._process

    def interrupted(request):
        process._process.stdin.write(request)
        process._process.stdin.flush()
        raise KeyboardInterrupt

    monkeypatch.setattr(process, "_reply_to", interrupted)
    with pytest.raises(KeyboardInterrupt):
        vectors.of([from_words("dog bite man")], may_download=False)
    assert vectors.of([NEWER], may_download=False)[0] == pytest.approx(fake_encoder.vector("The man waves the sword."))


@pytest.mark.parametrize(("offline", "download"), [("1", "no"), ("", "yes")])
def test_the_pin_and_offline_reach_the_encoder_and_its_failure_is_one_line(
    vectors, tmp_path, monkeypatch, offline, download
):
    monkeypatch.setenv(OFFLINE, offline)
    with pytest.raises(InputError, match=f"^The encoder absent failed: revision abc, download {download}$"):
        store_sentences([STORED], [NEW], "absent@abc", tmp_path / "other")


@pytest.mark.skipif(not environment_marker("encoder").exists(), reason="needs the encoder's environment")
def test_the_real_encoder_reads_a_verb_by_its_context():
    process = encoder_process.EncoderProcess(defaults()["encoder"], may_download=False)
    phrases = ["report draw attention", "report attract attention", "man draw sword", "man attract sword"]
    try:
        encoded = process.encode([sentence(from_words(phrase)) for phrase in phrases])
    except InputError as error:
        if "`offline` is set" not in str(error):
            raise
        pytest.skip("needs the encoder in the Hugging Face cache")
    assert defaults()["encoder"].endswith(f"@{encoded['revision']}")
    cosines = np.corrcoef(encoded["verbs"])
    assert cosines[0, 1] > cosines[2, 3]
    alone = process.encode([sentence(from_words(phrases[2]))])
    np.testing.assert_allclose(alone["verbs"][0], encoded["verbs"][2], atol=1e-4)
