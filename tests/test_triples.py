import re

import pytest

from helpers import PROJECT, SHARED, clauses_of, command, conllu, corpus_config, needs_shared, triples_of, write
from verbspace.corpus.findings import Findings
from verbspace.io.tables import read_table
from verbspace.parse.files import read_parses
from verbspace.settings.stages import WordSettings
from verbspace.triples.extraction import Extraction
from verbspace.triples.schemes import SCHEMES as TABLES
from verbspace.triples.tables import argument_table, count_tables, lemma_table, triple_counts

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
    "a verb that needs no object shares none": (
        "girl//NN laughed/laugh/VBD and//CC opened/open/VBD door//NN",
        "2:nsubj 0:ROOT 2:cc 2:conj 4:dobj",
        "2:nsubj 0:root 2:cc 2:conj 4:dobj",
        "2:nsubj 0:root 4:cc 2:conj 4:obj",
        "2:SBJ 0:ROOT 2:CC 2:COORD 4:OBJ",
        "girl laugh -; girl open door",
    ),
    "a time is no agent": (
        "bridge//NN will//MD be//VB finished/finish/VBN by//IN Friday//NNP",
        "4:nsubjpass 4:aux 4:auxpass 0:ROOT 4:agent 5:pobj",
        "4:nsubjpass 4:aux 4:auxpass 0:root 6:case 4:nmod",
        "4:nsubj:pass 4:aux 4:aux:pass 0:root 6:case 4:obl",
        "2:SBJ 0:ROOT 2:VC 3:VC 4:LGS 5:PMOD",
        "- finish bridge",
    ),
    "control by an adjective": (
        "pilot//NN is/be/VBZ able//JJ to//TO land//VB plane//NN",
        "2:nsubj 0:ROOT 2:acomp 5:aux 3:xcomp 5:dobj",
        "3:nsubj 3:cop 0:root 5:mark 3:xcomp 5:dobj",
        "3:nsubj 3:cop 0:root 5:mark 3:xcomp 5:obj",
        "2:SBJ 0:ROOT 2:PRD 5:VMOD 3:AMOD 5:OBJ",
        "pilot land plane",
    ),
    "no control by a copula": (
        "task//NN is/be/VBZ to//TO land//VB plane//NN",
        "2:nsubj 0:ROOT 4:aux 2:xcomp 4:dobj",
        "2:nsubj 0:root 4:mark 2:ccomp 4:dobj",
        "4:nsubj:outer 4:cop 4:mark 0:root 4:obj",
        "2:SBJ 0:ROOT 4:VMOD 2:VC 4:OBJ",
        "- land plane",
    ),
    "a raised object": (
        "town//NN let//VBD mayor//NN close//VB school//NN",
        "2:nsubj 0:ROOT 4:nsubj 2:ccomp 4:dobj",
        "2:nsubj 0:root 2:dobj 2:xcomp 4:dobj",
        "2:nsubj 0:root 2:obj 2:xcomp 4:obj",
        "2:SBJ 0:ROOT 2:OBJ 2:OPRD 4:OBJ",
        "town let mayor; mayor close school",
    ),
    "a quantifier": (
        "army//NN took/take/VBD two//CD of//IN towns/town/NNS",
        "2:nsubj 0:ROOT 2:dobj 3:prep 4:pobj",
        "2:nsubj 0:root 2:dobj 5:case 3:nmod",
        "2:nsubj 0:root 2:obj 5:case 3:nmod",
        "2:SBJ 0:ROOT 2:OBJ 3:NMOD 4:PMOD",
        "army take town",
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
    text, *trees, _ = (CASES | MARKED)[case]
    words = [word.split("/") for word in text.split()]
    arcs = [arc.split(":", 1) for arc in trees[SCHEMES.index(scheme)].split()]
    rows = [(form, lemma or form, tag, *arc) for (form, lemma, tag), arc in zip(words, arcs, strict=True)]
    if scheme != "ukwac":
        return write(folder / "tree.conllx", conllu(" ".join(f"{f}/{m}/_/{t}/{h}/{r}" for f, m, t, h, r in rows)))
    lines = [f"{f}\t{m}\t{t}\t{number}\t{h}\t{r}" for number, (f, m, t, h, r) in enumerate(rows, 1)]
    return write(folder / "tree", "\n".join(['<text id="a">', "<s>", *lines, "</text>", "</s>"]))


def extraction(path):
    return Extraction(
        next(read_parses(corpus_config(path), Findings())), "en", WordSettings(split_classes=False, spelling={})
    )


def spelled(table):
    return {" ".join(row[slot] or "-" for slot in ("subject", "verb", "object")) for row in table.to_pylist()}


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("case", CASES)
def test_every_scheme_gives_the_same_triples(tmp_path, case, scheme):
    found = triple_counts(extraction(tree_file(tmp_path, case, scheme)))
    assert spelled(found) == set(filter(None, CASES[case][-1].split("; ")))
    assert set(found["count"].to_pylist()) <= {1}


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(
    ("case", "kept"), [("indirect object", ("indirect", "", "student")), ("oblique", ("oblique", "on", "volunteer"))]
)
def test_other_arguments_are_kept_with_their_relation(tmp_path, case, kept, scheme):
    rows = argument_table(extraction(tree_file(tmp_path, case, scheme))).to_pylist()
    assert kept in [(row["relation"], row["preposition"], row["noun"]) for row in rows]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_three_views_of_a_passive(tmp_path, scheme):
    counts = count_tables(extraction(tree_file(tmp_path, "passive with agent", scheme)))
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
    assert lemma_table(extraction(tree_file(tmp_path, "particle", "ud2")))["word"].to_pylist() == [
        "soldier",
        "give_up",
        "fort",
    ]


def test_verbs_can_be_kept_apart_and_spellings_joined(tmp_path):
    text = conllu("state//NOUN/NN/2/nsubj states/state/VERB/VBZ/0/root Behaviour//NOUN/NN/2/obj")
    parses = next(read_parses(corpus_config(write(tmp_path / "a.conllu", text)), Findings()))
    words = WordSettings(split_classes=True, spelling={"behaviour": "behavior"})
    found = triple_counts(Extraction(parses, "en", words))
    assert spelled(found) == {"state state/v behavior"}


def test_no_label_means_two_things():
    meanings = {
        (label, role) for scheme in TABLES["labels"].values() for role, labels in scheme.items() for label in labels
    }
    assert len(meanings) == len({label for label, _ in meanings})


# As CASES, but they end in some columns of the last clause.
MARKED = {
    "negated": (
        "senate//NN did/do/VBD not//RB pass//VB bill//NN",
        "4:nsubj 4:aux 4:neg 0:ROOT 4:dobj",
        "4:nsubj 4:aux 4:neg 0:root 4:dobj",
        "4:nsubj 4:aux 4:advmod 0:root 4:obj",
        "2:SBJ 0:ROOT 2:ADV 2:VC 4:OBJ",
        {"subject": "senate", "object": "bill", "negated": True, "modal": "", "tense": "past"},
    ),
    "negated by its subject": (
        "no//DT senator//NN read//VBD bill//NN",
        "2:det 3:nsubj 0:ROOT 3:dobj",
        "2:neg 3:nsubj 0:root 3:dobj",
        "2:det 3:nsubj 0:root 3:obj",
        "2:NMOD 3:SBJ 0:ROOT 3:OBJ",
        {"subject": "senator", "object": "bill", "negated": True},
    ),
    "modal": (
        "senate//NN may//MD pass//VB bill//NN",
        "3:nsubj 3:aux 0:ROOT 3:dobj",
        "3:nsubj 3:aux 0:root 3:dobj",
        "3:nsubj 3:aux 0:root 3:obj",
        "2:SBJ 0:ROOT 2:VC 3:OBJ",
        {"subject": "senate", "negated": False, "modal": "may", "tense": "", "voice": "active"},
    ),
    "governed": (
        "senate//NN refused/refuse/VBD to//TO pass//VB bill//NN",
        "2:nsubj 0:ROOT 4:aux 2:xcomp 4:dobj",
        "2:nsubj 0:root 4:mark 2:xcomp 4:dobj",
        "2:nsubj 0:root 4:mark 2:xcomp 4:obj",
        "2:SBJ 0:ROOT 4:VMOD 2:OBJ 4:OBJ",
        {"subject": "senate", "verb": "pass", "object": "bill", "governor": "refuse"},
    ),
    "names": (
        "North//NNP Korea//NNP threatened/threaten/VBD South//NNP Korea//NNP",
        "2:compound 3:nsubj 0:ROOT 5:compound 3:dobj",
        "3:nsubj 1:name 0:root 5:compound 3:dobj",
        "3:nsubj 1:flat 0:root 3:obj 4:flat:name",
        "2:NMOD 3:SBJ 0:ROOT 5:NMOD 3:OBJ",
        {"subject": "north_korea", "object": "south_korea", "subject_kind": "name", "object_kind": "name"},
    ),
}


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("case", MARKED)
def test_every_scheme_marks_a_clause_alike(tmp_path, case, scheme):
    assert clauses_of(tree_file(tmp_path, case, scheme))[-1].items() >= MARKED[case][-1].items()


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(("names", "seen"), [("head", "korea threaten korea"), ("class", "<name> threaten <name>")])
def test_a_model_sees_a_name_by_its_head_or_its_class(tmp_path, scheme, names, seen):
    parses = next(read_parses(corpus_config(tree_file(tmp_path, "names", scheme)), Findings()))
    found = Extraction(parses, "en", WordSettings(split_classes=False, spelling={}, names=names))
    assert spelled(triple_counts(found)) == {seen}


def test_a_negated_clause_is_still_counted_for_the_models(tmp_path):
    assert spelled(triple_counts(extraction(tree_file(tmp_path, "negated", "ud2")))) == {"senate pass bill"}


def test_the_parse_and_triples_commands(tmp_path):
    files = write(tmp_path / "a.txt", "The dog chased the cat. They slept."), tree_file(tmp_path, "oblique", "ud2")
    assert (
        command("verbspace", "triples", *files).stdout == "subject\tverb\tobject\tcount\tnegated\n"
        "company\trely\t\t1\tfalse\ndog\tchase\tcat\t1\tfalse\nthey\tsleep\t\t1\tfalse\n"
    )
    command("verbspace", "parse", *files, "--out", tmp_path / "all.parquet")
    parses = read_table(tmp_path / "all.parquet").to_pydict()
    assert (parses["sentence"], parses["file"]) == ([0] * 6 + [1] * 3 + [2] * 4, [0] * 9 + [1] * 4)
    assert "already exists" in command("verbspace", "parse", *files, "--out", files[0], check=False).stderr


@needs_shared
@pytest.mark.parametrize(
    "name",
    ["en_ewt-ud-dev.conllu", "de_gsd-ud-dev.conllu", "ukwac_dep_parsed.gz", "wikiextractor-doc", "wikiextractor-json"],
)
def test_every_real_sample_gives_triples(name):
    assert sum(all(triple) for triple in triples_of(SHARED / "samples" / name)) > 200


@needs_shared
def test_the_rules_recall_the_enhanced_graph_of_ewt():
    treebank = SHARED / "samples/en_ewt-ud-dev.conllu"
    printed = command("enhanced_graph", treebank, cwd=PROJECT / "benchmarks").stdout
    recall, precision = map(float, re.search(r"recall (\S+), precision (\S+)", printed).groups())
    assert recall >= 0.96 and precision >= 0.94
