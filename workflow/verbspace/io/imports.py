"""Load a step, a model or a parser by its import path: `package.module:Name`, or `/folder/file.py:Name`."""

import importlib
import importlib.util
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from verbspace.io.digests import file_digest, value_digest
from verbspace.io.errors import InputError, unknown

_digests_when_loaded: dict[str, Mapping[str, str]] = {}


def installed_folder(package: str) -> Path | None:
    """Found without importing the package, which for some takes seconds."""
    spec = importlib.util.find_spec(package) if package.isidentifier() else None
    return Path(spec.origin).parent if spec and spec.origin else None


def gensim_folder(needed_for: str) -> Path:
    folder = installed_folder("gensim")
    if folder is None:
        raise InputError(f"{needed_for} needs gensim, which pip cannot install: `conda install -c conda-forge gensim`")
    return folder


def is_built_in(import_path: str) -> bool:
    return import_path.startswith("verbspace.")


def root_and_module(file: Path) -> tuple[Path, str]:
    """The folder that a file's imports start from, and the file's module name from there."""
    root = file.parent
    while (root / "__init__.py").is_file():
        root = root.parent
    parts = file.relative_to(root).with_suffix("").parts
    return root, ".".join(parts).removesuffix(".__init__")


@contextmanager
def _without_bytecode() -> Iterator[None]:
    """Bytecode would litter the user's folder, and Python trusts it for any edit that keeps size and second."""
    before = sys.dont_write_bytecode
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        sys.dont_write_bytecode = before


def _import_file(file: Path) -> ModuleType:
    if not file.is_file():
        raise InputError(f"{file} does not exist")
    root, module_name = root_and_module(file)
    if str(root) not in sys.path:
        sys.path.append(str(root))
    if root != file.parent:
        module = importlib.import_module(module_name)
        if Path(str(module.__file__)).resolve() != file.resolve():
            raise InputError(f"{file} cannot be imported, because {module_name} already stands for {module.__file__}")
        return module
    # A name of its own, so that it clashes neither with a library nor with another folder's `model.py`.
    own_name = f"_verbspace_plugin_{value_digest([file, file_digest(file)])}"
    if own_name not in sys.modules:
        spec = importlib.util.spec_from_file_location(own_name, file)
        assert spec is not None and spec.loader is not None
        sys.modules[own_name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[own_name])
        except BaseException:
            del sys.modules[own_name]
            raise
    return sys.modules[own_name]


def forget_if_edited(import_path: str, file_digests: Mapping[str, str]) -> None:
    """Python imports a file once, so a notebook would go on with a user's old code after a rerun."""
    if _digests_when_loaded.setdefault(import_path, file_digests) != file_digests:
        _digests_when_loaded[import_path] = file_digests
        for name, module in list(sys.modules.items()):
            if getattr(module, "__dict__", {}).get("__file__") in file_digests:
                del sys.modules[name]


def describe_failure(error: Exception) -> str:
    """The error, with the last line of a user's own code that it passed through."""
    description = f"{type(error).__name__}: {error}"
    ours = (str(Path(__file__).parent.parent), sys.prefix, sys.base_prefix, "<")
    theirs = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]
    theirs = [frame for frame in theirs if frame.filename.endswith(".py") and Path(frame.filename).is_absolute()]
    return f"{theirs[-1].filename}, line {theirs[-1].lineno}: {description}" if theirs else description


def import_module(location: str) -> ModuleType:
    """`location` is an import path without its `:Name`."""
    if is_built_in(location):
        return importlib.import_module(location)
    try:
        with _without_bytecode():
            return _import_file(Path(location)) if location.endswith(".py") else importlib.import_module(location)
    except InputError:
        raise
    except Exception as error:  # A user's code can raise anything.
        raise InputError(f"{location} cannot be imported: {describe_failure(error)}") from error


def load_object(import_path: str) -> Any:
    location, _, name = import_path.rpartition(":")
    module = import_module(location)
    if not hasattr(module, name):
        public = [each for each, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
        raise unknown(f"name in {location}:", name, public)
    return getattr(module, name)


def load_subclass[T](import_path: str, base: type[T]) -> type[T]:
    loaded = load_object(import_path)
    if not (isinstance(loaded, type) and issubclass(loaded, base)):
        raise InputError(f"{import_path} is not a subclass of {base.__module__}.{base.__name__}")
    return loaded


class _Hider:
    def __init__(self, hidden: str) -> None:
        self.hidden = hidden

    def find_spec(self, name: str, *_: object) -> None:
        if name == self.hidden:
            raise ModuleNotFoundError(f"{name} is hidden from this process", name=name)


def hide_library(name: str) -> None:
    """From now on it seems not to be installed."""
    sys.meta_path.insert(0, _Hider(name))
