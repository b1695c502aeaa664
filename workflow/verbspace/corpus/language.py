"""Refuse text that is plainly not in the configured language: the parser would make nonsense of it, in silence."""

import re

from verbspace.io.errors import InputError

SAMPLE_CHARACTERS = 20_000
# Shorter files are judged together, since the detector errs on a few words.
MIN_CHARACTERS_ALONE = 1000
MIN_PERCENT_OURS = 10
MIN_PERCENT_OTHER = 60

NOT_LETTERS = re.compile(r"[\x00-&(-@\x7f-\x9f\ufdd0-\ufdef\ufffe\uffff\U0001f000-\U0010ffff]+")
DETECTOR_CODES = {"he": "iw", "jv": "jw", "nb": "no"}
# The detector takes these for one another.
CLOSE_LANGUAGES = [{"no", "nn", "da"}, {"hr", "bs", "sr"}, {"id", "ms"}, {"gl", "pt"}, {"en", "sco"}]


def _foreign_language(text: str, language: str) -> str | None:
    """Its name and code, if the text is mostly in another one."""
    import pycld2

    ours = language.partition("-")[0]
    ours = DETECTOR_CODES.get(ours, ours)
    if ours not in {code for name, code in pycld2.LANGUAGES if name in pycld2.DETECTED_LANGUAGES}:
        return None
    accepted = next((group for group in CLOSE_LANGUAGES if ours in group), {ours})
    is_reliable, _, guesses = pycld2.detect(NOT_LETTERS.sub(" ", text), isPlainText=True, hintLanguage=ours)
    percent_ours = sum(percent for _, code, percent, _ in guesses if code.partition("-")[0] in accepted)
    name, code, percent, _ = guesses[0]
    if is_reliable and percent >= MIN_PERCENT_OTHER and percent_ours < MIN_PERCENT_OURS:
        return f"{name.title()} ({code})"
    return None


class Sample:
    """The start of a file, or of several short ones. It is judged once it is full, or by `check`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.texts: list[str] = []
        self.characters = 0
        self.place = ""

    def add(self, text: str, place: str) -> None:
        if not self.is_full:
            self.place = self.place or place
            self.texts.append(text)
            self.characters += len(text)
            if self.is_full:
                self.check()

    @property
    def is_full(self) -> bool:
        return self.characters >= SAMPLE_CHARACTERS

    def check(self) -> None:
        if self.texts and (found := _foreign_language(" ".join(self.texts), self.language)):
            raise InputError(
                f"{self.place}: this is {found}, but `language` is {self.language}. Set `language` (--language), "
                "or leave the file out. To parse it as it is, set `check_language: false` (--no-language-check)."
            )
        self.texts = []

    def end_file(self, short_files: Sample) -> None:
        if self.characters >= MIN_CHARACTERS_ALONE:
            self.check()
        else:
            short_files.add(" ".join(self.texts), self.place)
