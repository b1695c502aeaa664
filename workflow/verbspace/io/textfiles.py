"""Users' files as text: decompressed, decoded, and read in blocks with their line numbers."""

import bz2
import codecs
import gzip
import io
import lzma
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from verbspace.io.errors import InputError, first_few

# Its number and its text.
type Line = tuple[int, str]


@contextmanager
def _open_zipped(path: Path, _: str) -> Iterator[Any]:
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.endswith("/") and not name.startswith("__MACOSX")]
            if len(names) != 1:
                raise InputError(f"{path}: one file is wanted, and it holds {first_few(names) or 'none'}. Unpack it.")
            with archive.open(names[0]) as file:
                yield file
    except zipfile.BadZipFile as error:
        raise EOFError(error) from error


@contextmanager
def _open_zstd(path: Path, mode: Any) -> Iterator[Any]:
    # Large dumps are packed with the longest window, which a reader has to allow.
    try:
        with zstd.open(path, mode, options={zstd.DecompressionParameter.window_log_max: 31}) as file:
            yield file
    except zstd.ZstdError as error:
        raise EOFError(error) from error


OPENERS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".tgz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": _open_zstd,
    ".zip": _open_zipped,
}
BLOCK_BYTES = 1 << 20
MAX_RECORD = 1 << 27

# Curly apostrophes become straight. Byte order marks, soft hyphens and zero-width spaces go.
RESPELLED = {"’": "'", "‘": "'", "ʼ": "'", "\ufeff": "", "\xad": "", "\u200b": "", "\x1a": ""}


def canonical(text: str) -> str:
    """One spelling for characters that can be typed in several ways."""
    for old, new in RESPELLED.items():
        text = text.replace(old, new)
    return unicodedata.normalize("NFC", text)


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() in OPENERS


def inner_suffix(path: Path) -> str:
    """The extension under any compression's."""
    inner = path.with_suffix("") if is_compressed(path) else path
    return inner.suffix.lower()


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    try:
        with OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
            yield file
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise InputError(f"{path}: the compressed file is truncated or damaged ({error})") from error
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror or error})") from error


def decoded(path: Path, encoding: str) -> Iterator[str]:
    try:
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    except LookupError as error:
        raise InputError(f"{path}: the `encoding` setting {encoding!r} is not a known encoding") from error
    line = 1
    has_more = True
    advice = "Set `encoding` (--encoding) to the file's own, such as cp1252 or utf-16."
    with open_bytes(path) as file:
        while has_more:
            data = file.read(BLOCK_BYTES)
            has_more = bool(data)
            try:
                text = decoder.decode(data, final=not has_more)
            except UnicodeError as error:
                if isinstance(error, UnicodeDecodeError):
                    line += error.object[: error.start].count(b"\n")
                raise InputError(f"{path}, line {line}: bytes that are not {encoding}. {advice}") from error
            if "\0" in text:
                line += text.count("\n", 0, text.index("\0"))
                raise InputError(f"{path}, line {line}: zero bytes, so this is not {encoding} text. {advice}")
            line += text.count("\n")
            yield text


def read_blocks(path: Path, encoding: str, cut_lines: bool = False) -> Iterator[tuple[int, str]]:
    """Yield about a megabyte of whole lines at a time, with the first one's number and no last newline.

    With `cut_lines`, a longer line comes in several blocks, cut after a full stop or else at a space.
    """
    line = 1
    held = ""
    for text in decoded(path, encoding):
        held += text
        if "\n" in text:
            block, _, held = held.rpartition("\n")
            yield line, block.removeprefix("\ufeff")
            line += block.count("\n") + 1
        elif cut_lines and len(held) > BLOCK_BYTES:
            half = len(held) // 2
            cut = held.rfind(". ", half) + 1 or held.rfind(" ", half) + 1 or len(held)
            yield line, held[:cut]
            held = held[cut:]
        elif len(held) > MAX_RECORD:
            raise InputError(f"{path}, line {line}: longer than the limit of {MAX_RECORD:,} characters")
    if held:
        yield line, held.removeprefix("\ufeff")


def read_lines(path: Path, encoding: str, cut_lines: bool = False) -> Iterator[Line]:
    for first, block in read_blocks(path, encoding, cut_lines):
        yield from enumerate(block.split("\n"), first)
