"""Kinds, and the forms in which their values cross between Python and machine code.

A kind is the type of something that is known only at run time: a subclass of Value, or one of
those in kinds.py. Such a thing is held in gates, one for each of the kind's scalar leaves.

    kind.leaves()       the scalar kind of each gate
    kind.split(value)   the gates of a value, which is first converted if nothing is lost by that
    kind.join(gates)    the value that takes its gates from an iterator
    kind.form()         how the extension turns the leaves into a Python object, and back

Each leaf takes a 64-bit word, or two if it is wider. forms.h has the codes of the forms.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable
from typing import Any, NamedTuple

Kind = Any

WRITABLE = 1
UNIT_STRIDE = 2
BORROWS = 4
ANY_LAYOUT = 8

_LAYOUT = struct.Struct("4i")


class Form(NamedTuple):
    layout: bytes
    type: type | None
    detail: Any


def form(code: str, python_type: type | None = None, detail: Any = None, *, size: int = 0,
         flags: int = 0, rank: int = 0) -> Form:
    return Form(_LAYOUT.pack(ord(code), size, flags, rank), python_type, detail)


def tuple_of(forms: Iterable[Form], python_type: type = tuple) -> Form:
    return form("t", python_type, tuple(forms))


IGNORED = form("k")
RAISED = form("x")
PLAIN_ADDRESS = form("r", detail=0)


def words_of(leaf: Kind) -> int:
    return 2 if leaf.bits > 64 else 1


def count_words(kinds: Iterable[Kind]) -> int:
    return sum(words_of(leaf) for kind in kinds for leaf in kind.leaves())
