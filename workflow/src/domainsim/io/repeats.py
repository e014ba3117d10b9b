"""Text that a folder holds twice."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

import numpy as np

from domainsim.errors import counted
from domainsim.io.builder import Builder
from domainsim.io.sources import Source

# Universal Dependencies keeps a treebank's sources and working copies in this folder.
_NOT_RELEASED = "/not-to-release/"
# As in en_ewt-ud-train.conllu
_TREEBANK = re.compile(r"-s?ud-[\w-]+\.conllu$")
# What its validator writes beside those files
_REPORTS = ("stats.xml", "eval.log")
#: A file repeats others if this share of its tokens is in sentences that they have.
_REPEATING = 0.9
#: Repeats matter from this share of the corpus on. Real corpora hold the odd form letter twice.
_NOTICEABLE = 0.02
_MIN_SENTENCES = 2


def released_files(sources: list[Source], out: Builder) -> list[Source]:
    """Of a treebank's repository, the files that its release has."""
    released = [source for source in sources if _NOT_RELEASED not in f"/{source.name}"]
    if not released:
        return sources
    treebanks = {PurePosixPath(source.name).parent for source in released if _TREEBANK.search(source.name)}
    reports = {str(folder / name) for folder in treebanks for name in _REPORTS}
    for source in sources:
        if _NOT_RELEASED in f"/{source.name}":
            out.skip("file", "under not-to-release/", str(source))
        elif source.name in reports:
            out.skip("file", "of a treebank's statistics", str(source))
    return [source for source in released if source.name not in reports]


def repeated_text(out: Builder, file_per_document: Sequence[str]) -> str | None:
    """A warning if files repeat earlier ones: as copies, in another format, or as the parts of a whole."""
    names, numbers = np.unique(file_per_document, return_inverse=True)
    if len(names) < 2:
        return None
    files = numbers[np.frombuffer(out.document_ids, np.int32)]
    lengths = np.frombuffer(out.lengths, np.int32)
    hashes = np.frombuffer(out.hashes, np.int64)
    _, firsts, groups = np.unique(hashes, return_index=True, return_inverse=True)
    first_files = files[firsts][groups]
    is_repeat = first_files != files

    n_tokens = np.bincount(files, lengths)
    n_repeated = np.bincount(files, lengths * is_repeat)
    repeating = np.flatnonzero((n_repeated >= _REPEATING * n_tokens) & (np.bincount(files) >= _MIN_SENTENCES))
    total = int(n_repeated[repeating].sum())
    if total < _NOTICEABLE * n_tokens.sum():
        return None
    copy = repeating[n_repeated[repeating].argmax()]
    original = np.bincount(first_files[is_repeat & (files == copy)]).argmax()
    return (
        f"holds the same text twice: {counted(total, 'token')} in {counted(len(repeating), 'file')} repeat "
        f"other files, as {names[copy]} repeats {names[original]}. They count twice, and can end up in both "
        "training and test text. Remove one of the two, or give a folder that has only one."
    )
