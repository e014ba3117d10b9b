"""Code named by a string, so that a registry can list it without importing it."""

from importlib import import_module
from typing import Any


def load(reference: str) -> Any:
    """The object that a registry names as 'module:attribute'."""
    module, _, attribute = reference.partition(":")
    return getattr(import_module(module), attribute)
