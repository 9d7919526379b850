"""Refuses Python that reads like a circuit's control flow but acts while the circuit is built.

A `return` or an assignment inside `with if_(...)` happens once, whatever the condition, and gives a
circuit that is valid but wrong. So the `with` statement is inspected: its source as it begins, or
where there is none, its instructions once it has ended.
"""

from __future__ import annotations

import ast
import dis
import functools
import linecache
import re
from collections.abc import Iterable, Iterator
from types import CodeType, FrameType

from . import source
from .liveness import COMPREHENSIONS, FUNCTIONS, jumps_out

Use = tuple[str, bool, int]  # a name, whether it is set there, and the line
Mistake = tuple[str, int]

_SCOPES = (*FUNCTIONS, *COMPREHENSIONS)


def _uses(nodes: Iterable[ast.AST]) -> Iterator[Use]:
    """The reads and writes of one scope's names, in the order in which Python does them."""
    for node in nodes:
        if isinstance(node, ast.Name):
            yield node.id, not isinstance(node.ctx, ast.Load), node.lineno
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            yield node.target.id, False, node.lineno
            yield from _uses([node.value, node.target])
        elif isinstance(node, ast.Assign):
            yield from _uses([node.value, *node.targets])
        elif isinstance(node, ast.AnnAssign | ast.NamedExpr) and node.value:
            yield from _uses([node.value, node.target])
        elif not isinstance(node, _SCOPES):
            yield from _uses(ast.iter_child_nodes(node))


def _read_first(uses: Iterable[Use]) -> set[str]:
    is_set = {name: is_set for name, is_set, _ in reversed(list(uses))}
    return {name for name in is_set if not is_set[name]}


def _judge_names(inside: list[Use], after: Iterable[Use],
                 repeats: bool) -> Mistake | frozenset[str]:
    needed = _read_first(after) | _read_first(inside if repeats else ())
    for name, is_set, line in inside:
        if is_set and name in needed:
            return (f"'{name}' is set once, while the circuit is built, and not when the block "
                    "runs: keep the value in a gate.Var", line)
    return frozenset(name for name, is_set, _ in inside if is_set)


@functools.lru_cache(maxsize=16)
def _blocks(text: str) -> dict[int, tuple[ast.With, list[ast.stmt]]]:
    """For each line of the head of a `with`, that statement and the body of its function."""
    tree = source.parse(text)
    # The walk meets outer functions first, so the innermost has the last word.
    return {
        line: (block, function.body)
        for function in (ast.walk(tree) if tree else ()) if isinstance(function, ast.FunctionDef)
        for block in ast.walk(function) if isinstance(block, ast.With)
        for line in range(block.lineno, max(block.body[0].lineno, block.lineno + 1))
    }


@functools.lru_cache(maxsize=1024)
def _judge_source(text: str, line: int, repeats: bool) -> Mistake | frozenset[str] | None:
    if line not in _blocks(text):
        return None
    block, function = _blocks(text)[line]
    for jump in jumps_out(block):
        word = type(jump).__name__.lower()
        return (f"'{word}' would leave the block while the circuit is built: use gate.{word}_()",
                jump.lineno)
    targets = [item.optional_vars for item in block.items if item.optional_vars]
    after = (use for use in _uses(function) if use[2] > (block.end_lineno or 0))
    return _judge_names([*_uses([*targets, *block.body])], after, repeats)


def _uses_in(instructions: Iterable[dis.Instruction]) -> Iterator[Use]:
    for step in instructions:
        if re.match("(LOAD|STORE)_(FAST(?!_AND_CLEAR)|DEREF)", step.opname):
            names = step.argval if isinstance(step.argval, tuple) else [step.argval]
            for way, name in zip(re.findall("LOAD|STORE", step.opname), names):
                yield name, way == "STORE", step.positions and step.positions.lineno or 0


def _sequel(steps: dict[int, dis.Instruction], offset: int) -> tuple[str, object]:
    """The first thing that is done from an offset on, once the stack is tidied."""
    while True:
        step = steps[min(later for later in steps if later >= offset)]
        if step.opname.startswith("JUMP"):
            offset = step.argval
        elif re.match("POP_(TOP|EXCEPT)|NOP|NOT_TAKEN|EXTENDED_ARG|CALL$", step.opname):
            offset = step.offset + 1
        else:
            return step.opname.removesuffix("_CHECK").replace("_BORROW", ""), step.argval


@functools.lru_cache(maxsize=1024)
def _judge_instructions(code: CodeType, start: int, end: int, line: int,
                        repeats: bool) -> Mistake | frozenset[str]:
    bytecode = dis.Bytecode(code)
    steps = {step.offset: step for step in bytecode}
    # A block that runs to its end goes on as one does whose exception is suppressed.
    for entry in getattr(bytecode, "exception_entries"):
        if start < entry.start < end:
            test = next(step for offset, step in steps.items()
                        if offset > entry.target and step.opname.endswith("IF_TRUE"))
            if _sequel(steps, end + 1) != _sequel(steps, test.argval):
                return ("a return, break or continue would leave the block while the circuit is "
                        "built: use gate.return_(), gate.break_() or gate.continue_()", line)
            break
    return _judge_names([*_uses_in(step for step in steps.values() if start < step.offset < end)],
                        _uses_in(step for step in steps.values() if step.offset > end), repeats)


class Inspection:
    """Of the `with` statement that a frame is entering."""

    def __init__(self, frame: FrameType, repeats: bool) -> None:
        self._frame, self._repeats = frame, repeats
        self._start, self._line = frame.f_lasti, frame.f_lineno
        self._text = source.text_in(frame.f_code)
        self._names = self._accept(_judge_source(self._text, self._line, repeats))

    def _accept(self, verdict: Mistake | frozenset[str] | None) -> frozenset[str]:
        if isinstance(verdict, tuple):
            file, (message, line) = self._frame.f_code.co_filename, verdict
            raise SyntaxError(message, (file, line, None, linecache.getline(file, line)))
        return verdict or frozenset()

    def end(self) -> frozenset[str]:
        """Gives the names that the block has set for its own use."""
        frame = self._frame
        return self._names if self._text else self._accept(_judge_instructions(
            frame.f_code, self._start, frame.f_lasti, self._line, self._repeats))
