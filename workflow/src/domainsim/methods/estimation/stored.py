"""The base of everything that goes into a saved calibration."""

from pydantic import BaseModel, ConfigDict


class Stored(BaseModel):
    """Plain values that JSON holds exactly, and that are checked when they are read back.

    A change to the fields of any subclass, or to their meaning, needs a new `Calibration.version`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)
