"""The libraries of the extra `tables`."""

import importlib
from typing import Any


def table_library(module: str, purpose: str) -> Any:
    """Import a module, or say what to install."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        advice = f"{purpose} needs {module.partition('.')[0]}: pip install 'bitdoku[tables]'"
        raise ImportError(advice, name=error.name) from error
