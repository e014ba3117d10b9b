"""The named corpora that the reader recognises. To add one, describe it as a `Layout` and list it here."""

from domainsim.corpus.datasets.bnc import BNC, bnc_files
from domainsim.corpus.datasets.ontonotes import ONTONOTES, ontonotes_files
from domainsim.corpus.io.layout import Chosen

__all__ = ["LAYOUTS", "Chosen", "bnc_files", "ontonotes_files"]

#: In order of detection: the first that recognises a folder chooses its files.
LAYOUTS = (BNC, ONTONOTES)
