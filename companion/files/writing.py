"""Saving so that a file is always either wholly old or wholly new."""

import errno
import os
import time
from contextlib import suppress
from pathlib import Path

from companion.rules.errors import CompanionError


class SaveError(CompanionError):
    """Nothing was written, and what was there is as it was."""

    #: The message without its word that nothing was changed, for when other files were.
    cause = ""

    @classmethod
    def of(cls, path: Path, error: OSError) -> "SaveError":
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            cause = "the disk is full. Free some space"
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            cause = "it is open in Excel or another program, or it or its folder is read-only. Free it"
        elif error.errno in (errno.ENOENT, errno.ENOTDIR):
            cause = "its folder does not exist. Make the folder"
        elif error.errno in (errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ):
            cause = "its drive can't take that name. Choose a shorter or plainer one"
        else:
            cause = f"{error.strerror or error}. Put that right"
        return cls.because(f"Could not save {path}: {cause}, and try again.")

    @classmethod
    def because(cls, cause: str) -> "SaveError":
        error = cls(f"{cause} Nothing was changed.")
        error.cause = cause
        return error


def make_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError.of(path, error) from None
    return path


def save(path: Path, data: bytes) -> None:
    """Write beside the file, flush to the disk, and only then take its place."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:40]}.{os.getpid()}.tmp"
    try:
        exists = target.exists()
        if exists and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "read-only")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            with suppress(OSError):  # some drives have no modes
                draft.chmod(target.stat().st_mode)
        _replace(draft, target)
    except OSError as error:
        raise SaveError.of(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # makes the rename survive a power cut; Windows can't open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _replace(draft: Path, target: Path) -> None:
    # On Windows a virus scanner or another window may have the file open for seconds.
    for pause in (0.02, 0.1, 0.3, 0.6, 1, 1, 1, 1):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
