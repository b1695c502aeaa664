"""The `verbspace` model against a literal version of its equations, from the clauses of a small corpus."""

import random
from collections import Counter
from math import exp, log, sqrt
from typing import NamedTuple

import numpy as np
import pytest
from scipy import sparse

import fake_encoder
import toy
from helpers import conllu, settings_of, snakemake, write
from verbspace.data.lexicon import Lexicon
from verbspace.data.matrices import VerbNounTables
from verbspace.data.phrases import Phrase, from_words
from verbspace.data.space import WordVectors
from verbspace.data.words import to_array
from verbspace.models import rows
from verbspace.models.baselines import encoder_process, sentences
from verbspace.models.baselines.english import sentence
from verbspace.models.loading import model_class
from verbspace.models.own.usage import Usage
from verbspace.usage import choices, company, step
from verbspace.usage.words import centred, whitened
from worlds import cos, unit

NOUNS = [f"x{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
VERBS = [f"v{letter}" for letter in "abcde"]
INVENTORY = 12
CLASSES = 5


class Clause(NamedTuple):
    subject: str
    verb: str
    determiner: str
    object: str
    preposition: str
    oblique: str

    def tree(self):
        words = [f"{self.subject}//NOUN/NN/2/nsubj", f"{self.verb}//VERB/VB/0/root"]
        words += [f"{self.preposition}//ADP/IN/4/case", f"{self.oblique}//NOUN/NN/2/obl"]
        if self.object:
            words += [f"{self.determiner}//DET/DT/6/det", f"{self.object}//NOUN/NN/2/obj"]
        return " ".join(words)


def random_clauses(count=900):
    chance = random.Random(0)
    for _ in range(count):
        number = chance.randrange(len(VERBS))
        subject, noun, oblique = (NOUNS[(4 * number + shift + int(chance.gauss(0, 4))) % 26] for shift in (0, 9, 15))
        determiner = chance.choices(["the", "a", "this"], [1, 1 + number, 1 + NOUNS.index(noun) % 3])[0]
        preposition = chance.choices(["on", "with", "at"], [1 + number, 3, 1])[0]
        yield Clause(subject, VERBS[number], determiner, noun if chance.random() < 0.8 else "", preposition, oblique)


CLAUSES = list(random_clauses())


def build_usage(out, file):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(choices, "INVENTORY", INVENTORY)
        patch.setattr(company, "CLASSES", CLASSES)
        counts = (
            out / "counts" / name for name in ("words.parquet", "logical.npz", "transitive.npz", "adjuncts.parquet")
        )
        parses = sorted(out.glob("store/shards/trees-*.parquet"))
        step.write_usage(parses, out / "vectors/ppmi-svd.npz", *counts, "en", settings_of().words, file)
    return file


def counted_run(folder, files=1, **changes):
    for number in range(files):
        write(folder / f"corpus/{number}.conllu", conllu(*(clause.tree() for clause in CLAUSES[number::files])))
    targets = "vectors/ppmi-svd.npz", "counts/logical.npz", "counts/transitive.npz", "counts/lexicon.npz"
    snakemake(folder, toy.settings(folder, **changes), *targets)
    return folder / "out"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = counted_run(tmp_path_factory.mktemp("own"))
    build_usage(out, out / "usage.npz")
    return out


def model_of(out, name="verbspace", **options):
    entry = settings_of().models[name]
    model = model_class(entry)(entry.options | options, files={})
    model.usage = Usage.read(out / "usage.npz")
    model.lexicon = Lexicon.read(out / "counts/lexicon.npz")
    return model


def literal_dependency_vectors(words, of_verbs):
    counts = Counter()
    for clause in CLAUSES:
        links = {"subject": clause.subject, "object": clause.object, clause.preposition: clause.oblique}
        for relation, noun in links.items():
            if noun:
                counts[(clause.verb, (relation, noun)) if of_verbs else (noun, (relation, clause.verb))] += 1
    contexts = [context for context in {c for _, c in counts} if sum(counts[word, context] for word in words) >= 2]
    table = np.array([[counts[word, context] for context in contexts] for word in words], float)
    p_context = table.sum(0) ** 0.75 / (table.sum(0) ** 0.75).sum()
    left, values, _ = np.linalg.svd(np.log(np.maximum(table / table.sum(1)[:, None] / p_context, 1)), False)
    units = np.array([unit(row) for row in left * np.sqrt(values)])
    return {word: unit(row) for word, row in zip(words, units - units.mean(0), strict=True)}


class Literal:
    """It takes the nouns' joined vectors as they are stored, and works all else out from the clauses."""

    def __init__(self, usage):
        self.d = {word: usage.words.of([word])[0].astype(float) for word in NOUNS + VERBS}
        self.spreads = usage.arrays["topic_spreads"]
        self.by_links = literal_dependency_vectors(NOUNS, of_verbs=False)
        self.verb_vectors = literal_dependency_vectors(VERBS, of_verbs=True)
        self.pairs = {"subject": Counter((c.verb, c.subject) for c in CLAUSES)}
        self.pairs["object"] = Counter((c.verb, c.object) for c in CLAUSES if c.object)
        self.pairs["object"].update((f"{c.verb} {c.preposition}", c.oblique) for c in CLAUSES)
        frequency = Counter(noun for c in CLAUSES for noun in (c.subject, c.object) if noun)
        self.inventory = sorted(NOUNS, key=lambda noun: (-frequency[noun], noun))[:INVENTORY]
        self.counts = {role: Counter() for role in self.pairs}
        for role, pairs in self.pairs.items():
            for (predicate, noun), count in pairs.items():
                self.counts[role][predicate, self.nearest(noun, self.inventory)] += count

    def nearest(self, noun, among):
        return max(among, key=lambda other: cos(self.d[noun], self.d[other]))

    def near(self, k, noun):
        return max(0, cos(self.d[k], self.d[noun])) if noun else 1

    def ppmi(self, role, predicate, k):
        counts = self.counts[role]
        of_predicate = sum(counts[predicate, other] for other in self.inventory)
        of_noun = sum(count for (_, other), count in counts.items() if other == k)
        return log(max(1, counts[predicate, k] * counts.total() / (of_predicate * of_noun)))

    def choice(self, role, predicate, noun):
        return [self.ppmi(role, predicate, k) * self.near(k, noun) for k in self.inventory]

    def fit(self, predicate, noun):
        damped = {cell: count**0.75 for cell, count in self.counts["object"].items()}
        own = {k: value for (other, k), value in damped.items() if other == predicate}
        seen = sum(value * exp(10 * self.near(k, noun)) for k, value in own.items())
        chance = sum(value * exp(10 * self.near(k, noun)) for (_, k), value in damped.items()) / sum(damped.values())
        return log(10 + seen / chance) - 0.75 * log(10 + sum(own.values()))

    def contexts(self, kind):
        """Each cell's, as vectors."""
        values = {}
        for c in CLAUSES:
            predicate = c.verb if c.object else f"{c.verb} {c.preposition}"
            cell = predicate, self.nearest(c.object or c.oblique, self.inventory[:CLASSES])
            of_clause = {
                "subjects": [c.subject],
                "grammar": [c.determiner, "NN"] if c.object else ["NN"],
                "prepositions": [c.preposition] if c.object else [],
                "words": [c.oblique] if c.object else [],
            }
            values.setdefault(cell, []).extend(of_clause[kind])
        totals = Counter(value for listed in values.values() for value in listed)
        axes = {value: row / totals[value] ** 0.35 for value, row in zip(totals, np.eye(len(totals)), strict=True)}
        vector_of = self.by_links if kind in ("subjects", "words") else axes
        return {cell: [vector_of[value] for value in listed] for cell, listed in values.items() if listed}

    def company(self, kind, predicate, noun):
        contexts = self.contexts(kind)
        usual = np.mean([vector for vectors in contexts.values() for vector in vectors], axis=0)
        weight = {cell: sqrt(len(vectors)) for cell, vectors in contexts.items()}
        raw = {cell: (np.mean(vectors, axis=0) - usual) * weight[cell] for cell, vectors in contexts.items()}
        total = 0
        for other, k in contexts:
            if other == predicate:
                fellows = [cell for cell in contexts if cell[1] == k]
                of_class = sum(raw[cell] for cell in fellows) / (5 + sum(weight[cell] for cell in fellows))
                total += self.near(k, noun) ** 1.5 * (raw[predicate, k] - of_class * weight[predicate, k] / 2)
        return total

    def topic(self, word):
        return unit(self.d[word][: len(self.spreads)])

    def closeness(self, first, second):
        return 1 - np.linalg.norm(self.d[first] - self.d[second]) / 2

    def parts(self, left, right):
        (s1, v1, o1), (s2, v2, o2) = left, right
        cosines = {"verbs": cos(self.verb_vectors[v1], self.verb_vectors[v2])}
        cosines["words"] = cos(*(self.topic(s) + self.topic(v) / 2 + self.topic(o) for s, v, o in (left, right)))
        for kind in ("subjects", "grammar", "prepositions", "words"):
            cosines[f"company_{kind}"] = cos(self.company(kind, v1, o1), self.company(kind, v2, o2))
        parts = {"obliques": 1, "negation": 1}
        for role, x1, x2 in (("subject", s1, s2), ("object", o1, o2)):
            parts[f"{role}s"] = self.closeness(x1, x2)
            chosen = self.choice(role, v1, x1), self.choice(role, v2, x2)
            parts[f"{role}_choice"] = (0.1 + (cos(*chosen) if all(map(any, chosen)) else 0)) / 1.1
        worse = min(self.fit(v1, o2), self.fit(v2, o1))
        parts["object_fit"] = 1 if v1 == v2 else 1 / (1 + exp(4 - worse))
        return parts | {name: (1 + cosine) / 2 for name, cosine in cosines.items()}

    def plausibility(self, role, predicate, noun, weights):
        kernel = {k: self.near(k, noun) ** 3 for k in self.inventory}
        association = sum(self.ppmi(role, predicate, k) * kernel[k] for k in kernel) / sum(kernel.values())
        frequency = Counter()
        for (_, other), count in self.pairs[role].items():
            frequency[other] += count
        usual = sum(count * log(1 + count) for count in frequency.values()) / frequency.total()
        return (
            weights.association * log((0.02 + association) / 0.22)
            + weights.seen * log(1 + self.pairs[role][predicate, noun])
            + weights.frequency * (log(1 + frequency[noun]) - usual)
            + weights.verb_topic * cos(*(self.topic(word) * self.spreads for word in (predicate.split()[0], noun)))
        )

    def partners(self, pairs, noun, other):
        firsts, seconds = (Counter(nouns) for nouns in zip(*pairs, strict=True))
        smoothed = {second: count**0.75 for second, count in seconds.items()}
        total = 0
        for second in seconds:
            ratio = pairs.count((noun, second)) / firsts[noun] / (smoothed[second] / sum(smoothed.values()))
            total += log(max(1, ratio)) * self.d[second]
        return cos(total, self.d[other])


@pytest.fixture(scope="module")
def literal(out):
    return Literal(Usage.read(out / "usage.npz"))


@pytest.mark.parametrize("pair", [("xu va xj", "xu ve xj"), ("xi vc xq", "xk vd xt"), ("xe vb xn", "xe vb xk")])
def test_the_similarity_is_its_equations(out, literal, pair):
    model = model_of(out)
    left, right = ([from_words(text)] for text in pair)
    expected = literal.parts(*map(str.split, pair))
    found = {part: exp(value) for part, (value,) in model.evidence(left, right).items()}
    assert found.keys() == expected.keys()
    for part in expected:
        # The company is stored as bytes.
        assert found[part] == pytest.approx(expected[part], abs=0.02 if "company" in part else 1e-4), part
    score = np.prod([found[part] ** weight for part, weight in model.weights.items()])
    assert model.similarity(left, right) == pytest.approx([score])


def test_an_oblique_with_no_object_is_the_object_of_its_preposition(out, literal):
    left, right = Phrase("xa", "va", preposition="on", oblique="xq"), Phrase("xa", "vb", "xn")
    found = {part: exp(value) for part, (value,) in model_of(out).evidence([left], [right]).items()}
    choice = cos(literal.choice("object", "va on", "xq"), literal.choice("object", "vb", "xn"))
    company_cosine = cos(literal.company("subjects", "va on", "xq"), literal.company("subjects", "vb", "xn"))
    assert found["object_choice"] == pytest.approx((0.1 + choice) / 1.1, abs=1e-4)
    assert found["company_subjects"] == pytest.approx((1 + company_cosine) / 2, abs=0.02)
    assert found["objects"] == pytest.approx(literal.closeness("xq", "xn"), abs=1e-4)
    assert found["obliques"] == 1


def test_further_obliques_and_negation_on_paper(out, literal):
    model = model_of(out, words=0, obliques=1, negation=1)
    plain = Phrase("xa", "va", "xj")
    with_nq = plain._replace(preposition="with", oblique="xq")
    others = [
        plain,
        with_nq._replace(preposition="on"),
        with_nq._replace(oblique="xb"),
        with_nq._replace(negation="not"),
    ]
    expected = [0.5, 0.75, (3 + cos(literal.d["xq"], literal.d["xb"])) / 4, 0.5]
    assert model.similarity([with_nq] * 4, others) == pytest.approx(expected, abs=1e-5)


def test_plausibility_is_its_equations(out, literal):
    model = model_of(out)
    weights = model.options.plausibility
    parts = model.plausibilities(
        [Phrase("xa", "va", "xj", preposition="with", oblique="xp"), Phrase(verb="va", object="xj")]
    )
    of_slot = {
        "subject": ("subject", "va", "xa"),
        "object": ("object", "va", "xj"),
        "oblique": ("object", "va with", "xp"),
    }
    expected = {slot: literal.plausibility(*asked, weights) for slot, asked in of_slot.items()}
    s, o, x = (literal.topic(noun) * literal.spreads for noun in ("xa", "xj", "xp"))
    pairs = [(c.subject, c.object) for c in CLAUSES if c.object]
    by_chance = sum(first == "xa" for first, _ in pairs) * sum(second == "xj" for _, second in pairs) / len(pairs)
    together = log((pairs.count(("xa", "xj")) + 0.5) / (by_chance + 0.5))
    expected["together"] = weights.topic * (cos(s, o) + cos(s, x) + cos(o, x)) / 3 + weights.pair * together
    partners = literal.partners(pairs, "xa", "xj") + literal.partners([pair[::-1] for pair in pairs], "xj", "xa")
    expected["together"] += weights.partners * partners
    expected["plausibility"] = sum(expected.values())
    assert {name: values[0] for name, values in parts.items()} == pytest.approx(expected, abs=1e-4)
    assert parts["plausibility"][1] == pytest.approx(expected["object"], abs=1e-4)


def test_the_paraphrase_score_is_its_equations(out, literal):
    model = model_of(out, paraphrase={"verbs": 1, "seen": 3, "frequency": 4})
    left, right = [from_words("xa va xj")], [from_words("xa vb xj")]
    parts = literal.parts(left[0][:3], right[0][:3])
    frequency = Counter(clause.verb for clause in CLAUSES)
    seen = literal.pairs["object"]["vb", "xj"]
    factor = parts["verbs"] * ((1 + seen) / (3 + seen)) ** 3
    factor *= (frequency["vb"] / max(frequency.values())) ** 4
    assert model.similarity(left, right, as_paraphrases=True) == pytest.approx(
        factor * model.similarity(left, right), rel=1e-3
    )


def test_the_tables_on_paper():
    # p takes x 16 times and q takes y 16 times, so each has a PPMI of log 2 and a damped count of 8.
    nouns = WordVectors(["x", "y", "z"], np.array([[1, 0], [0, 1], [0.8, 0.6]]))
    table = sparse.csr_array([[16, 0, 0], [0, 16, 0]])
    arrays = choices.choice_arrays(VerbNounTables("pq", "xyz", {"object": table}), nouns, np.array([0, 1]))
    usage = Usage(arrays | {"words": to_array("xyz"), "vectors": nouns.matrix, "backs_off": np.array(False)})
    z = [("z", "")]
    assert usage.choices("object", ["p"], z)[0] == pytest.approx([0.8 * log(2), 0])
    assert usage.choice_cosines("object", ["p", "q"], z * 2) == [0]
    assert usage.support(["p"], z) == pytest.approx([log(10 + 16 / (1 + exp(-2)))], abs=1e-5)
    assert usage.association("object", ["q"], z) == pytest.approx([log(2) * 0.216 / 0.728])
    assert usage.times_seen("object", ["p", "p", "r"], ["x", "y", "x"]).tolist() == [16, 0, 0]


def test_centring_on_paper():
    found = centred(np.array([[2.0, 0], [0, 3], [0, 0]]))
    np.testing.assert_allclose(found, np.array([[1, -1], [-1, 1], [0, 0]]) / sqrt(2), atol=1e-6)


def test_whitening_is_the_left_singular_vectors_and_its_spreads_undo_it():
    matrix = np.random.default_rng(0).normal(1, [9, 3, 1, 1], (80, 4)).astype(np.float32)
    found, spreads = whitened(matrix)
    left = np.linalg.svd(centred(matrix), full_matrices=False).U
    for first, second in ((0, 1), (5, 70)):
        assert found[first] @ found[second] == pytest.approx(cos(left[first], left[second]), abs=1e-4)
        undone = cos(found[first] * spreads, found[second] * spreads)
        assert undone == pytest.approx(centred(matrix)[first] @ centred(matrix)[second], abs=1e-4)


def test_the_stored_usage_does_not_depend_on_the_shards(out, tmp_path):
    in_pieces = counted_run(tmp_path, files=3, shard_words=1500)
    assert len(list(in_pieces.glob("store/shards/*"))) > 1
    assert build_usage(in_pieces, tmp_path / "usage.npz").read_bytes() == (out / "usage.npz").read_bytes()


def test_a_score_is_symmetric_and_does_not_depend_on_the_batch(out, monkeypatch):
    phrases = [Phrase(c.subject, c.verb, c.object) for c in CLAUSES[:30]]
    phrases += [Phrase(c.subject, c.verb, c.object, preposition=c.preposition, oblique=c.oblique) for c in CLAUSES[:30]]
    random.Random(0).shuffle(phrases)
    monkeypatch.setattr(rows, "CACHE_BYTES", 200)
    model = model_of(out)
    model.batch = 1
    alone = model.similarity(phrases[30:], phrases[:30])
    monkeypatch.undo()
    np.testing.assert_allclose(model_of(out).similarity(phrases[:30], phrases[30:]), alone, atol=1e-5)
    np.testing.assert_allclose(model.similarity(phrases, phrases), 1, atol=1e-5)
    assert alone.min() > 0 and alone.max() <= 1


def test_rare_words_back_off_and_an_unknown_verb_does_not(out):
    typed = ["xa va_up xj", "xa va xj", "unseen va xj", "xa unseen xj"]
    particle, stem, noun, verb = model_of(out).similarity(list(map(from_words, typed)), [from_words("xa vb xj")] * 4)
    assert particle == pytest.approx(stem) and 0 < noun < stem and np.isnan(verb)


def test_the_hybrid_adds_the_sentence_and_the_verb_centred_on_the_corpus(out, tmp_path, monkeypatch):
    monkeypatch.setattr(encoder_process, "worker_command", lambda: fake_encoder.COMMAND)
    left, right, unknown = map(from_words, ("xa va xj", "xa vb xj", "xa unseen xj"))
    of_corpus = [from_words("xb vc xd"), from_words("xe vd xf")]
    sentences.store_sentences([left], of_corpus, "letters", tmp_path / "stored")
    corpus_weights = settings_of().models["verbspace"].options
    hybrid = model_of(out, "verbspace-hybrid", **corpus_weights, sentence=2, verb_token=3)
    hybrid.sentences = sentences.SentenceVectors(tmp_path / "stored")

    mean = np.mean([fake_encoder.verb_vector(*sentence(phrase)) for phrase in of_corpus], axis=0)
    verbs = cos(*(fake_encoder.verb_vector(*sentence(phrase)) - mean for phrase in (left, right)))
    whole = cos(*(fake_encoder.vector(sentence(phrase).text) for phrase in (left, right)))
    expected = model_of(out).similarity([left], [right]) * ((1 + whole) / 2) ** 2 * ((1 + verbs) / 2) ** 3
    assert hybrid.similarity([left], [right]) == pytest.approx(expected)
    assert hybrid.similarity([left], [unknown]) > 0
