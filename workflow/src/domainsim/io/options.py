"""The block `reading`."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from domainsim.settings import Positive, Settings

# A number from 1, or a name such as xpos or data.tags
_NumberOrName = Annotated[str, Field(pattern=r"^([1-9]\d*|.*[^\d\s-].*)$")]


def _with_one_message(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """Pydantic would give one message for the number and another for the name."""
    try:
        return validate(value)
    except ValidationError:
        raise ValueError("should be a column's number from 1, or its name") from None


# The same, but a number stays an int, as stored configs and results have it.
_WordColumn = Annotated[
    Positive | _NumberOrName, Field(union_mode="left_to_right"), WrapValidator(_with_one_message)
]


class Reading(Settings):
    """How to read a corpus where detection is not enough. `docs/corpora.md` explains each."""

    format: str | None = None
    word_column: _WordColumn | None = None
    tag_column: _NumberOrName | None = None
    text_field: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    tokenizer: Literal["english", "whitespace", "unicode", "characters"] | None = None
    domains: Literal["auto", "folders", "files", "one"] = "auto"
    domain_pattern: str | None = None
    domain_sheet: str | None = None
    all_texts: bool = False
