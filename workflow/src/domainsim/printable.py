"""Users' text, made safe to show. A word or a domain's name may hold characters that act instead of print."""

import logging
import re

#: Control characters other than tab and line feed, which drive a terminal and are illegal in SVG and HTML;
#: those that reverse the direction of what follows; and code points that are no character at all.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    r"""With each such character written as its escape, as in `\u001b`. JSON text keeps its meaning."""
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def printable_line(text: str) -> str:
    """The same for a cell or a label, in which a tab or a line break would pass for layout."""
    return printable(text).replace("\t", "\\t").replace("\n", "\\n")


def encodable(name: str) -> str:
    """A name that UTF-8, and so a table, can hold. A file's name may have bytes that are no character."""
    return name.encode(errors="backslashreplace").decode()


class PrintableFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))
