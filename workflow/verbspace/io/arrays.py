"""npz artifacts, laid out so that they can be memory-mapped."""

import math
import mmap
import struct
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZipFile, ZipInfo

import numpy as np

from verbspace.io.files import STAMP, decode_notes, encode_notes, replacing

type Arrays = dict[str, np.ndarray]

ALIGNMENT = 64

# Sizes in bytes of the parts of a zip member's header, and the number of the field that pads it.
FIXED_HEADER = 30
ZIP64_FIELD = 20
FIELD_HEADER = 4
PADDING_FIELD = 0xD935


class Blocks(NamedTuple):
    """A long array of one dimension, to be written a part at a time."""

    kind: np.dtype
    size: int
    parts: Iterable[np.ndarray]


def _write_member(stream: IO[bytes], array: np.ndarray | Blocks) -> None:
    if isinstance(array, Blocks):
        header = {"descr": np.lib.format.dtype_to_descr(array.kind), "fortran_order": False, "shape": (array.size,)}
        np.lib.format.write_array_header_1_0(stream, header)
        for part in array.parts:
            stream.write(part.tobytes())
    else:
        np.lib.format.write_array(stream, np.asarray(array, order="C"), version=(1, 0), allow_pickle=False)


def write_arrays(path: Path, arrays: Mapping[str, np.ndarray | Blocks], **notes: Any) -> None:
    """As `np.savez`, but with each member padded to start on a 64-byte boundary."""
    stamped = {STAMP: np.frombuffer(encode_notes(notes), np.uint8), **arrays}
    with replacing(path) as scratch, scratch.open("wb") as file, ZipFile(file, "w") as archive:
        for name, array in stamped.items():
            member = ZipInfo(f"{name}.npy")
            header_end = file.tell() + FIXED_HEADER + len(member.filename) + ZIP64_FIELD + FIELD_HEADER
            padding = -header_end % ALIGNMENT
            member.extra = struct.pack("<HH", PADDING_FIELD, padding) + bytes(padding)
            with archive.open(member, "w", force_zip64=True) as stream:
                _write_member(stream, array)


def _mapped(content: mmap.mmap, member: ZipInfo) -> np.ndarray:
    # The fixed header ends with the lengths of the two fields that follow it.
    header_end = member.header_offset + FIXED_HEADER
    name_length, extra_length = struct.unpack_from("<HH", content, header_end - 4)
    content.seek(header_end + name_length + extra_length + np.lib.format.MAGIC_LEN)
    shape, _, kind = np.lib.format.read_array_header_1_0(content)
    return np.frombuffer(content, kind, math.prod(shape), content.tell()).reshape(shape)


def read_arrays_and_notes(path: Path, reads_ahead: bool = True) -> tuple[Arrays, dict[str, Any]]:
    """The arrays are mapped and read-only, so a query reads just the rows that it needs.

    With each row that it fetches from disk, the system `reads_ahead` by a hundred kilobytes or more.
    """
    with path.open("rb") as file:
        members = ZipFile(file).infolist()
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    if not reads_ahead:
        content.madvise(mmap.MADV_RANDOM)
    arrays = {member.filename.removesuffix(".npy"): _mapped(content, member) for member in members}
    notes = decode_notes(path, arrays.pop(STAMP).tobytes())
    return arrays, notes


def read_arrays(path: Path, reads_ahead: bool = True) -> Arrays:
    arrays, _ = read_arrays_and_notes(path, reads_ahead)
    return arrays
