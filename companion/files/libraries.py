"""Loading a library that reads a kind of file, so that its failure is never blamed on the file."""

from importlib import import_module
from types import ModuleType

from companion.rules.errors import CompanionError


class LibraryError(CompanionError):
    """A part of the installation does not work on this computer."""


def load(library: str) -> ModuleType:
    try:
        return import_module(library)
    except Exception as error:  # numpy raises RuntimeError on a processor that is too old for it
        cause = " ".join(str(error).split())[:300]
        raise LibraryError(
            f"The library {library} could not be loaded ({type(error).__name__}: {cause}). "
            "Nothing is wrong with your file. Install the companion again."
        ) from None
