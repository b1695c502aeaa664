"""What copying text out of web pages and PDFs leaves in it, and would mislead the parser."""

import html
import re
import unicodedata

ENTITY = re.compile(r"&(?:amp;)*(?:[a-zA-Z]\w{1,30}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*+\s*/?>"""
BLOCK_TAG = re.compile(rf"</?(?:br|p|div|li|ul|ol|h[1-6]|t[rdh]|table|blockquote|hr|img){ATTRIBUTES}", re.IGNORECASE)
INLINE_TAG = re.compile(rf"</?(?:a|b|i|u|em|strong|span|font|small|su[bp]|cite|ref){ATTRIBUTES}", re.IGNORECASE)
URL = re.compile(r"""(?:(?:https?|ftp)://|\bwww\.)[^\s<>"]*[^\s<>".,;:!?)]""")
CITATION = re.compile(
    r" ?\[(?:(?:note |nb )?\d{1,3}(?:[,–-] ?\d{1,3})*|[a-z]|edit|(?:citation|clarification) needed|wh\w+\?)\](?![a-z])"
)
EMPHASIS = re.compile(r"(?<![\w*])(?:_|\*\*)(?=[^\W_])|(?<=[^\W_]|[.,!?])(?:_|\*\*)(?![\w*])")
# The tokeniser would leave "me!--keep" as one word.
DASH = re.compile(r"(?<!-)---?(?!-)")
EMOJI = re.compile("[\U0001f000-\U0001faff☀-♬♰-➿⭐][\ufe0f\u200d]*")
LIGATURE = re.compile("[ﬀ-ﬆ]")


def _unescaped(entity: re.Match[str]) -> str:
    return html.unescape(entity[0].replace("amp;", "", entity[0].count("amp;") - entity[0].endswith("amp;")))


def without_debris(line: str) -> str:
    """Each pattern waits on a quick test, since few lines have any."""
    if "&" in line:
        line = ENTITY.sub(_unescaped, line)
    if "<" in line:
        line = INLINE_TAG.sub("", BLOCK_TAG.sub(" ", line))
    if "://" in line or "www." in line:
        line = URL.sub("", line)
    if "[" in line:
        line = CITATION.sub("", line)
    if "--" in line:
        line = DASH.sub(" -- ", line)
    if "_" in line or "**" in line:
        line = EMPHASIS.sub("", line)
    if not line.isascii():
        line = LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), EMOJI.sub(" ", line))
        if line.rstrip().endswith("\xad"):
            line = line.rstrip()[:-1] + "-"
    return line
