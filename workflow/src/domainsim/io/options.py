"""The block `reading`."""

from typing import Annotated, Literal

from pydantic import Field

from domainsim.settings import Settings

# A number from 1, or a name such as xpos or data.tags
_NumberOrName = Annotated[str, Field(pattern=r"^([1-9]\d*|.*[^\d\s-].*)$")]


class Reading(Settings):
    """How to read a corpus where detection is not enough. `docs/corpora.md` explains each."""

    format: str | None = None
    word_column: _NumberOrName | None = None
    tag_column: _NumberOrName | None = None
    text_field: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    tokenizer: Literal["standard", "english", "whitespace", "unicode", "characters"] | None = None
    domains: Literal["auto", "folders", "files", "one"] = "auto"
    domain_pattern: str | None = None
    domain_sheet: str | None = None
    all_texts: bool = False
