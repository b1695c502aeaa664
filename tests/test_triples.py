from collections import Counter

import pytest

from helpers import SHARED, command, conllu, corpus_config, needs_shared, triples_of, write
from verbspace.data.words import Spelling
from verbspace.io.tables import read_table
from verbspace.parse.files import read_parses
from verbspace.triples.extraction import Extraction
from verbspace.triples.tree import TABLES

# Words as form/lemma/tag, then each scheme's head:label for every word, then the triples.
CASES = {
    "passive with agent": (
        "treaty//NN was/be/VBD signed/sign/VBN by//IN president//NN",
        "3:nsubjpass 3:auxpass 0:ROOT 3:agent 4:pobj",
        "3:nsubjpass 3:auxpass 0:root 5:case 3:nmod",
        "3:nsubj:pass 3:aux:pass 0:root 5:case 3:obl",
        "2:SBJ 0:ROOT 2:VC 3:LGS 4:PMOD",
        "president sign treaty",
    ),
    "passive without agent": (
        "bridge//NN has/have/VBZ been/be/VBN destroyed/destroy/VBN in//IN war//NN",
        "4:nsubjpass 4:aux 4:auxpass 0:ROOT 4:prep 5:pobj",
        "4:nsubjpass 4:aux 4:auxpass 0:root 6:case 4:nmod",
        "4:nsubj:pass 4:aux 4:aux:pass 0:root 6:case 4:obl",
        "2:SBJ 0:ROOT 2:VC 3:VC 4:ADV 5:PMOD",
        "- destroy bridge",
    ),
    "perfect is not passive": (
        "army//NN has/have/VBZ destroyed/destroy/VBN bridge//NN",
        "3:nsubj 3:aux 0:ROOT 3:dobj",
        "3:nsubj 3:aux 0:root 3:dobj",
        "3:nsubj 3:aux 0:root 3:obj",
        "2:SBJ 0:ROOT 2:VC 3:OBJ",
        "army destroy bridge",
    ),
    "coordinated verbs": (
        "committee//NN read//VBD report//NN and//CC approved/approve/VBD budget//NN",
        "2:nsubj 0:ROOT 2:dobj 2:cc 2:conj 5:dobj",
        "2:nsubj 0:root 2:dobj 2:cc 2:conj 5:dobj",
        "2:nsubj 0:root 2:obj 5:cc 2:conj 5:obj",
        "2:SBJ 0:ROOT 2:OBJ 2:CC 2:COORD 5:OBJ",
        "committee read report; committee approve budget",
    ),
    "coordinated passives": (
        "report//NN was/be/VBD read//VBN and//CC approved/approve/VBN",
        "3:nsubjpass 3:auxpass 0:ROOT 3:cc 3:conj",
        "3:nsubjpass 3:auxpass 0:root 3:cc 3:conj",
        "3:nsubj:pass 3:aux:pass 0:root 5:cc 3:conj",
        "2:SBJ 0:ROOT 2:VC 3:CC 3:COORD",
        "- read report; - approve report",
    ),
    "shared object": (
        "committee//NN read//VBD and//CC approved/approve/VBD budget//NN",
        "2:nsubj 0:ROOT 2:cc 2:conj 4:dobj",
        "2:nsubj 0:root 2:cc 2:conj 2:dobj",
        "2:nsubj 0:root 4:cc 2:conj 2:obj",
        "2:SBJ 0:ROOT 2:CC 2:COORD 2:OBJ",
        "committee read budget; committee approve budget",
    ),
    "coordinated nouns": (
        "chef//NN cooked/cook/VBD rice//NN fish//NN and//CC beans/bean/NNS",
        "2:nsubj 0:ROOT 2:dobj 3:conj 4:cc 4:conj",
        "2:nsubj 0:root 2:dobj 3:conj 3:cc 3:conj",
        "2:nsubj 0:root 2:obj 3:conj 6:cc 3:conj",
        "2:SBJ 0:ROOT 2:OBJ 3:COORD 3:CC 3:COORD",
        "chef cook rice; chef cook fish; chef cook bean",
    ),
    "object relative": (
        "letter//NN that//WDT lawyer//NN wrote/write/VBD surprised/surprise/VBD judge//NN",
        "5:nsubj 4:dobj 4:nsubj 1:relcl 0:ROOT 5:dobj",
        "5:nsubj 4:dobj 4:nsubj 1:acl:relcl 0:root 5:dobj",
        "5:nsubj 4:obj 4:nsubj 1:acl:relcl 0:root 5:obj",
        "5:SBJ 4:OBJ 4:SBJ 1:NMOD 0:ROOT 5:OBJ",
        "lawyer write letter; letter surprise judge",
    ),
    "relative with a complementiser": (
        "letter//NN that//IN lawyer//NN wrote/write/VBD surprised/surprise/VBD judge//NN",
        "5:nsubj 4:mark 4:nsubj 1:relcl 0:ROOT 5:dobj",
        "5:nsubj 4:mark 4:nsubj 1:acl:relcl 0:root 5:dobj",
        "5:nsubj 4:mark 4:nsubj 1:acl:relcl 0:root 5:obj",
        "5:SBJ 4:VMOD 4:SBJ 1:NMOD 0:ROOT 5:OBJ",
        "lawyer write letter; letter surprise judge",
    ),
    "subject relative": (
        "lawyer//NN who//WP had/have/VBD written/write/VBN letter//NN",
        "0:ROOT 4:nsubj 4:aux 1:relcl 4:dobj",
        "0:root 4:nsubj 4:aux 1:acl:relcl 4:dobj",
        "0:root 4:nsubj 4:aux 1:acl:relcl 4:obj",
        "0:ROOT 3:SBJ 1:NMOD 3:VC 4:OBJ",
        "lawyer write letter",
    ),
    "adverbial relative": (
        "town//NN where//WRB lawyer//NN lives/live/VBZ",
        "0:ROOT 4:advmod 4:nsubj 1:relcl",
        "0:root 4:advmod 4:nsubj 1:acl:relcl",
        "0:root 4:advmod 4:nsubj 1:acl:relcl",
        "0:ROOT 4:ADV 4:SBJ 1:NMOD",
        "lawyer live -",
    ),
    "reduced relative": (
        "letter//NN written/write/VBN by//IN lawyer//NN",
        "0:ROOT 1:acl 2:agent 3:pobj",
        "0:root 1:acl 4:case 2:nmod",
        "0:root 1:acl 4:case 2:obl:agent",
        "0:ROOT 1:NMOD 2:LGS 3:PMOD",
        "lawyer write letter",
    ),
    "subject control": (
        "mayor//NN decided/decide/VBD to//TO close//VB school//NN",
        "2:nsubj 0:ROOT 4:aux 2:xcomp 4:dobj",
        "2:nsubj 0:root 4:mark 2:xcomp 4:dobj",
        "2:nsubj 0:root 4:mark 2:xcomp 4:obj",
        "2:SBJ 0:ROOT 4:VMOD 2:OBJ 4:OBJ",
        "mayor close school; mayor decide -",
    ),
    "object control": (
        "town//NN asked/ask/VBD mayor//NN to//TO close//VB school//NN",
        "2:nsubj 0:ROOT 2:dobj 5:aux 2:xcomp 5:dobj",
        "2:nsubj 0:root 2:dobj 5:mark 2:xcomp 5:dobj",
        "2:nsubj 0:root 2:obj 5:mark 2:xcomp 5:obj",
        "2:SBJ 0:ROOT 2:OBJ 5:VMOD 2:OBJ 5:OBJ",
        "town ask mayor; mayor close school",
    ),
    "indirect object": (
        "teacher//NN gave/give/VBD student//NN book//NN",
        "2:nsubj 0:ROOT 2:dative 2:dobj",
        "2:nsubj 0:root 2:iobj 2:dobj",
        "2:nsubj 0:root 2:iobj 2:obj",
        "2:SBJ 0:ROOT 2:OBJ 2:OBJ",
        "teacher give book",
    ),
    "passive of a recipient": (
        "student//NN was/be/VBD given/give/VBN book//NN",
        "3:nsubjpass 3:auxpass 0:ROOT 3:dobj",
        "3:nsubjpass 3:auxpass 0:root 3:dobj",
        "3:nsubj:pass 3:aux:pass 0:root 3:obj",
        "2:SBJ 0:ROOT 2:VC 3:OBJ",
        "- give book",
    ),
    "oblique": (
        "company//NN relies/rely/VBZ on//IN volunteers/volunteer/NNS",
        "2:nsubj 0:ROOT 2:prep 3:pobj",
        "2:nsubj 0:root 4:case 2:nmod",
        "2:nsubj 0:root 4:case 2:obl",
        "2:SBJ 0:ROOT 2:ADV 3:PMOD",
        "company rely -",
    ),
    "particle": (
        "soldiers/soldier/NNS gave/give/VBD up//RP fort//NN",
        "2:nsubj 0:ROOT 2:prt 2:dobj",
        "2:nsubj 0:root 2:compound:prt 2:dobj",
        "2:nsubj 0:root 2:compound:prt 2:obj",
        "2:SBJ 0:ROOT 2:PRT 2:OBJ",
        "soldier give_up fort",
    ),
    "copula": (
        "owl//NN is/be/VBZ bird//NN",
        "2:nsubj 0:ROOT 2:attr",
        "3:nsubj 3:cop 0:root",
        "3:nsubj 3:cop 0:root",
        "2:SBJ 0:ROOT 2:PRD",
        "",
    ),
}
SCHEMES = ("spacy", "ud1", "ud2", "ukwac")


def tree_file(folder, case, scheme):
    words = [word.split("/") for word in CASES[case][0].split()]
    arcs = [arc.split(":", 1) for arc in CASES[case][1 + SCHEMES.index(scheme)].split()]
    rows = [(form, lemma or form, tag, *arc) for (form, lemma, tag), arc in zip(words, arcs, strict=True)]
    if scheme != "ukwac":
        return write(folder / "tree.conllx", conllu(" ".join(f"{f}/{m}/_/{t}/{h}/{r}" for f, m, t, h, r in rows)))
    lines = [f"{f}\t{m}\t{t}\t{number}\t{h}\t{r}" for number, (f, m, t, h, r) in enumerate(rows, 1)]
    return write(folder / "tree", "\n".join(['<text id="a">', "<s>", *lines, "</text>", "</s>"]))


def extraction(path):
    return Extraction(next(read_parses(corpus_config(path), Counter())), "en", Spelling(False, {}))


def spelled(table):
    return {" ".join(row[slot] or "-" for slot in ("subject", "verb", "object")) for row in table.to_pylist()}


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("case", CASES)
def test_every_scheme_gives_the_same_triples(tmp_path, case, scheme):
    found = extraction(tree_file(tmp_path, case, scheme)).triple_counts()
    assert spelled(found) == set(filter(None, CASES[case][-1].split("; ")))
    assert set(found["count"].to_pylist()) <= {1}


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(
    ("case", "kept"), [("indirect object", ("indirect", "", "student")), ("oblique", ("oblique", "on", "volunteer"))]
)
def test_other_arguments_are_kept_with_their_relation(tmp_path, case, kept, scheme):
    rows = extraction(tree_file(tmp_path, case, scheme)).argument_table().to_pylist()
    assert kept in [(row["relation"], row["preposition"], row["noun"]) for row in rows]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_three_views_of_a_passive(tmp_path, scheme):
    counts = extraction(tree_file(tmp_path, "passive with agent", scheme)).counts()
    pairs = {
        (row["view"], row["role"], row["noun"])
        for name, table in counts
        if name == "pairs"
        for row in table.to_pylist()
    }
    assert pairs == {
        ("surface", "subject", "treaty"),
        ("surface", "object", "president"),
        ("logical", "subject", "president"),
        ("logical", "object", "treaty"),
    }


def test_a_particle_verb_is_no_instance_of_its_stem(tmp_path):
    assert extraction(tree_file(tmp_path, "particle", "ud2")).lemma_table()["word"].to_pylist() == [
        "soldier",
        "give_up",
        "fort",
    ]


def test_verbs_can_be_kept_apart_and_spellings_joined(tmp_path):
    text = conllu("state//NOUN/NN/2/nsubj states/state/VERB/VBZ/0/root Behaviour//NOUN/NN/2/obj")
    parses = next(read_parses(corpus_config(write(tmp_path / "a.conllu", text)), Counter()))
    found = Extraction(parses, "en", Spelling(True, {"behaviour": "behavior"})).triple_counts()
    assert spelled(found) == {"state state/v behavior"}


def test_no_label_means_two_things():
    meanings = {
        (label, role) for scheme in TABLES["schemes"].values() for role, labels in scheme.items() for label in labels
    }
    assert len(meanings) == len({label for label, _ in meanings})


RAW = {
    "The treaty was signed by the president.": "president sign treaty",
    "The bridge was destroyed in the war.": "- destroy bridge",
    "The committee read the report and approved the budget.": "committee read report; committee approve budget",
    "The chef cooked rice and beans.": "chef cook rice; chef cook bean",
    "The letter that the lawyer wrote surprised the judge.": "lawyer write letter; letter surprise judge",
    "The mayor decided to close the school.": "mayor close school; mayor decide -",
    "The teacher gave the student a book.": "teacher give book",
    "The company relies on volunteers.": "company rely -",
    "The soldiers gave up the fort.": "soldier give_up fort",
    "The owl is a bird.": "",
}


@pytest.mark.parametrize("sentence", RAW)
def test_triples_from_raw_text(tmp_path, sentence):
    found = extraction(write(tmp_path / "a.txt", sentence)).triple_counts()
    assert spelled(found) == set(filter(None, RAW[sentence].split("; ")))


def test_the_parse_and_triples_commands(tmp_path):
    files = write(tmp_path / "a.txt", "The dog chased the cat. They slept."), tree_file(tmp_path, "oblique", "ud2")
    assert (
        command("verbspace", "triples", *files).stdout
        == "subject\tverb\tobject\tcount\ncompany\trely\t\t1\ndog\tchase\tcat\t1\nthey\tsleep\t\t1\n"
    )
    command("verbspace", "parse", *files, "--out", tmp_path / "all.parquet")
    parses = read_table(tmp_path / "all.parquet").to_pydict()
    assert (parses["sentence"], parses["file"]) == ([0] * 6 + [1] * 3 + [2] * 4, [0] * 9 + [1] * 4)
    assert "already exists" in command("verbspace", "parse", *files, "--out", files[0], check=False).stderr


def test_german_separable_verb_and_passive(tmp_path):
    text = conllu(
        "Anna//PROPN/NE/2/nsubj ruft/rufen/VERB/VVFIN/0/root Arzt//NOUN/NN/2/obj an//ADP/PTKVZ/2/compound:prt",
        "Anna//PROPN/NE/4/nsubj will/wollen/AUX/VMFIN/4/aux Arzt//NOUN/NN/4/obj anrufen//VERB/VVINF/0/root",
        "Brücke//NOUN/NN/5/nsubj:pass wurde/werden/AUX/VAFIN/5/aux:pass von//ADP/APPR/4/case "
        "Römern/Römer/NOUN/NN/5/obl gebaut/bauen/VERB/VVPP/0/root",
        # The same passive as spaCy's German models label it.
        "Brücke//NOUN/NN/2/sb wurde/werden/AUX/VAFIN/0/ROOT von//ADP/APPR/5/sbp "
        "Römern/Römer/NOUN/NN/3/nk gebaut/bauen/VERB/VVPP/2/oc",
    )
    assert triples_of(write(tmp_path / "de.conllu", text)) == {
        ("anna", "anrufen", "arzt"): 2,
        ("römer", "bauen", "brücke"): 2,
    }


@needs_shared
@pytest.mark.parametrize(
    "name",
    ["en_ewt-ud-dev.conllu", "de_gsd-ud-dev.conllu", "ukwac_dep_parsed.gz", "wikiextractor-doc", "wikiextractor-json"],
)
def test_every_real_sample_gives_triples(name):
    assert sum(all(triple) for triple in triples_of(SHARED / "samples" / name)) > 200
