"""The named corpora that the reader recognises. To add one, describe it as a `Layout` and list it here."""

from domainsim.io.layouts.bnc import BNC
from domainsim.io.layouts.multilingual import ARCOSG, BRUK, ICEPAHC, KEYAKI, MAC_MORPHO, NERKOR, NORNE, OSHB
from domainsim.io.layouts.ontonotes import ONTONOTES

#: In order of detection: the first that recognises a folder chooses its files.
LAYOUTS = (BNC, ONTONOTES, NERKOR, ICEPAHC, ARCOSG, BRUK, MAC_MORPHO, NORNE, KEYAKI, OSHB)
