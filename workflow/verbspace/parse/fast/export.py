"""Copy what the fast parser needs out of an installed spaCy model, after checking its architecture.

This runs once for each model. Later jobs read the copy, and so never pay for importing spaCy.
"""

from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.symbols import IDS, NORM, ORTH
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from verbspace.io.arrays import write_arrays

PIPELINE = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer"]
ARCHITECTURE: dict[str, dict[str, object]] = {
    "tok2vec.model.embed": {
        "@architectures": "spacy.MultiHashEmbed.v2",
        "attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"],
        "include_static_vectors": False,
    },
    "tok2vec.model.encode": {
        "@architectures": "spacy.MaxoutWindowEncoder.v2",
        "width": 96,
        "depth": 4,
        "window_size": 1,
        "maxout_pieces": 3,
    },
    "tagger.model": {"@architectures": "spacy.Tagger.v2"},
    "tagger.model.tok2vec": {"@architectures": "spacy.Tok2VecListener.v1"},
    "parser": {"factory": "parser", "learn_tokens": False},
    "parser.model": {
        "@architectures": "spacy.TransitionBasedParser.v2",
        "extra_state_tokens": False,
        "hidden_width": 64,
        "maxout_pieces": 2,
        "use_upper": True,
    },
    "parser.model.tok2vec": {"@architectures": "spacy.Tok2VecListener.v1"},
    "lemmatizer": {"mode": "rule", "overwrite": False},
}


def differences(nlp: Any) -> list[str]:
    """Each way in which a pipeline departs from the one that the kernels compute."""
    if nlp.lang != "en" or nlp.pipe_names != PIPELINE:
        return [f"the pipeline is {nlp.lang} {nlp.pipe_names}"]
    components = nlp.config.interpolate()["components"]
    found = [
        f"{section}.{key} is not {value}"
        for section, wanted in ARCHITECTURE.items()
        for key, value in wanted.items()
        if spacy.util.dot_to_object(components, section).get(key) != value
    ]
    parser = nlp.get_pipe("parser")
    if parser.moves.n_moves > 112 or len(nlp.get_pipe("tagger").labels) > 64 or parser.model.attrs["unseen_classes"]:
        found.append("the tags or moves differ")
    if nlp.tokenizer.token_match is not None:
        found.append("the tokenizer has a token_match")
    for rule in nlp.get_pipe("attribute_ruler").patterns:
        for pattern in rule["patterns"]:
            tests = {name for token in pattern for name in token}
            on_whitespace = pattern[0].get("IS_SPACE") is True
            known = tests <= {"TAG", "DEP", "LOWER", "IS_SPACE"} and set(rule["attrs"]) <= {"POS", "MORPH", "LEMMA"}
            if len(pattern) > 2 or not (known or on_whitespace):
                found.append(f"the attribute rule {pattern} is unknown")
    return found


def _layers(model: Any, name: str) -> list[Any]:
    return [node for node in model.walk(order="dfs_pre") if node.name == name]


def _weights(nlp: Any) -> dict[str, np.ndarray]:
    tok2vec, parser = nlp.get_pipe("tok2vec").model, nlp.get_pipe("parser").model
    layers = {
        "tagger": _layers(nlp.get_pipe("tagger").model, "softmax")[0],
        "reduce": _layers(parser.get_ref("tok2vec"), "linear")[0],
        "lower": parser.get_ref("lower"),
        "upper": parser.get_ref("upper"),
    }
    for kind in ("hashembed", "maxout", "layernorm"):
        layers |= {f"{kind}{number}": node for number, node in enumerate(_layers(tok2vec, kind))}
    weights = {f"{name}.{key}": node.get_param(key) for name, node in layers.items() for key in node.param_names}
    return weights | {"seeds": np.array([node.attrs["seed"] for node in _layers(tok2vec, "hashembed")])}


def _tokenizer(nlp: Any) -> dict[str, Any]:
    tokenizer = nlp.tokenizer
    searches = {
        name: getattr(tokenizer, name) for name in ("prefix_search", "suffix_search", "infix_finditer", "url_match")
    }
    by_affixes = Tokenizer(nlp.vocab, **searches)
    specials = {text: pieces for text, pieces in tokenizer.rules.items() if not text.isspace()}
    return {
        "patterns": {name: search.__self__.pattern for name, search in searches.items()},
        "specials": {text: [[p[ORTH], p.get(NORM, "")] for p in pieces] for text, pieces in specials.items()},
        "split_specials": [
            [token.text for token in by_affixes(text)]
            for text in specials
            if tokenizer.find_prefix(text) or tokenizer.find_infix(text) or tokenizer.find_suffix(text)
        ],
    }


def _attributes(nlp: Any) -> dict[str, Any]:
    lemmatizer = nlp.get_pipe("lemmatizer")
    rules = [
        {"tokens": pattern, "index": rule["index"] % len(pattern), "sets": rule["attrs"]}
        for rule in nlp.get_pipe("attribute_ruler").patterns
        for pattern in rule["patterns"]
        if pattern[0].get("IS_SPACE") is not True
    ]
    classes, morphs = (sorted({rule["sets"].get(name, "") for rule in rules} | {""}) for name in ("POS", "MORPH"))
    tables = {name: lemmatizer.lookups.get_table(f"lemma_{name}") for name in ("index", "exc", "rules")}
    return {
        "rules": rules,
        "classes": classes,
        "morphs": morphs,
        "is_base_form": [
            [lemmatizer.is_base_form(Doc(nlp.vocab, ["x"], pos=[pos], morphs=[morph])[0]) for morph in morphs]
            for pos in classes
        ],
        "lemmas": {
            pos: {name: table.get(pos.lower()) or {} for name, table in tables.items()}
            for pos in classes
            if any(table.get(pos.lower()) for table in tables.values())
        },
    }


def export(model: str, path: Path) -> None:
    nlp = spacy.load(model, exclude=["ner", "senter"])
    if found := differences(nlp):
        write_arrays(path, {}, differences=found)
        return
    moves = nlp.get_pipe("parser").moves
    write_arrays(
        path,
        _weights(nlp),
        differences=[],
        tokenizer=_tokenizer(nlp),
        symbols=dict(IDS),
        base_norms=BASE_NORMS,
        norms=list(nlp.vocab.lookups.get_table("lexeme_norm", {}).items()),
        tags=nlp.get_pipe("tagger").labels,
        moves=[moves.get_class_name(number) for number in range(moves.n_moves)],
        attributes=_attributes(nlp),
    )
