"""What goes wrong, and what is in doubt."""

import warnings


class Error(Exception):
    """An input, an output or an option is wrong. `file` and `line` are None where none is at fault."""

    def __init__(self, message: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.file = file
        self.line = line


class RecordingWarning(UserWarning):
    """A doubt about the data. `kind` is the word that `--summary` has for it."""

    def __init__(self, message: str, kind: str = "") -> None:
        super().__init__(message)
        self.kind = kind


def warn_caller(doubts: list[tuple[str, str]]) -> None:
    for message, kind in doubts:
        warnings.warn(RecordingWarning(message, kind), stacklevel=3)
