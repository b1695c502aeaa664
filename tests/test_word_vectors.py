import gzip
import zipfile
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

import toy
from helpers import settings_of, write
from verbspace import InputError
from verbspace.data.space import WordVectors
from verbspace.data.words import Spelling
from verbspace.io.arrays import read_arrays_and_notes
from verbspace.io.tables import write_table
from verbspace.vectors import nlm, nmf, ppmi_svd, sds, skipgram, windows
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


@pytest.mark.parametrize("place", [1, 2])
def test_nlm_cost_is_equation_3_and_its_gradients_match_numerical_ones(place):
    random = np.random.default_rng(0)
    network = nlm.Network(*(random.normal(size=shape) for shape in [(6, 2), (6, 4), 4, 4]))
    batch, swaps = random.integers(6, size=(12, 3)), random.integers(6, size=12)

    def literal_cost():
        def score(words):
            return network.scorer @ np.tanh(np.concatenate(network.words[words]) @ network.weights + network.bias)

        return sum(
            max(0, 1 - score(row) + score([*row[:place], swap, *row[place + 1 :]]))
            for row, swap in zip(batch, swaps, strict=True)
        )

    cost, touched, gradient = nlm.gradients(network, batch, swaps, place)
    before = literal_cost()
    assert cost == pytest.approx(before, rel=1e-5) and 0 < len(touched) < 48
    by_word = np.zeros_like(network.words)
    np.add.at(by_word, touched, gradient.words)
    for part, analytic in zip(network, gradient._replace(words=by_word), strict=True):
        for index in np.ndindex(part.shape):
            part[index] += 1e-7
            assert (literal_cost() - before) / 1e-7 == pytest.approx(analytic[index], abs=1e-4)
            part[index] -= 1e-7


def test_nlm_learns_and_repeats_exactly(tmp_path):
    stream = stream_of(tmp_path, SENTENCES)
    settings = method("nlm", dimensions=8, window=3, hidden=16, sample=0, round_examples=10_000, max_rounds=20)
    first, second = (nlm.train(stream, tmp_path, settings)[0] for _ in range(2))
    assert first.matrix.tobytes() == second.matrix.tobytes() and topic_gap(first) > 0.2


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
