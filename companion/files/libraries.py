"""Loading a library that reads a kind of file, so that its failure is never blamed on the file."""

from importlib import import_module
from types import ModuleType

from companion.rules.errors import CompanionError

_BLOCKED = (
    "Windows may have blocked it: Smart App Control refuses programs that are not signed, however often they are "
    "installed. It is switched off in Windows Security, under App & browser control."
)


class LibraryError(CompanionError):
    """A part of the installation does not work on this computer."""


def load(library: str) -> ModuleType:
    try:
        return import_module(library)
    except Exception as error:  # numpy raises RuntimeError on a processor that is too old for it
        cause = " ".join(str(error).split())[:300]
        raise LibraryError(
            f"The library {library} could not be loaded ({type(error).__name__}: {cause}). "
            f"Nothing is wrong with your file. {_BLOCKED if _may_be_blocked(error) else 'Install the companion again.'}"
        ) from None


def _may_be_blocked(error: Exception) -> bool:
    """Windows gives its reason in the user's language, after these words of Python's."""
    return any(words in str(error) for words in ("DLL load failed", "WinError 4551"))
