"""The named corpora that the reader recognises. To add one, describe it as a `Layout` and list it here."""

from domainsim.corpus.datasets.bnc import BNC
from domainsim.corpus.datasets.ontonotes import ONTONOTES
from domainsim.corpus.datasets.panel import ARCOSG, BRUK, ICEPAHC, MAC_MORPHO, NERKOR

#: In order of detection: the first that recognises a folder chooses its files.
LAYOUTS = (BNC, ONTONOTES, NERKOR, ICEPAHC, ARCOSG, BRUK, MAC_MORPHO)
