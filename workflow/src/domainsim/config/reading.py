"""The block `reading`."""

from typing import Annotated, Literal

from pydantic import Field

from domainsim.config.base import Positive, Settings


class Reading(Settings):
    """How to read a corpus where detection is not enough. `docs/corpora.md` explains each."""

    format: str | None = None
    word_column: Positive | None = None
    tag_column: Annotated[str, Field(pattern=r"^(?i:upos|xpos|[1-9]\d*)$")] | None = None
    text_field: str | None = None
    domains: Literal["auto", "folders", "files", "one"] = "auto"
    domain_pattern: str | None = None
    domain_sheet: str | None = None
    all_texts: bool = False
