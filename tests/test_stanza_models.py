"""Which parser and which of Stanza's models a run takes. None of this needs Stanza."""

import json

import pytest

from helpers import settings_of, write
from verbspace import InputError
from verbspace.parse.base import make_parser
from verbspace.parse.stanza_models import Catalogue, with_files
from verbspace.vectors.stream import stop_words


def package(model, **changes):
    return dict.fromkeys(("tokenize", "pos", "lemma", "depparse", "ner"), model) | changes


RESOURCES = {
    "de": {"packages": {"default": package("slow", mwt="gsd"), "default_fast": package("fast", mwt="gsd")}},
    "vi": {"packages": {"default_fast": package("vtb", lemma="identity")}},
    "cop": {"packages": {"default": package("scriptorium")}},
    "my": {"packages": {"default": {"tokenize": "alt"}}},
    "zh": {"alias": "zh-hans"},
    "zh-hans": {"packages": {"default": package("gsdsimp")}},
}


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "resources.json", json.dumps(RESOURCES))
    return tmp_path


def fill(folder, language, name):
    for step, model in RESOURCES[language]["packages"][name].items():
        write(folder / language / step / f"{model}.pt", "weights")


def test_the_folder_that_stanza_fills_by_default_is_taken_unless_it_has_the_fast_models(folder):
    with pytest.raises(InputError, match=r"de/tokenize/slow\.pt is missing"):
        Catalogue(folder, "de").at_hand("auto")
    fill(folder, "de", "default")
    assert list(Catalogue(folder, "de").at_hand("auto").values()) == ["slow", "gsd", "slow", "slow", "slow"]
    fill(folder, "de", "default_fast")
    assert Catalogue(folder, "de").at_hand("auto")["depparse"] == "fast"
    assert Catalogue(folder, "de").at_hand("default")["depparse"] == "slow"


def test_a_language_with_no_lemmatiser_downloads_none(folder):
    (chosen,) = Catalogue(folder, "vi").choices("auto")
    assert chosen["lemma"] == "identity" and list(with_files(chosen)) == ["tokenize", "pos", "depparse"]


def test_a_language_with_no_fast_package_gets_the_default(folder):
    assert Catalogue(folder, "cop").choices("auto")[0]["depparse"] == "scriptorium"


@pytest.mark.parametrize(
    ("language", "name", "cause"),
    [("cop", "default_fast", "It has: default"), ("my", "auto", "It has: none"), ("xx", "auto", "language `xx`")],
)
def test_what_stanza_lacks_is_named(folder, language, name, cause):
    with pytest.raises(InputError, match=cause):
        Catalogue(folder, language).choices(name)


@pytest.mark.parametrize("language", ["zh", "zh-hans"])
def test_chinese_has_either_name_with_either_parser(folder, language):
    fill(folder, "zh-hans", "default")
    settings = settings_of({"language": language, "parser": {"folder": str(folder)}})
    assert folder / "zh-hans/depparse/gsdsimp.pt" in make_parser(settings.parser, language).identity().files
    assert settings_of({"language": language, "parser": {"backend": "spacy"}}).parser.model == "zh_core_web_sm"
    assert "的" in stop_words(language)


@pytest.mark.parametrize(
    ("language", "parser", "backend"),
    [
        ("de", {"model": "default"}, "stanza"),
        ("de", {"model": "gsd", "folder": "/models"}, "stanza"),
        ("de", {"model": "de_core_news_sm", "folder": "/models"}, "spacy"),
        ("en", {"model": "default_accurate"}, "stanza"),
        ("en", {"folder": "models"}, "stanza"),
        ("de", {"model": "de_core_news_md"}, "spacy"),
    ],
)
def test_a_models_name_or_a_folder_chooses_the_parser(language, parser, backend):
    assert settings_of({"language": language, "parser": parser}).parser.backend == backend


def test_a_gpu_that_would_not_be_used_is_refused():
    with pytest.raises(InputError, match=r"`parser\.gpu` is for Stanza"):
        settings_of({"parser": {"gpu": True}})
