"""Spells keywords as the command line does, which then checks them."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from ._native import core

Path = str | os.PathLike[str]


def listed(items: Any) -> list[Any]:
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def option_arguments(options: Mapping[str, Any]) -> list[str]:
    arguments = []
    for keyword, value in options.items():
        option = "--" + keyword.replace("_", "-")
        if keyword in core.keywords_with_parts and isinstance(value, (tuple, list)):
            value = ":".join("" if end is None else str(end) for end in value)
        if value is True:
            arguments.append(option)
        elif value is not None and value is not False:
            arguments += [f"{option}={each}" for each in listed(value)]
    return arguments


def load_arguments(inputs: Iterable[Path | Iterable[Path]], options: Mapping[str, Any]) -> list[str]:
    return [*option_arguments(options), "--", *(os.fspath(path) for each in inputs for path in listed(each))]
