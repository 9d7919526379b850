"""Finds the syntax of a function, and trusts it only if it compiles to that function's code."""

from __future__ import annotations
import __future__

import ast
import dis
import functools
import inspect
import linecache
import weakref
from collections.abc import Iterator
from types import CodeType, FunctionType

_sources: weakref.WeakKeyDictionary[FunctionType, str] = weakref.WeakKeyDictionary()
_files: dict[str, str] = {}


def text_of(function: FunctionType) -> str:
    """The whole file of a function, as it was when first asked for. Empty if Python has none."""
    if function not in _sources:
        try:
            remember(function, "".join(inspect.findsource(function)[0]))
        except OSError:
            remember(function, "")
    return _sources[function]


def remember(function: FunctionType, text: str) -> None:
    _sources[function] = text


def text_in(code: CodeType) -> str:
    """The file of some running code, if that may be trusted."""
    return _files.get(code.co_filename) or "".join(linecache.getlines(code.co_filename))


@functools.lru_cache(maxsize=16)
def parse(text: str) -> ast.Module | None:
    try:
        return ast.parse(text)
    except SyntaxError:  # a notebook's cell need not be plain Python
        return None


def flags_of(code: CodeType) -> int:
    return code.co_flags & __future__.annotations.compiler_flag


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@functools.lru_cache(maxsize=1024)
def names_in(code: CodeType) -> frozenset[str]:
    """The globals and attributes that a function mentions."""
    return frozenset(name for inner in codes_in(code) for name in inner.co_names)


def globals_in(code: CodeType) -> list[str]:
    return sorted({step.argval for inner in codes_in(code) for step in dis.get_instructions(inner)
                   if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")})


def _first_line(node: ast.stmt | ast.expr) -> int:
    decorators: list[ast.expr] = getattr(node, "decorator_list", [])
    return decorators[0].lineno if decorators else node.lineno


def _compiles_to(code: CodeType, statements: list[ast.stmt]) -> bool:
    compiled = compile(ast.Module(statements, []), code.co_filename, "exec",
                       flags_of(code) | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return code in codes_in(compiled)


def _lambda_of(code: CodeType, lambdas: list[ast.Lambda]) -> ast.Lambda | None:
    """The innermost whose body holds all the instructions that have a place."""
    spans = [((line, column), (end_line, end_column))
             for line, end_line, column, end_column in code.co_positions() if end_column]
    fitting = [node for node in lambdas if all(
        (node.body.lineno, node.body.col_offset) <= start
        and end <= (node.body.end_lineno, node.body.end_col_offset) for start, end in spans)]
    return fitting[-1] if fitting and (spans or len(lambdas) == 1) else None


@functools.lru_cache(maxsize=256)
def _definition(code: CodeType, text: str) -> ast.FunctionDef | ast.Lambda | None:
    tree, line = parse(text), code.co_firstlineno
    whole = tree.body if tree else []
    around = [node for node in whole if _first_line(node) <= line <= (node.end_lineno or 0)]
    # A notebook compiles each statement alone. In a file, the imports change how calls compile.
    imports = [node for node in whole if isinstance(node, ast.Import | ast.ImportFrom)]
    if not any(_compiles_to(code, statements) for statements in (imports + around, around, whole)):
        return None
    nodes = [node for statement in around for node in ast.walk(statement)
             if isinstance(node, ast.FunctionDef | ast.Lambda) and _first_line(node) == line]
    if code.co_name == "<lambda>":
        return _lambda_of(code, [node for node in nodes if isinstance(node, ast.Lambda)])
    return next((node for node in nodes if getattr(node, "name", None) == code.co_name), None)


def definition(function: FunctionType) -> ast.FunctionDef | ast.Lambda | None:
    code, text = function.__code__, text_of(function)
    if node := _definition(code, text):
        _files[code.co_filename] = text
    return node
