"""Who did what to whom: English sentences through the parser, and other languages from their trees."""

import random

import pytest

from helpers import clauses_of, conllu, triples_of, write
from verbspace.data.columns import Words
from verbspace.triples.lemmas import tidied_lemmas
from verbspace.triples.schemes import ROLE_OF

TRIPLES = {
    "The treaty was signed by the president.": "president sign treaty",
    "The bridge was destroyed in the war.": "- destroy bridge",
    "The committee read the report and approved the budget.": "committee read report; committee approve budget",
    "The chef cooked rice and beans.": "chef cook rice; chef cook bean",
    "The letter that the lawyer wrote surprised the judge.": "lawyer write letter; letter surprise judge",
    "The mayor decided to close the school.": "mayor close school; mayor decide -",
    "The teacher gave the student a book.": "teacher give book",
    "The company relies on volunteers.": "company rely -",
    "The soldiers gave up the fort.": "soldier give_up fort",
    "The owl is a bird. It slept.": "it sleep -",
    "The girl laughed and opened the door.": "girl laugh -; girl open door",
    "The firm designed, built and sold the boat.": "firm design boat; firm build boat; firm sell boat",
    "North Korea threatened South Korea.": "north_korea threaten south_korea",
    "The Bank of England warned Mr. Brown.": "bank_of_england warn mr_brown",
    "The United States signed the treaty.": "united_states sign treaty",
    "The bridge will be finished by Friday.": "- finish bridge",
    "The work was finished by the end of the year.": "- finish work",
    "The letter was opened by mistake.": "- open letter",
    "The town was taken by enemy forces.": "force take town",
    "The boy was hit by a car.": "car hit boy",
    "The letter was signed by Theresa May.": "theresa_may sign letter",
    "She's written a book.": "she write book",
    "According to the mayor, the senate passed the bill.": "senate pass bill",
    "The pilot is able to land the plane.": "pilot land plane",
    "It is important to land the plane.": "- land plane",
    "The voters re-elected the mayor.": "voter re-elect mayor",
    "The professor co-authored the paper.": "professor co-author paper",
    "The state-owned firm hired his mother-in-law.": "firm hire mother-in-law",
    "The state raised taxes.": "state raise tax",
    "The boy was riding a horse.": "boy ride horse",
    "The choir was singing a hymn.": "choir sing hymn",
    "The gardener raked the leaves.": "gardener rake leaf",
    "The train leaves the station.": "train leave station",
    "The village built a church.[1] The cooks bought salt &amp; pepper.": (
        "village build church; cook buy salt; cook buy pepper"
    ),
    "The **fans** read the <b>report</b> https://example.org/a 😀😀": "fan read report",
    "The commit-\ntee ap-\nproved the ﬁnal plan.": "committee approve plan",
    "The com\xadmittee ap\xad\nproved the plan.": "committee approve plan",
    "The book I want to read fell.": "i want -; i read book; book fall -",
    "The day he left changed the town.": "he leave -; day change town",
    "Some of the soldiers killed two of the prisoners.": "soldier kill prisoner",
    "The law was opposed by many of the farmers.": "farmer oppose law",
    '"It looked tall," replied the witness.': "it look -; witness reply -",
}


def spelled(triples):
    return {" ".join(word or "-" for word in triple) for triple in triples}


@pytest.mark.parametrize("text", TRIPLES)
def test_triples_from_raw_text(tmp_path, text):
    assert spelled(triples_of(write(tmp_path / "a.txt", text))) == set(TRIPLES[text].split("; "))


LAST_CLAUSES = {
    "The senate did not pass the bill.": {"subject": "senate", "object": "bill", "negated": True, "tense": "past"},
    "The senate never passed it.": {"negated": True, "object_kind": "pronoun"},
    "No senator read the bill.": {"subject": "senator", "negated": True},
    "None of the senators read the bill.": {"subject": "senator", "negated": True},
    "The senator read nothing.": {"negated": True},
    "The senate no longer meets.": {"negated": True},
    "He left without reading the bill.": {"verb": "read", "negated": True},
    "They won't read or approve the bill.": {"verb": "approve", "negated": True, "modal": "will", "tense": "future"},
    "They did not read the bill but approved it.": {"verb": "approve", "negated": False},
    "They not only read the bill.": {"negated": False},
    "No, they read the bill.": {"negated": False},
    "He knows no senator who reads bills.": {"verb": "read", "negated": False, "tense": "present"},
    "The senate may pass the bill.": {"negated": False, "modal": "may"},
    "The senate refused to pass the bill.": {"subject": "senate", "verb": "pass", "governor": "refuse"},
    "She said that the senate passed the bill.": {"verb": "pass", "governor": "say"},
    "The teacher gave the student a book.": {"indirect_object": "student", "voice": "active", "governor": ""},
    "The student was given a book by the teacher.": {"subject": "teacher", "indirect_object": "student"},
    "The company relies on volunteers.": {"object": "", "oblique": "on volunteer"},
    "The match stopped because of the rain.": {"oblique": "because_of rain"},
    "Let's pass the bill.": {"subject": "we", "governor": "let"},
    "The report was referred to.": {"object": "", "oblique": "to report", "voice": "passive"},
    "He mended the so-called window, which is well-known.": {"verb": "mend"},
    "He mended the broken window.": {"verb": "mend"},
}


@pytest.mark.parametrize("text", LAST_CLAUSES)
def test_what_is_said_of_a_clause(tmp_path, text):
    found = clauses_of(write(tmp_path / "a.txt", text))[-1]
    assert {column: found[column] for column in LAST_CLAUSES[text]} == LAST_CLAUSES[text]


@pytest.mark.parametrize(
    "case",
    [
        "hoped hop VERB hope", "stopped stop VERB stop", "visited visit VERB visit", "rides rid VERB ride",
        "fixed fix VERB fix", "goes go VERB go", "relaunched relaunche VERB relaunch", "bogged bogge VERB bog",
        "reburied reburie VERB rebury", "untied untie VERB untie", "ached ache VERB ache", "uses us NOUN use",
        "boxes box NOUN box", "Politics politic NOUN politics", "remains remain VERB remain",
    ],
)  # fmt: skip
def test_wrong_english_lemmas_are_mended_and_right_ones_kept(case):
    form, lemma, word_class, right = (Words.of([word]) for word in case.split())
    assert tidied_lemmas(lemma, form, word_class, "en").tolist() == right.tolist()


FOREIGN = {
    "Spanish relative": (
        "es",
        "perro//NOUN/_/4/nsubj que//PRON/_/3/nsubj/PronType=Int,Rel ladra/ladrar/VERB/_/1/acl "
        "molesta/molestar/VERB/_/0/root al//ADP/_/6/case vecino//NOUN/_/4/obj",
        "perro ladrar -; perro molestar vecino",
    ),
    "Spanish drops its subject": (
        "es",
        "libro//NOUN/_/4/nsubj que//SCONJ/_/3/mark leí/leer/VERB/_/1/acl:relcl cayó/caer/VERB/_/0/root",
        "libro caer -",
    ),
    "Spanish passives": (
        "es",
        "casa//NOUN/_/3/nsubj fue/ser/AUX/_/3/aux construida/construir/VERB/_/0/root/Tense=Past|VerbForm=Part "
        "por//ADP/_/5/case rey//NOUN/_/3/obj y//CCONJ/_/8/cc se/él/PRON/_/8/expl:pass vende/vender/VERB/_/3/conj",
        "rey construir casa; - vender casa",
    ),
    "French relative": (
        "fr",
        "livre//NOUN/_/0/root que//PRON/_/4/obj/PronType=Rel juge//NOUN/_/4/nsubj lit/lire/VERB/_/1/acl:relcl",
        "juge lire livre",
    ),
    "Finnish relative": (
        "fi",
        "koira//NOUN/_/0/root joka//PRON/_/3/nsubj/PronType=Rel söi/syödä/VERB/_/1/acl:relcl "
        "koiranluun/koiran#luu/NOUN/_/3/obj",
        "koira syödä koiranluu",
    ),
    "Dutch particle": (
        "nl",
        "club//NOUN/_/2/nsubj zet/in_zetten/VERB/_/0/root speler//NOUN/_/2/obj in//ADP/_/2/compound:prt",
        "club inzetten speler",
    ),
    "Dutch relative with its particle in place": (
        "nl",
        "speler//NOUN/_/0/root die//PRON/_/4/obj/PronType=Rel club//NOUN/_/4/nsubj inzet/in_zetten/VERB/_/1/acl:relcl",
        "club inzetten speler",
    ),
    "Hungarian preverb": (
        "hu",
        "fiú//NOUN/_/2/nsubj írja/ír/VERB/_/0/root meg//ADV/_/2/compound:preverb levelet/levél/NOUN/_/2/obj",
        "fiú megír levél",
    ),
    "Hindi light verb": (
        "hi",
        "लड़का//NOUN/_/4/nsubj कमरा//NOUN/_/4/obj साफ़//ADJ/_/4/compound:lvc करता/करना/VERB/_/0/root",
        "लड़का साफ़_करना कमरा",
    ),
    "Japanese relative": (
        "ja",
        "猫//NOUN/_/3/nsubj が//ADP/_/1/case 食べ/食べる/VERB/_/4/acl 魚//NOUN/_/0/root",
        "猫 食べる -",
    ),
    "German separable verb": (
        "de",
        "Anna//PROPN/NE/2/nsubj ruft/rufen/VERB/VVFIN/0/root Arzt//NOUN/NN/2/obj an//ADP/PTKVZ/2/compound:prt",
        "anna anrufen arzt",
    ),
    "German passive in UD": (
        "de",
        "Brücke//NOUN/NN/5/nsubj:pass wurde/werden/AUX/VAFIN/5/aux:pass von//ADP/APPR/4/case "
        "Römern/Römer/NOUN/NN/5/obl gebaut/bauen/VERB/VVPP/0/root",
        "römer bauen brücke",
    ),
    "German passive as spaCy labels it": (
        "de",
        "Brücke//NOUN/NN/2/sb wurde/werden/AUX/VAFIN/0/ROOT von//ADP/APPR/5/sbp "
        "Römern/Römer/NOUN/NN/3/nk gebaut/bauen/VERB/VVPP/2/oc",
        "römer bauen brücke",
    ),
}


@pytest.mark.parametrize("case", FOREIGN)
def test_trees_of_other_languages(tmp_path, case):
    language, tree, triples = FOREIGN[case]
    found = triples_of(write(tmp_path / "a.conllu", conllu(tree)), language=language)
    assert spelled(found) == set(triples.split("; "))


@pytest.mark.parametrize(("word", "is_negated"), [("nicht", True), ("noch", False)])
def test_a_negator_of_one_language_is_none_in_another(tmp_path, word, is_negated):
    tree = conllu(f"er//PRON/_/2/nsubj kommt/kommen/VERB/_/0/root {word}//ADV/_/2/advmod")
    assert clauses_of(write(tmp_path / "a.conllu", tree), language="de")[0]["negated"] == is_negated


def test_addresses_and_signs_in_a_treebank_are_no_arguments(tmp_path):
    objects = ["www.example.org", "a@example.org", "😀", "-", "church.[1", "tea"]
    trees = conllu(*(f"we//PRON/PRP/2/nsubj like//VERB/VBP/0/root {word}//NOUN/NN/2/obj" for word in objects))
    assert triples_of(write(tmp_path / "a.conllu", trees)) == {("we", "like", ""): 5, ("we", "like", "tea"): 1}


FORMS = ["re", "-", "of", "by", "not", "that", "be", "some", "Korea", "hire", "é", "able", "let", "to", "longer"]
CLASSES = ["NOUN", "PROPN", "VERB", "VERB", "AUX", "PRON", "ADP", "ADJ", "ADV", "CCONJ"]
TAGS = ["NN", "VBD", "VBN", "VB", "TO"]
LABELS = [*sorted(ROLE_OF), *["nsubj", "obj", "conj", "xcomp", "relcl"] * 8]


def random_tree(chance):
    size = chance.randint(1, 9)
    order = chance.sample(range(1, size + 1), size)
    heads = {word: chance.choice(order[:place]) if place else 0 for place, word in enumerate(order)}
    lines = []
    for word in range(1, size + 1):
        form, upos, tag, label, misc = map(chance.choice, (FORMS, CLASSES, TAGS, LABELS, ["_", "SpaceAfter=No"]))
        lines.append(f"{word}\t{form}\t{form}\t{upos}\t{tag}\t_\t{heads[word]}\t{label}\t_\t{misc}\n")
    return "".join(lines)


def test_any_tree_gives_offsets_within_its_sentence_and_the_same_clauses_whatever_its_neighbours(tmp_path):
    def clauses(trees):
        rows = clauses_of(write(tmp_path / "any.conllu", "\n".join(trees)))
        return sorted((row | {"line": None} for row in rows), key=str)

    chance = random.Random(0)
    trees = [random_tree(chance) for _ in range(10_000)]
    found = clauses(trees)
    assert len(found) > 5000 and found == clauses(trees[::-1])
    for row in found:
        assert row["text"][row["verb_start"] : row["verb_end"]].lower() in row["verb"]
        for role in ("subject", "object"):
            assert not row[role] or 0 <= row[f"{role}_start"] < row[f"{role}_end"] <= len(row["text"])
