import logging

import pytest


@pytest.fixture(autouse=True)
def warnings_only():
    """As in a fresh process. A command that an earlier test ran has left the level at INFO."""
    logging.getLogger("domainsim").setLevel(logging.NOTSET)
