"""Calling libmsfreq: handles, arguments and failures. cffi releases the GIL for every call."""

import numbers
import os
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import AmbiguousError, Error, with_arguments
from ._native import ffi, lib

__all__ = ["ffi", "lib"]

Handle = Any
Array = NDArray[Any]

_C_TYPES = {np.dtype(np.float64): "double[]", np.dtype(np.uint64): "uint64_t[]"}
_EXCEPTIONS = {
    lib.MSFREQ_ERROR_MEMORY: MemoryError,
    lib.MSFREQ_ERROR_IO: OSError,
    lib.MSFREQ_ERROR_AMBIGUOUS: AmbiguousError,
}


def text_of(pointer: Handle) -> str:
    return str(ffi.string(pointer).decode(errors="backslashreplace"))


def listed(name_at: Callable[[int], Handle]) -> Iterator[str]:
    """The names that a function lends for 0, 1, 2 and so on, until it returns NULL."""
    for index in count():
        if not (name := name_at(index)):
            return
        yield text_of(name)


def _for_c(value: Any) -> Any:
    if value is None:
        return ffi.NULL
    if isinstance(value, np.ndarray):
        return ffi.from_buffer(_C_TYPES[value.dtype], value)
    if isinstance(value, str):
        if "\0" in value:
            raise Error(f"{value!r} holds a null character")
        return os.fsencode(value)
    return value


def _exception(status: int, error: Handle) -> Exception:
    message = text_of(lib.msfreq_error_message(error))
    file = text_of(lib.msfreq_error_file(error))
    kept = len(file) if message.startswith(file) else 0
    return _EXCEPTIONS.get(status, Error)(message[:kept] + with_arguments(message[kept:]))


def call(function: str, *arguments: Any) -> None:
    """Calls msfreq_`function`, which returns a status and takes an error object last."""
    error = new("error")
    status = getattr(lib, f"msfreq_{function}")(*map(_for_c, arguments), error)
    if status != lib.MSFREQ_OK:
        raise _exception(status, error)


def own(kind: str, pointer: Handle) -> Handle:
    """Makes Python's garbage collector release a msfreq_`kind`."""
    if not pointer:
        raise MemoryError
    return ffi.gc(pointer, getattr(lib, f"msfreq_{kind}_free"))


def new(kind: str) -> Handle:
    return own(kind, getattr(lib, f"msfreq_{kind}_new")())


def make(kind: str, function: str, *arguments: Any) -> Handle:
    """Calls a function that hands over a new msfreq_`kind` through its last argument but one."""
    result = ffi.new(f"msfreq_{kind} **")
    call(function, *arguments, result)
    return own(kind, result[0])


def whole(name: str, value: Any) -> int:
    """Checks an argument that counts something. 1e6 is welcome."""
    if not (isinstance(value, numbers.Real) and 0 <= float(value) <= 2.0**64 and value % 1 == 0):
        raise Error(f"{name}= must be a whole number of 0 or more, not {value!r}")
    return min(int(value), 2**64 - 1)  # type: ignore[call-overload, no-any-return]


def real(name: str, value: Any) -> float:
    if not isinstance(value, numbers.Real):
        raise Error(f"{name}= must be a number, not {value!r}")
    return float(value)


def reals(name: str, values: Any) -> Array:
    """Checks an argument that is a number, or a list of them."""
    return np.array([real(name, value) for value in np.ravel(values).tolist()], np.float64)


def choice(name: str, value: Any, choices: Sequence[str]) -> int:
    if not isinstance(value, str) or value not in choices:
        raise Error(f"{name}= must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices.index(value)


def _setting(name: str, value: Any, c_type: Any) -> Any:
    if c_type.kind == "enum":
        names = [each.split("_", 2)[2].lower().replace("_", "-") for each in c_type.relements]
        return list(c_type.relements.values())[choice(name, value, names)]
    if c_type.kind == "pointer":
        return str(value)
    if c_type.cname == "int32_t":
        return bool(value)
    if c_type.cname == "double":
        return real(name, value)
    return min(whole(name, value), 2 ** (8 * ffi.sizeof(c_type)) - 1)


def set_one(handle: Handle, argument: str, setter: str, *values: Any) -> None:
    """Calls a setter of any handle, and names Python's `argument` if that is refused."""
    kind = ffi.typeof(handle).item.cname.split("msfreq_")[1]
    try:
        call(f"{kind}_set_{setter}", handle, *values)
    except Error as refusal:
        raise Error(f"{argument}=: {refusal}") from None


def configured(kind: str, **settings: Any) -> Handle:
    """A new handle. Each setting that is not None goes to the setter of that name."""
    handle = new(kind)
    for name, value in settings.items():
        if value is not None:
            c_type = ffi.typeof(getattr(lib, f"msfreq_{kind}_set_{name}")).args[1]
            set_one(handle, name, name, _setting(name, value, c_type))
    return handle
