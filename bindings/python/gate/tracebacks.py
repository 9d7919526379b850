"""Tracebacks that show the user's functions and lines, as if Python had run them."""

from __future__ import annotations

import sys
from types import FrameType, TracebackType

from . import trace
from .trace import Place

_TEMPLATE = compile("frame()", "", "eval")
# A table of lines in which each instruction is on the first, and has no columns.
_NO_COLUMNS = bytes([0b1_1101_000, 0]) * (len(_TEMPLATE.co_code) // 2)


def _frame_at(file: str, name: str, line: int) -> FrameType:
    code = _TEMPLATE.replace(co_filename=file, co_name=name, co_firstlineno=line,
                             co_linetable=_NO_COLUMNS)
    frame: FrameType = eval(code, {"frame": sys._getframe})
    return frame


def through(places: list[Place], inner: TracebackType | None = None) -> TracebackType | None:
    """`places` begins with the innermost."""
    for file, name, line in places:
        inner = TracebackType(inner, _frame_at(file, name, line), 0, line)
    return inner


def frames_in(error: BaseException) -> list[tuple[FrameType, int]]:
    """The user's frames that an exception has left, with their lines, the innermost first."""
    frames = []
    step = error.__traceback__
    while step:
        if trace.is_outside(step.tb_frame.f_globals):
            frames.append((step.tb_frame, step.tb_lineno))
        step = step.tb_next
    return frames[::-1]


def without_builder(error: BaseException, *carriers: BaseException) -> BaseException:
    """Leaves this package out of the traceback of a failure, which others may have carried on."""
    frames = [frame for each in (error, *carriers) for frame in frames_in(each)]
    return error.with_traceback(through(trace.places_of(frames))) if frames else error
