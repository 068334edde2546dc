"""Exceptions, warnings, and the library's messages in Python's terms."""

import os
import re
import sys
import warnings


class Error(ValueError):
    """The data or an argument cannot be used. The message names the cause."""

    __module__ = "msfreq"


class AmbiguousError(Error):
    """The data can be read in several ways. The message names the argument that decides."""

    __module__ = "msfreq"


class DataWarning(UserWarning):
    """Something that may have been data was left out."""

    __module__ = "msfreq"


# Any other argument is spelled as the library's setting is.
_RENAMED = {
    "from": "source=",
    "to": "target=",
    "header=present": "header=True",
    "header=absent": "header=False",
    "families": "model=",
    "replicates": "bootstrap=",
    "constrained=0": "unconstrained=True",
} | {
    switch: f"{switch}=True"
    for switch in ("real", "literal", "unique", "drop_loops", "keep_totals", "top_coded", "paper")
}
# The user's own text is in single quotes, and is matched only so that it is passed over.
_QUOTED_OR_SETTING = re.compile(r"(?<![^ (])'.*?'(?![^ ,;:.)])|`(([a-z_]+)(?:=([^` ]*))?)`")


def _argument(match: re.Match[str]) -> str:
    setting, name, value = match.groups()
    if setting is None:
        return match[0]
    if setting in _RENAMED or value is None:
        return _RENAMED.get(setting, f"{name}=")
    spelled = value if re.fullmatch(r"\d+(\.\d+)?", value) else f'"{value}"'
    return _RENAMED.get(name, f"{name}=") + spelled


def with_arguments(message: str) -> str:
    """Turns each setting in backticks, such as `xmin=auto`, into the argument xmin="auto"."""
    return _QUOTED_OR_SETTING.sub(_argument, message)


def plural(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def warn(message: str) -> None:
    """Points at the caller's line, so that a second call on other data is warned of too."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, DataWarning, stacklevel=level)


def warn_of_missing(rows: int) -> None:
    if rows:
        warn(f"skipped {plural(rows, 'row')} with a missing value")


def refuse_unused(options: dict[str, object], what: str) -> None:
    """An argument that is silently ignored would give an answer to another question."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise Error(f"{name}= does not apply to {what}")
