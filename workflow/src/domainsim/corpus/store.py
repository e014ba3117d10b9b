"""The corpus file: a NumPy archive with a JSON header and no pickle. `docs/formats.md` describes it."""

import json
import zipfile
from typing import Any

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus, Document
from domainsim.corpus.trees import Trees
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import DomainsimError, damaged, input_error
from domainsim.files import StrPath, replacing

FORMAT = "domainsim-corpus"
VERSION = 1
#: What a header of format 1 may leave out, with the value that it then has.
_OPTIONAL_KEYS: dict[str, Any] = {"untagged": "", "tag_column": "", "labels_texts": False}


def save_corpus(corpus: Corpus, path: StrPath, **extra: Ints) -> None:
    """Write a corpus, and any further arrays that belong with it. Equal corpora give equal bytes."""
    corpus.require_order("a study")
    header = {
        "format": FORMAT,
        "version": VERSION,
        "name": corpus.name,
        "vocabulary": corpus.vocabulary.strings,
        "tagset": corpus.tagset.strings,
        "documents": corpus.documents,
        "notes": corpus.notes,
        **{key: getattr(corpus, key) for key in _OPTIONAL_KEYS},
        "labels": corpus.trees and corpus.trees.labels.strings,
    }
    arrays: dict[str, Any] = {
        "header": np.frombuffer(json.dumps(header).encode(), np.uint8),
        "words": corpus.words,
        "offsets": corpus.offsets,
        "document_ids": corpus.document_ids,
        **extra,
    }
    if corpus.tags is not None:
        arrays["tags"] = corpus.tags.astype(np.min_scalar_type(len(corpus.tagset)))
    if corpus.trees:
        arrays |= {"phrases": corpus.trees.nodes, "phrase_offsets": corpus.trees.offsets}
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, **arrays)


def load_corpus(path: StrPath) -> Corpus:
    return load_with_extra(path)[0]


def load_with_extra(path: StrPath) -> tuple[Corpus, dict[str, Ints]]:
    """The corpus, and the further arrays that were saved with it."""
    try:
        with np.load(path, allow_pickle=False) as archive:
            header = _OPTIONAL_KEYS | json.loads(archive["header"].tobytes())
            if header["version"] > VERSION:
                problem = f"has corpus format {header['version']}, and this release reads up to {VERSION}."
                raise input_error(path, f"{problem} Upgrade domainsim.")
            arrays = {name: archive[name] for name in archive.files if name != "header"}
        trees = None
        if "phrases" in arrays:
            trees = Trees(Vocabulary(header["labels"]), arrays.pop("phrases"), arrays.pop("phrase_offsets"))
        corpus = Corpus(
            name=header["name"],
            vocabulary=Vocabulary(header["vocabulary"]),
            tagset=Vocabulary(header["tagset"]),
            documents=tuple(Document(*document) for document in header["documents"]),
            words=arrays.pop("words"),
            tags=arrays.pop("tags").astype(np.int32) if "tags" in arrays else None,
            offsets=arrays.pop("offsets"),
            document_ids=arrays.pop("document_ids"),
            trees=trees,
            notes=tuple(header["notes"]),
            **{key: header[key] for key in _OPTIONAL_KEYS},
        )
    except DomainsimError:
        raise
    except (zipfile.BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise damaged(path, "is damaged or is no domainsim corpus file") from error
    return corpus, arrays
