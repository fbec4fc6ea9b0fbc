"""The shuffle that docs/shuffle.md defines."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from math import prod

from ._checks import within

_WORD = 0xFFFFFFFF
_CONSTANTS = (0x61707865, 0x3320646E, 0x79622D32, 0x6B206574)  # "expand 32-byte k"
_COLUMNS = ((0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15))
_DIAGONALS = ((0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14))
_EIGHT_ROUNDS = (_COLUMNS + _DIAGONALS) * 4

MAX_SEED = 2**64 - 1


def read_seed(seed: int | None) -> int:
    """The seed, checked, or one from the system."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    return within("seed", seed, 0, MAX_SEED)


def chacha8(key: Sequence[int], stream: int) -> Iterator[int]:
    """The endless 32-bit words of ChaCha8 for a key of eight words and a 64-bit stream."""
    for block in count():
        start = [*_CONSTANTS, *key, block & _WORD, block >> 32, stream & _WORD, stream >> 32]
        x = start.copy()
        for i, j, k, m in _EIGHT_ROUNDS:
            a, b, c, d = x[i], x[j], x[k], x[m]
            a = (a + b) & _WORD
            d ^= a
            d = (d << 16 | d >> 16) & _WORD
            c = (c + d) & _WORD
            b ^= c
            b = (b << 12 | b >> 20) & _WORD
            a = (a + b) & _WORD
            d ^= a
            d = (d << 8 | d >> 24) & _WORD
            c = (c + d) & _WORD
            b ^= c
            b = (b << 7 | b >> 25) & _WORD
            x[i], x[j], x[k], x[m] = a, b, c, d
        for mixed, first in zip(x, start, strict=True):
            yield (mixed + first) & _WORD


def draws(seed: int, index: int, cards: int) -> list[int]:
    """Numbers below `cards`, `cards` − 1, … 1, with every such list equally likely."""
    words = chacha8((seed & _WORD, seed >> 32, 0, 0, 0, 0, 0, 0), index)
    drawn: list[int] = []
    while left := cards - len(drawn):
        bounds = range(left, max(left - 4, 0), -1)
        word = next(words)
        batch = []
        for bound in bounds:
            word *= bound
            batch.append(word >> 32)
            word &= _WORD
        if word >= 2**32 % prod(bounds):
            drawn += batch
    return drawn
