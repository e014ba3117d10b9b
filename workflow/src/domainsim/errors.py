"""The error that bad input raises, and the wording its messages share."""

import errno
import os
from collections.abc import Iterable
from difflib import get_close_matches
from os import PathLike


class DomainsimError(ValueError):
    """Bad input or settings. The message gives the place, the cause and the remedy.

    >>> import domainsim as ds
    >>> try:
    ...     ds.make_tagger("mtb")
    ... except ds.DomainsimError as error:
    ...     print(error)
    unknown tagger 'mtb'. Did you mean 'mbt'?
    """


def input_error(file: str | PathLike[str], problem: str, line: int | None = None) -> DomainsimError:
    """An error about a file, or about one line of it."""
    return DomainsimError(f"{file}{f', line {line}' if line else ''}: {problem}")


def damaged(file: str | PathLike[str], problem: str = "is damaged") -> DomainsimError:
    """An error about a file that the workflow wrote."""
    return input_error(file, f"{problem}. Delete it, and run the command that made it again.")


def unknown_name(kind: str, name: str, valid: Iterable[str]) -> str:
    """The message for a misspelt name: the nearest valid one, or else all of them."""
    names = sorted(valid)
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    remedy = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(names)}."
    return f"unknown {kind} {name!r}. {remedy}"


def counted(number: int, noun: str) -> str:
    """'1 sentence', '3,032 sentences'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def explain_os_error(error: OSError) -> str:
    """As other messages are: the file, the cause and, where it is known, the remedy."""
    if not error.errno:
        return str(error)
    remedies = {
        errno.ENOSPC: "Free some space, and run the same command again.",
        errno.EDQUOT: "Free some space, and run the same command again.",
        errno.EACCES: "Check its permissions, or use another folder.",
        errno.EROFS: "Use a folder that can be written.",
    }
    place = f"{error.filename}: " if error.filename else ""
    return f"{place}{os.strerror(error.errno)}. {remedies.get(error.errno, '')}".rstrip()
