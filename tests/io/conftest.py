import logging

import pytest

from domainsim import read_corpus
from support.licensed import put


@pytest.fixture(autouse=True)
def warnings_only():
    """As in a fresh process. A command that an earlier test ran has left the level at INFO."""
    logging.getLogger("domainsim").setLevel(logging.NOTSET)


@pytest.fixture
def read(tmp_path):
    return lambda text, name="file", **options: read_corpus(put(tmp_path / name, text), **options)
