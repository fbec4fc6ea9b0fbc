"""A `StateBatch` inside `@numba.njit` code, with no Python in the loop. See docs/learning.md.

Every function here also works in plain Python. All of them go through one C function, in
`rust/python/src/learn/jit.rs`, which checks each number and takes the batch's lock. This side
promises it only that the batch is alive, and itself writes only to the `out` of `legal_ids`.
"""

# Numba's extension API has few annotations.
# mypy: allow-untyped-calls

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._extras import needs_extra
from ._native import StateBatch, __version__, jit_entry
from ._values import type_name
from .errors import DealError, ForehandError, IllegalActionError

with needs_extra(__name__, "numba", "numba"):
    from llvmlite import binding, ir
    from numba import extending, types
    from numba.core import cgutils, errors, imputils

__all__ = ["apply", "copy", "deal", "hand", "key", "legal_ids", "payoff", "to_act"]

_Integer: TypeAlias = "int | np.integer[Any]"
_Function = TypeVar("_Function", bound=Callable[..., Any])

# The C function's operations.
_TO_ACT, _LEGAL_IDS, _PAYOFF, _HAND, _KEY, _APPLY, _COPY, _DEAL = range(8)
# Its failures are numbered from 1, and two more are found on this side.
_BAD_SEED, _SHORT_OUT = -1, -2
_FAILURES: dict[int, tuple[type[Exception], str]] = {
    1: (IndexError, "there is no state {row} in this batch"),
    2: (IndexError, "there is no state {number} in this batch"),
    3: (DealError, "state {row}: there is no seat {number}"),
    4: (IllegalActionError, "state {row}: no action has the id {number}"),
    5: (IllegalActionError, "state {row}: the action with the id {number} is not legal now"),
    6: (DealError, "state {row}: the deal is over, so no seat is to act"),
    7: (MemoryError, "there is no room to copy a batch that another thread is reading"),
    8: (ForehandError, "the variable that should hold a batch was never set"),
    _BAD_SEED: (DealError, "state {row}: seed and index must be from 0 to 2**64 - 1"),
    _SHORT_OUT: (ForehandError, "state {row}: out is too short for its {number} legal ids"),
}
_UNFIT_OUT = "out must be a writable int64 array with one axis"
_WORD = 2**64

# The caller holds every argument, so these functions count no references. Each count is an atomic
# instruction, and together they would cost as much as the work.
_BORROWING: Any = {"_nrt": False, "forceinline": True}


def _compilable(function: _Function) -> _Function:
    extending.register_jitable(**_BORROWING)(function)
    return function


def _compiled_form(function: Callable[..., Any]) -> Callable[[_Function], _Function]:
    """Marks a function that takes Numba's types, and gives what to compile for `function`."""
    return extending.overload(function, jit_options=_BORROWING, strict=False)


@_compilable
def to_act(batch: StateBatch, i: _Integer) -> int:
    """The seat to act in state `i`, or −1 if its deal is over."""
    return int(np.uint64(_call(batch, _TO_ACT, i, 0, 0)[0]).view(np.int64))


def legal_ids(batch: StateBatch, i: _Integer, out: NDArray[np.int64]) -> int:
    """Writes the legal ids of state `i` at the start of `out`, in order, and returns how many."""
    is_fit = isinstance(out, np.ndarray) and out.dtype == np.int64 and out.ndim == 1
    if not (is_fit and out.flags.writeable):
        raise TypeError(_UNFIT_OUT)
    low, middle, high = _call(batch, _LEGAL_IDS, i, 0, 0)
    bits = low | middle << 64 | high << 128
    ids = [id for id in range(bits.bit_length()) if bits >> id & 1]
    if len(ids) > len(out):
        _refuse(_SHORT_OUT, i, len(ids))
    out[: len(ids)] = ids
    return len(ids)


@_compilable
def apply(batch: StateBatch, i: _Integer, id: _Integer) -> None:
    """Takes the action with this `id` in state `i`."""
    _call(batch, _APPLY, i, id, 0)


@_compilable
def copy(batch: StateBatch, source: _Integer, target: _Integer) -> None:
    """Replaces state `target` with a copy of state `source`."""
    _call(batch, _COPY, source, target, 0)


@_compilable
def payoff(batch: StateBatch, i: _Integer, seat: _Integer) -> float:
    """The payoff of `seat` in state `i`, which is 0 until the deal is over."""
    return float(np.uint64(_call(batch, _PAYOFF, i, seat, 0)[0]).view(np.float64))


@_compilable
def hand(batch: StateBatch, i: _Integer, seat: _Integer) -> int:
    """The cards that `seat` holds in state `i`, as a `uint64` with a bit for each id."""
    return _call(batch, _HAND, i, seat, 0)[0]


@_compilable
def key(batch: StateBatch, i: _Integer) -> int:
    """A `uint64` hash of the `view.key()` of the seat to act in state `i`. It never changes."""
    return _call(batch, _KEY, i, 0, 0)[0]


@_compilable
def deal(batch: StateBatch, i: _Integer, seed: _Integer, index: _Integer) -> None:
    """Replaces state `i` with `game.deal(seed, index=index)`."""
    _call(batch, _DEAL, i, seed, index)


class _Refusal(Exception):
    """Raises the real error as it is made, which is when compiled code has returned to Python.

    So compiled code passes only numbers, and need not compile the making of messages.
    """

    def __init__(self, failure: int, row: int, number: int) -> None:
        kind, message = _FAILURES[failure]
        row_text, number_text = (n if abs(int(n)) < _WORD else "so large" for n in (row, number))
        raise kind(message.format(row=row_text, number=number_text))


@extending.register_jitable(_nrt=True, forceinline=False)
def _refuse(failure: int, row: _Integer, number: _Integer) -> None:
    raise _Refusal(failure, row, number)  # type: ignore[arg-type]


def _call(batch: StateBatch, operation: int, row: Any, first: Any, second: Any) -> tuple[int, ...]:
    """The three words of an operation's result."""
    if not isinstance(batch, StateBatch):
        raise TypeError(f"batch must be a StateBatch, not {type_name(batch)}")
    for number in (row, first, second):
        if isinstance(number, bool) or not isinstance(number, int | np.integer):
            raise TypeError(
                f"a place, seat, id or seed must be an integer, not {type_name(number)}"
            )
    numbers = [operator.index(number) for number in (row, first, second)]
    words = [number if 0 <= number < _WORD else _WORD - 1 for number in numbers]
    if operation == _DEAL and words[1:] != numbers[1:]:
        _refuse(_BAD_SEED, row, 0)
    failure, *result = batch._jit_call(operation, *words)
    if failure:
        _refuse(failure, row, first)
    return tuple(result)


# The rest is for Numba alone.

# Code from Numba's cache finds the C function by this name, as its address differs in each process.
_SYMBOL = "forehand_jit_call"
binding.add_symbol(_SYMBOL, jit_entry())


class _BatchType(types.Type):
    """Its name has the release, so that code cached by another is compiled again."""


_BATCH = _BatchType(f"StateBatch(forehand {__version__})")


class _BatchModel(extending.models.StructModel):
    """`meminfo` owns a reference to the Python object, for as long as compiled code has a copy."""

    def __init__(self, manager: Any, kind: _BatchType) -> None:
        members = [
            ("meminfo", types.MemInfoPointer(types.voidptr)),
            ("owner", types.pyobject),
            ("address", types.voidptr),
            ("size", types.intp),
        ]
        super().__init__(manager, kind, members)


def _unbox(kind: _BatchType, owner: Any, c: Any) -> Any:
    batch = cgutils.create_struct_proxy(kind)(c.context, c.builder)
    # Called through the class, the method refuses anything but a real batch.
    method = c.pyapi.unserialize(c.pyapi.serialize_object(StateBatch._jit_address))
    with c.builder.if_then(cgutils.is_not_null(c.builder, method)):
        address = c.pyapi.call_function_objargs(method, [owner])
        c.pyapi.decref(method)
        with c.builder.if_then(cgutils.is_not_null(c.builder, address)):
            batch.address = c.pyapi.long_as_voidptr(address)
            c.pyapi.decref(address)
            batch.meminfo = c.pyapi.nrt_meminfo_new_from_pyobject(batch.address, owner)
            batch.owner = owner
            measure = ir.FunctionType(c.pyapi.py_ssize_t, [c.pyapi.pyobj])
            length = cgutils.get_or_insert_function(c.builder.module, measure, "PyObject_Size")
            batch.size = c.builder.call(length, [owner])
    return extending.NativeValue(batch._getvalue(), is_error=c.pyapi.c_api_error())


def _box(kind: _BatchType, value: Any, c: Any) -> Any:
    owner = cgutils.create_struct_proxy(kind)(c.context, c.builder, value).owner
    # Numba fills a variable that was never set with zeros.
    result = c.builder.select(cgutils.is_null(c.builder, owner), c.pyapi.borrow_none(), owner)
    c.pyapi.incref(result)
    c.context.nrt.decref(c.builder, kind, value)
    return result


def _refuse_constant(*_: object) -> None:
    raise errors.TypingError("pass a StateBatch as an argument: compiled code cannot keep a global")


extending.typeof_impl.register(StateBatch)(lambda *_: _BATCH)
extending.register_model(_BatchType)(_BatchModel)
extending.make_attribute_wrapper(_BatchType, "size", "_size")
extending.unbox(_BatchType)(_unbox)
extending.box(_BatchType)(_box)
imputils.lower_constant(_BatchType)(_refuse_constant)

_intrinsic: Callable[[Any], Any] = extending.intrinsic


@_intrinsic
def _enter(_: Any, batch: Any, operation: Any, row: Any, first: Any, second: Any) -> Any:
    """The C function's failure, or 0, and its three words."""
    words = types.UniTuple(types.uint64, 3)
    result = types.Tuple([types.int64, words])

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = cgutils.create_struct_proxy(_BATCH)(context, builder, arguments[0]).address
        out = cgutils.alloca_once(builder, context.get_value_type(words))
        passed = [address, *arguments[1:], out]
        kind = ir.FunctionType(ir.IntType(64), [each.type for each in passed])
        function = cgutils.get_or_insert_function(builder.module, kind, _SYMBOL)
        return context.make_tuple(
            builder, result, [builder.call(function, passed), builder.load(out)]
        )

    # A negative number keeps its sign as it widens, and so becomes too large for any row or id.
    return result(_BATCH, types.int64, types.int64, types.int64, types.int64), generate


@_intrinsic
def _count_ones(_: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _, builder, __, words: builder.ctpop(words[0])


@_compiled_form(_call)
def _compile_call(batch: Any, operation: Any, row: Any, first: Any, second: Any) -> Any:
    if batch != _BATCH:
        raise errors.TypingError(f"batch must be a StateBatch, not {batch}")
    for number in (row, first, second):
        if not isinstance(number, types.Integer):
            raise errors.TypingError(f"a place, seat, id or seed must be an integer, not {number}")

    def call(batch: Any, operation: Any, row: Any, first: Any, second: Any) -> Any:
        if operation == _DEAL and (first < 0 or second < 0):
            _refuse(_BAD_SEED, row, 0)
        failure, words = _enter(batch, operation, row, first, second)
        if failure:
            _refuse(failure, row, first)
        return words

    return call


@_compiled_form(legal_ids)
def _compile_legal_ids(batch: Any, i: Any, out: Any) -> Any:
    is_fit = isinstance(out, types.Array) and out.dtype == types.int64 and out.ndim == 1
    if not (is_fit and out.mutable):
        raise errors.TypingError(_UNFIT_OUT)

    def fill(batch: Any, i: Any, out: Any) -> Any:
        words = _call(batch, _LEGAL_IDS, i, 0, 0)
        count = _count_ones(words[0]) + _count_ones(words[1]) + _count_ones(words[2])
        if count > len(out):
            _refuse(_SHORT_OUT, i, count)
        number, one = 0, np.uint64(1)
        word: Any = words[0]
        for place in range(count):
            while not word:
                number += 1
                word = words[number]
            # The ones counted stand where the word has zeros below its lowest one.
            out[place] = 64 * number + _count_ones(~word & (word - one))
            word &= word - one
        return count

    return fill


@_compiled_form(len)
def _compile_len(batch: Any) -> Any:
    return (lambda batch: batch._size) if batch == _BATCH else None
