"""The libraries of the extras."""

import importlib
from typing import Any


def optional_library(module: str, purpose: str, extra: str = "tables") -> Any:
    """Import a module, or say what to install. One that is there but broken keeps its own error."""
    library = module.partition(".")[0]
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        if error.name not in (library, module):
            raise
        advice = f"{purpose} needs {library}: pip install 'bitdoku[{extra}]'"
        raise ModuleNotFoundError(advice, name=error.name) from error
