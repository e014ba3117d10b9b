"""What all blocks of settings share: their base class, common types, and one message for a mistake."""

from typing import Annotated, Any, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from domainsim.errors import DomainsimError, unknown_name


def as_list(value: Any) -> Any:
    """Let `--config measures=kl,js` stand for a list."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


Names = Annotated[list[str], BeforeValidator(as_list)]
SomeNames = Annotated[Names, Field(min_length=1)]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$")]
Positive = Annotated[int, Field(ge=1)]
Count = Annotated[int, Field(ge=0)]


class Settings(BaseModel):
    """A block of the config. A misspelt key is an error, and a block cannot be changed once it is made."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, values: Any) -> Any:
        """A block that is empty, or sets some of its keys, keeps the defaults of the others."""
        if not isinstance(values, dict):
            return values
        filled = dict(values)
        for key, field in cls.model_fields.items():
            if isinstance(field.default, Settings) and isinstance(given := values.get(key) or {}, dict):
                filled[key] = {**field.default.model_dump(), **given}
        return filled


Model = TypeVar("Model", bound=Settings)


def parse(model: type[Model], values: Any, place: str) -> Model:
    """Validate settings. `place` says in the message where they came from."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise DomainsimError(f"{place}: {_explain(model, error.errors()[0])}") from None


def _explain(model: type[Settings], error: ErrorDetails) -> str:
    path = [str(part) for part in error["loc"]]
    if error["type"] == "extra_forbidden":
        block = "".join(f"{part}." for part in path[:-1])
        return unknown_name("key", ".".join(path), (block + key for key in _keys_at(model, path[:-1])))
    if isinstance(cause := error.get("ctx", {}).get("error"), DomainsimError):
        return f"{'.'.join(path)}: {cause}"
    if error["type"] == "literal_error":
        choices = [choice.strip("'") for choice in error["ctx"]["expected"].replace(" or ", ", ").split(", ")]
        return unknown_name(".".join(path), str(error["input"]), choices)
    expected = "should be a block of keys" if error["type"] == "model_type" else error["msg"]
    if error["type"] == "string_pattern_mismatch" and path[-1].endswith("_column"):
        expected = "should be a column's number from 1, or its name"
    expected = expected.removeprefix("Input ").removeprefix("Value error, ")
    return f"{'.'.join(path)}: {expected}, but is {error['input']!r}."


def _keys_at(model: Any, path: list[str]) -> list[str]:
    for part in path:
        # A part that is no field is a name in a mapping or a place in a list, whose values are the model.
        model = model.model_fields[part].annotation if hasattr(model, "model_fields") else get_args(model)[-1]
    return list(model.model_fields)
