"""Files, which the library's reader reads."""

import errno
import os
from typing import Any

from ._dataset import Dataset
from ._errors import Error, plural, warn
from ._library import Handle, call, configured, ffi, lib, make, new, own, set_one, text_of
from ._progress import Progress, watched

_MAYBE_DATA = {
    lib.MSFREQ_SKIP_TITLE: ("title line", ""),
    lib.MSFREQ_SKIP_MISSING: ("row", " with a missing value"),
    lib.MSFREQ_SKIP_TOTAL: ("total", ""),
    lib.MSFREQ_SKIP_COMMENTED_ROW: ("comment", " with the shape of a row"),
    lib.MSFREQ_SKIP_LONE_NODE: ("link", " to -1"),
}


def files_in(data: Any) -> list[Any] | None:
    """The paths or the open file that `data` stands for, or None if it is something else."""
    if isinstance(data, str | bytes | os.PathLike) or hasattr(type(data), "readline"):
        return [data]
    if not isinstance(data, list | tuple) or not data:
        return None
    # Other strings are keys.
    are_paths = all(
        isinstance(each, os.PathLike) or (isinstance(each, str) and os.path.isfile(each))
        for each in data
    )
    return list(data) if are_paths else None


def _name(file: Any) -> str:
    if isinstance(file, str | bytes | os.PathLike):
        return os.path.expanduser(os.fsdecode(file))
    return str(getattr(file, "name", "the open file"))


def name_of(files: list[Any]) -> str:
    return _name(files[0]) + (f" and {len(files) - 1} more" if len(files) > 1 else "")


def _reader(options: dict[str, Any]) -> Handle:
    columns = {name: options.pop(name, None) for name in ("source", "target", "upper")}
    if isinstance(options.get("header"), bool):
        options["header"] = "present" if options["header"] else "absent"
    if options.get("degree") == "both":
        raise Error('degree= must be "in", "out" or "total"')
    reader = configured("reader", **options)
    for name, column in columns.items():
        if column is not None:
            set_one(reader, name, "from" if name == "source" else "to", str(column))
    return reader


def read(
    files: list[Any], options: dict[str, Any], progress: Progress, events: Handle = None
) -> Handle:
    """Returns the reading. It reads events instead of counts if there is a place for them."""
    reader, source, contents = _reader(options), new("source"), b""
    for file in files:
        if hasattr(file, "readline"):
            contents = text.encode() if isinstance(text := file.read(), str) else text
            call("source_add_memory", source, _name(file), contents, len(contents))
        elif os.path.exists(_name(file)):
            call("source_add_file", source, _name(file))
        else:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), _name(file))
    with watched(reader, "reading", progress):
        if events is None:
            reading = make("reading", "reader_read", reader, source)
        else:
            reading = make("reading", "reader_read_events", reader, source, events)
    for reason, (noun, detail) in _MAYBE_DATA.items():
        if rows := lib.msfreq_reading_skipped(reading, reason):
            place = text_of(lib.msfreq_reading_first_skipped(reading, reason))
            warn(f"skipped {plural(rows, noun)}{detail}, starting at {place}")
    return reading


def read_dataset(files: list[Any], options: dict[str, Any], progress: Progress) -> Dataset:
    reading = read(files, options, progress)
    table = make("dataset", "reading_dataset", reading, lib.MSFREQ_DEGREE_DEFAULT)
    return Dataset(table, name_of(files), text_of(lib.msfreq_reading_column(reading)) or None)


def read_events(files: list[Any], options: dict[str, Any], progress: Progress) -> Handle:
    events = ffi.new("msfreq_events **")
    try:
        read(files, options, progress, events)
    finally:
        owned = own("events", events[0]) if events[0] else None
    return owned
