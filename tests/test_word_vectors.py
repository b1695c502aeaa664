import gzip
import zipfile
from collections import Counter
from itertools import islice

import numpy as np
import pyarrow as pa
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

import toy
from helpers import settings_of, write
from verbspace import InputError
from verbspace.corpus import nltk_data
from verbspace.data.convergence import Convergence
from verbspace.data.space import WordVectors
from verbspace.data.words import Spelling
from verbspace.io.arrays import read_arrays_and_notes
from verbspace.io.downloads import OFFLINE
from verbspace.io.tables import write_table
from verbspace.vectors import googlenews, nlm, nlm_examples, nlm_network, nmf, ppmi, ppmi_svd, sds, skipgram, windows
from verbspace.vectors.centre import centre_vectors
from verbspace.vectors.load import load_vectors, read_vectors
from verbspace.vectors.stream import Stream

SENTENCES = [list(clause) for clause in toy.clauses(400, 0)]


def stream_of(folder, sentences, classes=None, kept="content", language="en"):
    rows = [
        {"sentence": n, "word": word, "class": (classes or {}).get(word, "noun")}
        for n, words in enumerate(sentences)
        for word in words
    ]
    write_table(folder / "lemmas", pa.Table.from_pylist(rows))
    counts = Counter((row["word"], row["class"]) for row in rows)
    write_table(
        folder / "words", pa.Table.from_pylist([{"word": w, "class": c, "count": n} for (w, c), n in counts.items()])
    )
    return Stream([folder / "lemmas"], folder / "words", language, kept, 1, 1000)


def method(name, **changes):
    return settings_of({"vectors": {name: changes}}).vectors[name]


def literal_counts(words, window):
    counts = np.zeros((len(words), len(words)))
    for sentence in SENTENCES:
        for i, target in enumerate(sentence):
            for j, context in enumerate(sentence):
                counts[words.index(target), words.index(context)] += 0 < abs(i - j) <= window
    return counts


def test_stop_words_follow_the_language_and_spare_verbs_and_nouns(tmp_path):
    classes = {"say": "verb", "the": "other", "very": "modifier", "sehr": "modifier"}
    sentence = [["say", "the", "very", "sehr", "part"]]
    assert stream_of(tmp_path, sentence, classes).words == ["part", "say", "sehr"]
    assert stream_of(tmp_path, sentence, classes, language="de").words == ["part", "say", "very"]
    assert len(stream_of(tmp_path, sentence, classes, kept="all").words) == 5


def test_sds_is_equation_1(tmp_path, monkeypatch):
    monkeypatch.setattr(windows, "BLOCK_CELLS", 50)
    stream = stream_of(tmp_path, SENTENCES)
    expected = literal_counts(stream.words, 2) * stream.counts.sum() / np.outer(stream.counts, stream.counts)
    np.testing.assert_allclose(
        sds.train(stream, tmp_path, method("sds", window=2, contexts=10))[0].matrix, expected[:, :10], rtol=1e-5
    )


def test_sds_on_paper(tmp_path):
    # Four tokens: a twice, b and c once. a meets b once: 1 * 4 / (2 * 1).
    vectors, _ = sds.train(stream_of(tmp_path, [["a", "b"], ["a", "c"]]), tmp_path, method("sds", contexts=3))
    assert vectors.matrix.tolist() == [[0, 2, 2], [2, 0, 0], [2, 0, 0]]


def test_ppmi_svd_is_the_exact_svd_of_smoothed_ppmi(tmp_path):
    stream = stream_of(tmp_path, SENTENCES)
    counts = literal_counts(stream.words, 2)
    p_context = counts.sum(0) ** 0.75 / (counts.sum(0) ** 0.75).sum()
    left, values, _ = np.linalg.svd(np.log(np.maximum(1, counts / counts.sum(1, keepdims=True) / p_context)))
    vectors, _ = ppmi_svd.train(stream, tmp_path, method("ppmi-svd", dimensions=5, window=2))
    np.testing.assert_allclose(np.abs(vectors.matrix), np.abs(left[:, :5] * values[:5] ** 0.5), atol=1e-3)


def topic_gap(vectors):
    nouns = [vectors.of(objects) for _, _, objects in toy.TOPICS.values()]
    return np.mean([(each @ each.T)[np.triu_indices(4, 1)] for each in nouns]) - (nouns[0] @ nouns[1].T).mean()


def test_skipgram_repeats_exactly_and_says_when_it_cannot(tmp_path):
    stream = stream_of(tmp_path, SENTENCES)
    (first, notes), (second, _), (_, parallel) = (
        skipgram.train(stream, tmp_path, method("skipgram", dimensions=10, sample=0, epochs=30, workers=workers))
        for workers in (1, 1, 2)
    )
    assert first.matrix.tobytes() == second.matrix.tobytes() and topic_gap(first) > 0.3
    assert notes["reproducible"] and not parallel["reproducible"]


@pytest.mark.parametrize("corruptions", [1, 3])
def test_nlm_cost_is_equation_3_and_its_gradients_match_numerical_ones(corruptions):
    random = np.random.default_rng(0)
    network = nlm_network.Network(*(random.normal(size=shape) for shape in [(6, 2), (4, 4), (4, 2), 4, 4]))
    batch = nlm_network.Windows(random.integers(6, size=(20, 2)), random.integers(6, size=20))

    def literal_costs():
        weights = np.hstack([network.context_weights, network.target_weights])

        def score(*words):
            return network.scorer @ np.tanh(weights @ np.concatenate(network.words[list(words)]) + network.bias)

        return [
            max(0, 1 - score(*context, target) + score(*context, corrupt))
            for shift in range(1, corruptions + 1)
            for context, target, corrupt in zip(*batch, np.roll(batch.targets, -shift), strict=True)
        ]

    single = nlm_network.Network(*(part.astype("f") for part in network))
    cost, gradient = nlm_network.gradients(single, batch, corruptions)
    before = literal_costs()
    assert cost == pytest.approx(np.mean(before), rel=1e-4) and 0 in before
    by_word = np.zeros_like(network.words)
    np.add.at(by_word, batch.words(), gradient.words)
    for part, analytic in zip(network, gradient._replace(words=by_word), strict=True):
        for index in np.ndindex(part.shape):
            part[index] += 1e-7
            assert (sum(literal_costs()) - sum(before)) / 1e-7 == pytest.approx(analytic[index], abs=5e-3)
            part[index] -= 1e-7


def test_nlm_cost_on_paper():
    # One hidden unit, which saturates at the target's sign. So word 0 scores 2 anywhere, and word 1 scores -2.
    parts = [[[9], [-9]], [[0]], [[1]], [0], [2]]
    network = nlm_network.Network(*(np.array(part, "f") for part in parts))
    cost, _ = nlm_network.gradients(network, nlm_network.Windows(np.zeros((2, 1), int), np.arange(2)), 1)
    assert cost == pytest.approx((0 + 5) / 2, abs=1e-3)


@pytest.mark.parametrize(("corrupt", "offsets"), [("middle", (-2, -1, 1, 2)), ("last", (-4, -3, -2, -1))])
def test_every_word_is_the_target_of_one_padded_window_for_training_or_held_out(tmp_path, corrupt, offsets):
    stream = stream_of(tmp_path, SENTENCES)
    spool = windows.Spool(stream, tmp_path)
    examples = nlm_examples.Examples(
        spool, stream.counts, method("nlm", sample=0, corrupt=corrupt), np.random.default_rng(0)
    )

    def drawn(batches):
        words = [*stream.words, None]
        return Counter(
            tuple(words[word] for word in (target, *context))
            for batch in batches
            for context, target in zip(*batch, strict=True)
        )

    def literal(sentences):
        return Counter(
            tuple(dict(enumerate(words)).get(place + offset) for offset in (0, *offsets))
            for words in sentences
            for place in range(len(words))
        )

    with spool.file:
        assert drawn(examples.held_out()) == literal(SENTENCES[::50])
        assert drawn(islice(examples.without_end(), 3)) == literal(SENTENCES) - literal(SENTENCES[::50])


def test_nlm_learns_converges_and_repeats_exactly(tmp_path):
    stream = stream_of(tmp_path, [list(clause) for clause in toy.clauses(3000, 0)])
    settings = method("nlm", dimensions=8, window=3, hidden=16, sample=0, rate=0.03)
    (first, notes), (second, _) = (nlm.train(stream, tmp_path, settings) for _ in range(2))
    assert first.matrix.tobytes() == second.matrix.tobytes() and topic_gap(first) > 0.2
    assert notes["converged"] and min(notes["held_out_costs"]) < 0.6


def test_one_sentence_is_too_little_for_the_nlm(tmp_path):
    with pytest.raises(InputError, match="too small for the NLM"):
        nlm.train(stream_of(tmp_path, SENTENCES[:1]), tmp_path, method("nlm"))


@pytest.mark.parametrize(
    ("costs", "rate_share", "is_over", "has_overfitted"),
    [
        ([1, 1, 1.03, 0.99], 1, False, False),
        ([1, 1.1], 1, True, True),
        ([0.8, 0.7, 0.699], 0.5, False, False),
        ([0.8, 0.799, 0.7, 0.701], 0.25, True, False),
        ([0.8, 0.7, 0.72], 0.5, True, True),
        ([0.9, 0.8, 0.7, 0.6, 0.5], 1, True, False),
    ],
    ids=["lingers at chance", "never beats chance", "stalls", "levels off", "overfits", "runs out of rounds"],
)
def test_when_training_slows_and_stops(costs, rate_share, is_over, has_overfitted):
    convergence = Convergence(chance_cost=1, max_rounds=5, patience=2)
    for cost in costs:
        assert not convergence.is_over
        convergence.record(cost)
    assert (convergence.rate_share, convergence.is_over) == (rate_share, is_over)
    assert convergence.has_overfitted == has_overfitted


def test_count_vectors_are_the_ppmi_of_the_most_frequent_contexts(tmp_path, monkeypatch):
    monkeypatch.setattr(windows, "BLOCK_CELLS", 50)
    stream = stream_of(tmp_path, SENTENCES)
    counts = literal_counts(stream.words, 2)[:, :10]
    by_chance = np.outer(counts.sum(1), counts.sum(0)) / counts.sum()
    expected = np.log(np.maximum(1, counts / np.where(counts, by_chance, 1)))
    vectors, _ = ppmi.train(stream, tmp_path, method("ppmi-counts", window=2, contexts=10))
    np.testing.assert_allclose(vectors.matrix, expected, atol=1e-5)


def test_centring_on_paper_spares_a_zero_vector_and_keeps_the_notes(tmp_path):
    source = WordVectors(["a", "b", "c"], np.array([[3, 1], [0, 0], [1, 5]]), backs_off=True)
    source.write(tmp_path / "in.npz", reproducible=False)
    centre_vectors(tmp_path / "in.npz", tmp_path / "out.npz")
    arrays, notes = read_arrays_and_notes(tmp_path / "out.npz")
    assert arrays["vectors"].tolist() == [[1, -2], [0, 0], [-1, 2]]
    assert notes["backs_off"] and not notes["reproducible"]


def test_the_googlenews_sample_is_added_to_an_older_cache_and_serves_british_spellings(tmp_path, monkeypatch):
    def install(scratch):
        write(scratch / "kept/wordnet", "new")
        return write(scratch / "kept/googlenews.txt", "program 1 2\nfor 3 4\ncolor 5 6\ncolour 7 8\n").parent

    monkeypatch.setattr(nltk_data, "corpora_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(nltk_data, "_install", install)
    monkeypatch.delenv(OFFLINE, raising=False)
    in_use = write(tmp_path / "cache/wordnet", "old")
    words = ["programme", "four", "colour"]
    write_table(tmp_path / "words", pa.table({"word": words}))
    googlenews.load_googlenews(tmp_path / "words", method("googlenews-sample"), settings_of().words, tmp_path / "out")
    assert WordVectors.read(tmp_path / "out").of(words, unit=False).tolist() == [[1, 2], [0, 0], [7, 8]]
    assert in_use.read_text() == "old"


def test_the_googlenews_sample_is_left_out_in_another_language():
    vectors = {"googlenews-sample": True, "less-mean": {"method": "centred", "of": "googlenews-sample"}}
    assert {"googlenews-sample", "less-mean"} < set(settings_of({"vectors": vectors}).vectors_in_use)
    assert settings_of({"vectors": vectors, "language": "de"}).vectors_in_use == ["ppmi-svd", "skipgram"]


@pytest.mark.parametrize("source", ["skipgarm", "skipgram-centred"])
def test_only_a_known_and_uncentred_set_can_be_centred(source):
    with pytest.raises(InputError, match=r"vectors\.mine\.of"):
        settings_of({"vectors": {"mine": {"method": "centred", "of": source}}})


def test_nmf_recovers_planted_factors():
    planted = np.kron(np.eye(3), np.arange(1.0, 5)[:, None])
    found = nmf.factors(planted @ np.kron(np.eye(3), np.full(5, 0.2)), 3, 200, 1)
    np.testing.assert_allclose(found[:, np.argsort(found.argmax(0))], planted, atol=0.02)


def load(path, max_words=100, **options):
    return read_vectors(path, options.get("format", "auto"), "utf-8", max_words, {"rare"}, Spelling(False, {}))[0]


@pytest.mark.parametrize("name", ["a.txt", "a.bin", "a.bin.gz", "glove.txt", "a.vec"])
@given(st.lists(st.text("abé_1", min_size=2, max_size=5), min_size=1, max_size=6, unique=True), st.integers(2, 5))
def test_what_gensim_writes_is_read_back(tmp_path_factory, name, words, width):
    path, saved = tmp_path_factory.getbasetemp() / name, KeyedVectors(width)
    saved.add_vectors(words, np.random.default_rng(0).normal(size=(len(words), width)))
    saved.save_word2vec_format(str(path), binary=".bin" in name, write_header=name != "glove.txt")
    if name == "a.vec":
        write(path, path.read_text("utf-8").replace("\n", " \r\n"))
    loaded = load(path)
    assert loaded.index.words == words and np.array_equal(loaded.matrix, saved.vectors)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "2 2\ncat 1 2\ndog 0.3\n", "line 3: 'dog' has 1 numbers, not 2"),
        ("a.txt", "cat 1 2\ndog 1 2 3\n", "line 2: 'dog' has 3 numbers"),
        ("a.txt", "cat 1 2\ndog nan 4\n", "'dog' holds NaN"),
        ("a.txt", "cat 1,5 2\n", "'cat' is not all numbers"),
        ("a.txt", "3 2\ncat 1 2\n", "promises 3 words"),
        ("a.txt", "", "no vectors"),
        ("a.bin", b"1 2\ndog \0\0\0\0", "ends within the vector of 'dog'"),
        ("a.txt.gz", gzip.compress(b"cat 1 2\n")[:-6], "truncated"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_vectors_name_the_word(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        load(write(tmp_path / name, content))


def test_loaded_vectors_prefer_lower_case_keep_corpus_words_and_back_off(tmp_path):
    vectors = load(write(tmp_path / "a.txt", "Give 9 9\n. . . 5 5\ngive 1 2\nunused 3 3\nrare 4 4\n"), max_words=2)
    found = vectors.of(["give", "give_up", "give_up/v", "unused", "rare"], unit=False)
    assert found.tolist() == [[1, 2], [1, 2], [1, 2], [0, 0], [4, 4]]


def test_zipped_vectors_with_tags_and_a_repeated_word(tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "a.vec.zip", "w") as archive:
        archive.writestr("a.vec", "4 2\ncat_NOUN 1 2\nrun_VERB 3 4\ncat_NOUN 5 6\nNew::York_PROPN 7 8\n")
    write_table(tmp_path / "words", pa.table({"word": ["cat"]}))
    settings = settings_of({"vectors": {"mine": {"path": str(tmp_path / "a.vec.zip")}}})
    load_vectors(tmp_path / "words", settings.vectors["mine"], settings.words, tmp_path / "out.npz")
    vectors = WordVectors.read(tmp_path / "out.npz")
    assert vectors.of(["cat", "run", "new_york"], unit=False).tolist() == [[1, 2], [3, 4], [7, 8]]
    assert read_arrays_and_notes(tmp_path / "out.npz")[1]["repeats"] == 1
    assert "1 repeats" in capsys.readouterr().out


def test_an_archive_of_several_vector_files_names_them(tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        for name in ("50d.txt", "100d.txt"):
            archive.writestr(name, "cat 1 2\n")
    with pytest.raises(InputError, match=r"holds 50d.txt, 100d.txt. Unpack it"):
        load(tmp_path / "glove.zip")
