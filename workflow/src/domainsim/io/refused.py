"""Formats that are known but not read. Naming them keeps their markup from being counted as words."""

import re
from typing import NamedTuple

from domainsim.errors import input_error
from domainsim.io.text import TextFile

_SAVE_AS_TEXT = "Save its text as a UTF-8 .txt file."
_EXPORT_TABLE = "Export its rows as CSV, JSON Lines or Parquet."
_TO_CONLLU = "Convert it to CoNLL-U, or its text to a .txt file."
_UNPACK = "Unpack it, and give the result."
_ONLY_SPEECH = "Save the utterances alone as a .txt file, one on each line."
#: A format shows within this many bytes or characters.
_START = 4096


class Refused(NamedTuple):
    #: Completes "the file is …".
    name: str
    #: A pattern for how such a file starts.
    start: str
    remedy: str


#: Matched against bytes. The first that matches names the file.
BINARY = (
    Refused("a PDF document", r"\s*%PDF-\d", "Extract its text, for instance with pdftotext."),
    Refused("a Word document (.docx)", r"PK\x03\x04.*word/(document\d*\.xml|_rels/)", _SAVE_AS_TEXT),
    Refused("a PowerPoint file (.pptx)", r"PK\x03\x04.*ppt/(presentation\.xml|slides/)", _SAVE_AS_TEXT),
    Refused("an OpenDocument sheet (.ods)", r"PK\x03\x04.*opendocument\.spreadsheet", "Save it as .xlsx."),
    Refused("an OpenDocument file (.odt)", r"PK\x03\x04.*vnd\.oasis\.opendocument", _SAVE_AS_TEXT),
    Refused(
        "an EPUB book", r"PK\x03\x04.*application/epub\+zip", "Extract its text, for instance with pandoc."
    ),
    Refused("a zip archive", r"PK\x03\x04", "Unpack it, or give it alone under a name that ends in .zip."),
    Refused(
        "a tar archive", r".{257}ustar[\0 ]{2}|.{257}ustar\x0000", "Unpack it, or give it alone as a .tar."
    ),
    Refused(
        "an old Word or Excel file (.doc, .xls)",
        r"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        "Save a document as a UTF-8 .txt file, and a workbook as .xlsx.",
    ),
    Refused("a 7z archive", r"7z\xbc\xaf\x27\x1c", _UNPACK),
    Refused("a RAR archive", r"Rar!\x1a\x07", _UNPACK),
    Refused("compressed with Zstandard", r"\x28\xb5\x2f\xfd", "Unpack it with unzstd."),
    Refused("compressed with LZ4", r"\x04\x22\x4d\x18", "Unpack it with unlz4."),
    Refused("compressed with compress (.Z)", r"\x1f\x9d", "Unpack it with gunzip."),
    Refused(
        "a spaCy DocBin (.spacy), or other zlib data",
        r"\x78[\x01\x9c\xda].*[\0-\x08]",
        "Load it with spaCy, and write each Doc's tokens and tags as JSON Lines.",
    ),
    Refused(
        "a Python pickle, which can run code when it is loaded",
        r"\x80[\x02-\x05]|\(([ld]p[01]\n)",
        "If you trust it, load it in Python and pass the data, or save it as JSON Lines.",
    ),
    Refused("an Arrow or Feather table", r"ARROW1\0|FEA1.*\0|\xff\xff\xff\xff..\0\0", _EXPORT_TABLE),
    Refused("an SQLite database", r"SQLite format 3\0", _EXPORT_TABLE),
    Refused("an HDF5 file", r"\x89HDF\r\n", _EXPORT_TABLE),
    Refused("a NumPy array (.npy)", r"\x93NUMPY", _EXPORT_TABLE),
    Refused("an Avro table", r"Obj\x01", _EXPORT_TABLE),
    Refused("an R data file (.rds, .RData)", r"(RDX\d\n)?X\n\0\0\0", _EXPORT_TABLE),
    Refused("an SPSS or Stata data set", r"\$FL[23]@\(#\)|<stata_dta>", _EXPORT_TABLE),
    Refused("an image", r"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a.*\0|II\*\0|MM\0\*", "Give its text instead."),
    Refused("a recording", r"RIFF....WAVE|ID3[\x02-\x04]|fLaC\0|OggS\0|\0\0\0.ftyp", "Give its transcript."),
)

# What may come before the root element: <?xml …?>, <!DOCTYPE …> and comments
_PROLOGUE = r"(<[?!][^>]*+>\s*+)*+"
# Any number of whole lines
_LINES = r"([^\n]*+\n)*?"

#: Matched against decoded text.
TEXT = (
    Refused("an RTF document", r"\{\\rtf", _SAVE_AS_TEXT),
    Refused("a PostScript document", r"%!PS", "Extract its text, for instance with ps2ascii."),
    Refused(
        "a LaTeX document", r"(%[^\n]*+\s++)*+\\documentclass", "Extract its text, for instance with pandoc."
    ),
    Refused(
        "an HTML page",
        rf"(?i:(<\?[^>]*+>\s*+)?<!DOCTYPE html|{_PROLOGUE}<(html|head|body|meta|div|h1)[\s>])",
        "Extract its text, for instance with pandoc. If you meant to download a corpus, get the raw file.",
    ),
    Refused("TEI XML without tagged tokens", rf"{_PROLOGUE}<(TEI|teiCorpus)\b", _TO_CONLLU),
    Refused("an ELAN file (.eaf)", rf"{_PROLOGUE}<ANNOTATION_DOCUMENT\b", _ONLY_SPEECH),
    Refused("UIMA XMI", rf"{_PROLOGUE}<xmi:XMI\b", "Export the project as CoNLL-U."),
    Refused("Spoken BNC2014 XML without tags", rf"{_PROLOGUE}<text\b.*<u\s[^<>]*\bwho=", _TO_CONLLU),
    Refused(
        "a treebank with SGML between its trees, as the Chinese Treebank has",
        rf"(?=<(DOC|S ID)\b){_LINES}\( ?\([A-Z]",
        "Remove the lines that start with '<'.",
    ),
    Refused("in fastText's format", r"__label__\S++ ", "Remove the labels, or save it as CSV."),
    Refused("WebAnno TSV", r"#FORMAT=WebAnno", "Export the project as CoNLL-U or CoNLL 2002."),
    Refused("in the NEGRA export format", rf"#FORMAT [34]\s|{_LINES}#BO(S \d|T [A-Z]+\n)", _TO_CONLLU),
    Refused("a Jupyter notebook", r'\{\s*"cells"\s*:\s*\[', "Give the data that it loads."),
    Refused(
        "brat's standoff annotation (.ann)",
        r"T\d+\t\S+ \d+ \d+(;\d+ \d+)*\t",
        "Give the .txt file beside it, or convert both with brat's anntoconll.py.",
    ),
    Refused("a Praat TextGrid", r'File type = "ooTextFile', _ONLY_SPEECH),
    Refused("a CHAT transcript (.cha)", rf"(?=@){_LINES}@(Begin\s*\n|Participants:)", _ONLY_SPEECH),
    Refused(
        "a subtitle file",
        r"WEBVTT\s|\[Script Info\]|(\d+\s*\n)?\d+:\d\d:\d\d[,.]\d+( +--> +|,)\d+:\d\d:\d\d[,.]\d",
        _ONLY_SPEECH,
    ),
    Refused(
        "in the M2 format", r"(S [^\n]*+\n\s*+)++A -?\d+ -?\d+\|\|\|", "Keep the S lines, without the S."
    ),
    Refused("in the PubTator format", r"\d+\|t\|[^\n]*+\n\d+\|a\|", _TO_CONLLU),
    Refused("an AMR bank", rf"(?=#){_LINES}# ::snt ", "Save the sentences after '# ::snt' as a .txt file."),
    Refused("a Weka table (.arff)", r"(%[^\n]*+\s++)*+(?i:@relation\s.*@attribute\s)", _EXPORT_TABLE),
    Refused("a web archive (WARC)", r"WARC/\d\.\d\s", "Extract the pages' text."),
    Refused(
        "a Git LFS pointer, not the data",
        r"version https://git-lfs\.",
        "Run 'git lfs pull' in its repository.",
    ),
)

# <?xml, <!DOCTYPE, or a first element
_XML_START = re.compile(r"<(?:\?xml|!DOCTYPE|([^\W\d][\w:.-]*+)(?:\s[^<>]*+)?>)", re.IGNORECASE)

# Most files match none of the patterns, which one search tells sooner than a search for each.
_ANY_BINARY = re.compile("|".join(known.start for known in BINARY).encode(), re.DOTALL)
_ANY_TEXT = re.compile("|".join(known.start for known in TEXT), re.DOTALL)


def refuse_binary(content: bytes, name: str) -> None:
    start = content[:_START]
    if start.startswith(b"PK\x03\x04"):  # a zip archive lists its members at its end
        start += content[-16 * _START :]
    if not _ANY_BINARY.match(start):
        return
    for known in BINARY:
        if re.match(known.start.encode(), start, re.DOTALL):
            raise input_error(name, _problem(known))


def refuse_text(file: TextFile) -> None:
    start = file.text[:_START].lstrip()
    if not _ANY_TEXT.match(start):
        return
    for known in TEXT:
        if re.match(known.start, start, re.DOTALL):
            raise file.error(_problem(known))


def refuse_other_xml(file: TextFile) -> None:
    if _is_xml(file.text[:_START].lstrip(), file.text):
        raise file.error(f"is markup (XML or SGML) of a kind that cannot be read. {_TO_CONLLU}")


def _is_xml(start: str, text: str) -> bool:
    """Whether it has a prologue, or ends by closing its first element. `<s> words </s>` is plain text."""
    if not (first := _XML_START.match(start)):
        return False
    element = first[1]
    return element is None or (element != "s" and text[-_START:].rstrip().endswith(f"</{element}>"))


def _problem(known: Refused) -> str:
    return f"is {known.name}. That format is not read. {known.remedy}"
