"""Refuses Python that reads like a circuit's control flow but acts while the circuit is built.

A `return` or an assignment inside `with if_(...)` happens once, whatever the condition, and gives a
circuit that is valid but wrong. So the `with` statement is inspected wherever it has source.
"""

from __future__ import annotations

import ast
import functools
import linecache
from collections.abc import Iterable, Iterator
from types import FrameType

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_SCOPES = (*_FUNCTIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def _jumps_out(node: ast.AST, in_loop: bool = False) -> Iterator[ast.stmt]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            yield child
        elif isinstance(child, ast.Break | ast.Continue) and not in_loop:
            yield child
        elif not isinstance(child, _FUNCTIONS):
            yield from _jumps_out(child, in_loop or isinstance(child, ast.For | ast.While))


def _names(nodes: Iterable[ast.AST]) -> Iterator[ast.Name]:
    """The reads and writes of one scope's names, in the order in which Python does them."""
    for node in nodes:
        if isinstance(node, ast.Name):
            yield node
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            yield ast.copy_location(ast.Name(node.target.id, ast.Load()), node)
            yield from _names([node.value, node.target])
        elif isinstance(node, ast.Assign):
            yield from _names([node.value, *node.targets])
        elif isinstance(node, ast.AnnAssign | ast.NamedExpr) and node.value:
            yield from _names([node.value, node.target])
        elif not isinstance(node, _SCOPES):
            yield from _names(ast.iter_child_nodes(node))


def _read_first(names: Iterable[ast.Name]) -> set[str]:
    first: dict[str, ast.Name] = {}
    for name in names:
        first.setdefault(name.id, name)
    return {name.id for name in first.values() if isinstance(name.ctx, ast.Load)}


@functools.lru_cache(maxsize=16)
def _blocks(source: str) -> dict[int, tuple[ast.With, list[ast.stmt]]]:
    """For each line of the head of a `with`, that statement and the body of its function."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # a notebook's cell need not be plain Python
        return {}
    # The walk meets outer functions first, so the innermost has the last word.
    return {
        line: (block, function.body)
        for function in ast.walk(tree) if isinstance(function, _FUNCTIONS)
        for block in ast.walk(function) if isinstance(block, ast.With)
        for line in range(block.lineno, max(block.body[0].lineno, block.lineno + 1))
    }


@functools.lru_cache(maxsize=1024)
def _mistake(source: str, line: int, repeats: bool) -> tuple[str, int] | None:
    if line not in _blocks(source):
        return None
    block, function = _blocks(source)[line]
    for jump in _jumps_out(block):
        word = type(jump).__name__.lower()
        return (f"'{word}' would leave the block while the circuit is built: use gate.{word}_()",
                jump.lineno)

    inside = list(_names([block]))
    needed = _read_first(name for name in _names(function) if name.lineno > (block.end_lineno or 0))
    if repeats:
        targets = [item.optional_vars for item in block.items if item.optional_vars]
        needed |= _read_first(_names([*targets, *block.body]))
    for name in inside:
        if isinstance(name.ctx, ast.Store) and name.id in needed:
            return (f"'{name.id}' is set once, while the circuit is built, and not when the block "
                    "runs: keep the value in a gate.Var", name.lineno)
    return None


def check_block(frame: FrameType, repeats: bool) -> None:
    """Checks the `with` statement that the frame is entering."""
    file = frame.f_code.co_filename
    if mistake := _mistake("".join(linecache.getlines(file)), frame.f_lineno, repeats):
        message, line = mistake
        raise SyntaxError(message, (file, line, None, linecache.getline(file, line)))
