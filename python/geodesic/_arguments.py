"""Checks the arguments of public functions, and converts them for the extension module."""

import math
import numbers
import os
import sys
from collections import abc
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._errors import ArgumentTypeError, ArgumentValueError

FloatArray: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
PathLike: TypeAlias = str | os.PathLike[str]
Progress: TypeAlias = abc.Callable[[float], object] | bool | None

MAX_COORDINATE = 1e12


def wrong_type(name: str, expected: str, value: object) -> ArgumentTypeError:
    return ArgumentTypeError(f"{name}: expected {expected}, found {type(value).__name__}")


def as_integer(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise wrong_type(name, "a whole number", value)
    if abs(int(value)) >= 2**31:
        raise ArgumentValueError(f"{name}: {value} is out of range")
    return int(value)


def as_integers(name: str, values: object, meaning: list[str]) -> list[int]:
    """Converts a tuple of whole numbers, which has one for each word of `meaning`."""
    expected = f"({', '.join(meaning)})"
    if not isinstance(values, (tuple, list)):
        raise wrong_type(name, expected, values)
    if len(values) != len(meaning):
        raise ArgumentValueError(f"{name}: expected {expected}, found {len(values)} numbers")
    return [as_integer(name, value) for value in values]


def as_number(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    try:
        number = float(value)
    except OverflowError:
        raise ArgumentValueError(f"{name}: the number is out of range") from None
    if math.isnan(number):
        raise ArgumentValueError(f"{name}: expected a number, found NaN")
    return number


def as_text(name: str, value: object) -> bytes:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return value.encode("utf-8", "backslashreplace")


def as_path(name: str, value: object) -> bytes:
    if not isinstance(value, (str, bytes, os.PathLike)):
        raise wrong_type(name, "a path", value)
    path = os.fsencode(value)
    if b"\0" in path:
        raise ArgumentValueError(f"{name}: a path cannot hold a zero byte")
    return path


def as_list(values: object) -> list[Any]:
    """Returns the items of a sequence, or a list of the value alone if it is a string or a number."""
    if isinstance(values, np.ndarray):
        values = values.tolist()
    if isinstance(values, abc.Iterable) and not isinstance(values, (str, bytes)):
        return list(values)
    return [values]


def as_coordinates(name: str, values: ArrayLike) -> FloatArray:
    if hasattr(values, "unit") and values.unit:
        raise ArgumentTypeError(f"{name}: expected plain numbers, found a quantity in {values.unit}")
    if isinstance(values, np.ma.MaskedArray) and np.any(values.mask):
        raise ArgumentValueError(f"{name}: the array has masked values, which cannot be traced")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ArgumentValueError(f"{name}: expected an array with rows of equal length") from error
    if array.dtype.kind not in "fiu":
        raise ArgumentTypeError(f"{name}: expected an array of real numbers, found {array.dtype.name}")
    result: FloatArray = array.astype(np.float64, copy=False)
    if result.size > 0 and not -MAX_COORDINATE <= result.min() <= result.max() <= MAX_COORDINATE:
        index = np.unravel_index(np.argmin(np.abs(result) <= MAX_COORDINATE), result.shape)
        place = f"{name}[{', '.join(map(str, index))}]" if index else name
        raise ArgumentValueError(f"{place} is {result[index]}; expected a number within ±{MAX_COORDINATE:g}")
    return result


def as_points(x: ArrayLike, y: ArrayLike) -> list[FloatArray]:
    """Returns contiguous copies of x and y, broadcast to one shape."""
    arrays = [as_coordinates("x", x), as_coordinates("y", y)]
    try:
        shape = np.broadcast_shapes(arrays[0].shape, arrays[1].shape)
    except ValueError:
        shapes = f"{arrays[0].shape} and {arrays[1].shape}"
        raise ArgumentValueError(f"x and y have the shapes {shapes}, which do not broadcast") from None
    return [np.array(np.broadcast_to(array, shape), order="C") for array in arrays]


def as_options(threads: int, isa: str) -> _core.Options:
    return _core.Options(as_integer("threads", threads), as_text("isa", isa))


def print_progress(done: float) -> None:
    print(f"\r{done:4.0%}", end="\n" if done == 1 else "", file=sys.stderr, flush=True)


def as_progress(progress: Progress) -> abc.Callable[[float], object] | None:
    if progress is None or isinstance(progress, bool):
        return print_progress if progress else None
    if not callable(progress):
        raise wrong_type("progress", "a function or True", progress)
    return progress


def points_in(data: bytearray, dimensions: int) -> FloatArray:
    """Views the bytes of doubles as an array with one row for each point."""
    return np.frombuffer(data, np.float64).reshape(-1, dimensions)
