"""Keep users' text from becoming a formula when a spreadsheet opens a CSV or TSV file."""

import re
from typing import Any

# A sign and more, but no plain negative number. Apostrophes before it count too, so escaping can be undone.
_FORMULA = re.compile(r"(?!-\d+(\.\d+)?([eE][+-]?\d+)?\Z)'*\s*[=+@-].", re.DOTALL)


def as_text_cell(value: Any) -> Any:
    """Put an apostrophe before a text that a spreadsheet would run. Any other value stays as it is."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def from_text_cell(text: str) -> str:
    """Remove the apostrophe that `as_text_cell` adds."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
