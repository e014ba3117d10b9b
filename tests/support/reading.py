"""Tables of files with what they read as. In the expected text, ¶ parts the sentences."""

import numpy as np
import pytest

from domainsim import DomainsimError, read_corpus
from domainsim.io.corpora import read
from domainsim.io.options import Reading
from domainsim.io.writing import Output
from support.corpora import shown
from support.licensed import put


def reads(text, expected, name="a", warns=None, **options):
    """Return the check that a file reads as expected, also when its sentences are written back in reverse.

    `warns` is a part of the warning that it gets, or "" if it must get none.
    """

    def check(folder, log):
        sentences = expected.split(" ¶ ")
        assert shown(read_corpus(put(folder / name, text), **options)) == sentences
        assert warns is None or (warns in log.text if warns else not log.text)
        output = Output(*read(folder / name, Reading(**options), verbatim=True))
        written = "".join(output.text(np.arange(len(sentences))[::-1]))
        assert shown(read_corpus(put(folder / f"out{output.suffix}", written), **options)) == sentences[::-1]

    return check


def refuses(text, message, name="a", **options):
    """Return the check that a file is refused with a message that has this pattern."""

    def check(folder, _):
        with pytest.raises(DomainsimError, match=message):
            read_corpus(put(folder / name, text), **options)

    return check
