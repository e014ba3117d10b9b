"""Group a corpus's sentences by a field of the table that they were read from."""

from domainsim.corpus.corpus import Corpus
from domainsim.errors import input_error
from domainsim.io.rows.batches import string_array
from domainsim.io.shards import shard_of_rows
from domainsim.io.verbatim import Verbatim
from domainsim.methods.selection.choosing import Groups, groups_of
from domainsim.methods.selection.passes import read_column


def groups_in_corpus(corpus: Corpus, verbatim: Verbatim | None, name: str, option: str) -> Groups:
    """Return each sentence's group. Any corpus has a `domain`. `option` is the one that named the field."""
    if name == "domain":
        domains = string_array(document.domain for document in corpus.documents)
        return groups_of([domains.take(corpus.document_ids)])
    if not verbatim or len(verbatim.row_ids) != corpus.n_sentences:
        raise input_error(corpus.name, f"has no field {name!r}, as it is no table of texts. Name `domain`.")
    names, ids = groups_of(read_column([shard_of_rows(verbatim.rows)], name, option, jobs=1))
    return Groups(names, ids[verbatim.row_ids])
