"""The error that bad input raises, and the wording its messages share."""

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
