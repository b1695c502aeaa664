"""The artifacts that a model can declare, each as a class attribute: `vectors = inputs.word_vectors()`."""

from collections.abc import Callable
from typing import Any, Self, overload

from verbspace.data.matrices import Transitive, VerbNounTables
from verbspace.data.space import WordVectors
from verbspace.io.arrays import Arrays, read_arrays
from verbspace.prototypes.spaces import Prototypes

WORD_VECTORS = "vectors/{vectors}.npz"


class Input[T]:
    """Files of a run, which the workflow makes before the model runs, and `read` loads on first use.

    A path starts from the run's folder, and may hold {vectors}, {model} and {settings.KEY}.
    """

    def __init__(self, read: Callable[..., T], *paths: str) -> None:
        self.read = read
        self.paths = paths

    def __set_name__(self, _: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, model: None, _: type) -> Self: ...

    @overload
    def __get__(self, model: object, _: type) -> T: ...

    def __get__(self, model: Any, _: type) -> Self | T:
        if model is None:
            return self
        value = self.read(*(model.files[path] for path in self.paths))
        # From now on, the instance's own attribute answers.
        setattr(model, self.name, value)
        return value


def word_vectors() -> Input[WordVectors]:
    """The set that the table's row names."""
    return Input(WordVectors.read, WORD_VECTORS)


def pair_counts(view: str = "logical") -> Input[VerbNounTables]:
    return Input(VerbNounTables.read, f"counts/{view}.npz")


def ppmi() -> Input[VerbNounTables]:
    return Input(VerbNounTables.read, "counts/ppmi.npz")


def transitive_triples() -> Input[Transitive]:
    return Input(Transitive.read, "counts/transitive.npz")


def prototypes() -> Input[Prototypes]:
    return Input(Prototypes.read, "prototypes/{vectors}.npz", "counts/{settings.prototypes.view}.npz", WORD_VECTORS)


def phrase_contexts() -> Input[Arrays]:
    return Input(read_arrays, "contexts/{vectors}.npz")
