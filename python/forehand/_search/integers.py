"""Ids and indices, as users give them, turned into arrays that the native side can read."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forehand.errors import ForehandError


def read_integers(what: str, given: Any, least: int, most: int, noun: str) -> NDArray[np.int64]:
    """From `least` to `most` integers. An error calls the place of each a `noun`."""
    if hasattr(given, "__array__"):
        given = np.asarray(given)
        shape = given.shape
    elif isinstance(given, Sequence) and not isinstance(given, str | bytes):
        shape = (len(given[: sys.maxsize] if isinstance(given, range) else given),)
    else:
        raise TypeError(f"{what} must be an array or a sequence, not {type(given).__name__}")
    if least == most and shape != (most,):
        raise ForehandError(f"{what} must have shape ({most},), one a {noun}, not {shape}")
    if len(shape) != 1 or shape[0] > most:
        raise ForehandError(f"{what} must have one axis of at most {most}, not the shape {shape}")
    if isinstance(given, np.ndarray) and given.dtype.kind in "iu" and given.dtype != np.uint64:
        return np.array(given, dtype=np.int64)
    return np.array([_word(what, noun, *each) for each in enumerate(given)], dtype=np.int64)


def _word(what: str, noun: str, place: int, value: Any) -> int:
    """An integer, clamped to a word: none so large is valid, so it is refused all the same."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        one = "an id" if what == "ids" else f"each of {what}"
        raise TypeError(f"{noun} {place}: {one} must be an integer, not {type(value).__name__}")
    return max(-(2**63), min(int(value), 2**63 - 1))
