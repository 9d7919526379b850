"""Rewrites a function so that a Frame sees its control flow, and can build both ways of a choice.

    def clip(x, top):                def clip(x, top):
        if x > top:                      def <block>():
            return top                       nonlocal x, top
        return abs(x)          =>            def <block>():
                                                 nonlocal x, top
                                                 return <frame>.return_(top)
                                             if <jump> := <frame>.if_(x > top, <block>, None, ...):
                                                 return <jump>
                                             return <frame>.return_(<frame>.callee(abs)(x))
                                         <frame> = <Frame>(<block>, ...)
                                         return <frame>.run()

Python still runs it, on the same lines, so all that is known while building means what it did.
"""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Iterable
from types import CellType, CodeType, FunctionType
from typing import Any

from . import source
from .liveness import Liveness, Names, arithmetic_names, bound, own_nodes
from .trace import BLOCK

_FRAME, _NEW_FRAME, _FACTS, _JUMP, _ITEM = "<frame>", "<Frame>", "<facts>", "<jump>", "<item>"
_COMPARISONS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt",
                ast.GtE: "ge", ast.Is: "is_", ast.IsNot: "is_not", ast.In: "in",
                ast.NotIn: "not in"}
# These look at the frame that calls them, which would be a block's.
_INTROSPECTION = {"locals", "vars", "eval", "exec", "super", "__class__"}
# What Python has made of a private name, within a class.
_MANGLED = re.compile(r"_[^_]\w*__\w*[^_]")


def _can_rewrite(body: Iterable[ast.AST]) -> bool:
    return not any(isinstance(node, ast.Yield | ast.YieldFrom)
                   or isinstance(node, ast.Name) and node.id in _INTROSPECTION
                   for node in own_nodes(body))


def _declared(body: list[ast.stmt], how: type) -> Names:
    declarations: list[Any] = [node for node in own_nodes(body) if isinstance(node, how)]
    return frozenset(name for node in declarations for name in node.names)


class _Function:
    """Rewrites the body of one function. The tree that it is given stays as it is."""

    def __init__(self, node: ast.FunctionDef, facts: list[Any], doubtful: Names) -> None:
        self._facts = facts
        self._globals, shared = _declared(node.body, ast.Global), _declared(node.body, ast.Nonlocal)
        parameters = {item.arg for item in ast.walk(node.args) if isinstance(item, ast.arg)}
        self._locals = bound(node.body) - self._globals - shared - parameters
        self._variables = self._locals | shared | parameters
        self._liveness = Liveness(node.body, self._variables, shared)
        compound = [item for item in own_nodes(node.body) if item in self._liveness.facts
                    or isinstance(item, ast.NamedExpr)]
        # Paths meet in these, so they may hold a Doubtful.
        self._doubtful = doubtful | bound(compound) & self._variables | shared
        self._at: Any = node
        self._blocks = 0

    def _make(self, kind: Any, **fields: Any) -> Any:
        """A node on the first line of the one that is being rewritten."""
        at = self._at
        end = at.end_col_offset if at.end_lineno == at.lineno else at.col_offset
        return kind(**fields, lineno=at.lineno, col_offset=at.col_offset, end_lineno=at.lineno,
                    end_col_offset=end)

    def _name(self, name: str, context: Any = ast.Load) -> Any:
        return self._make(ast.Name, id=name, ctx=context())

    def _constant(self, value: Any) -> Any:
        return self._make(ast.Constant, value=value)

    def _assign(self, target: Any, value: Any) -> Any:
        return self._make(ast.Assign, targets=[target], value=value)

    def _hook(self, name: str, *arguments: Any, keywords: Iterable[Any] = ()) -> Any:
        hook = self._make(ast.Attribute, value=self._name(_FRAME), attr=name, ctx=ast.Load())
        nodes = [item if isinstance(item, ast.AST) else self._constant(item) for item in arguments]
        return self._make(ast.Call, func=hook, args=nodes, keywords=list(keywords))

    def _parameters(self, *names: str, rest: str | None = None) -> Any:
        return ast.arguments([], [self._make(ast.arg, arg=name) for name in names],
                             rest and self._make(ast.arg, arg=rest), [], [], None, [])

    def _thunk(self, expression: Any) -> Any:
        return self._make(ast.Lambda, args=self._parameters(rest=BLOCK), body=expression)

    def _define(self, name: str, parameters: Any, body: list[Any]) -> Any:
        return self._make(ast.FunctionDef, name=name, args=parameters, body=body, decorator_list=[])

    def _block(self, out: list[Any], body: list[Any], target: Any = None) -> Any:
        """Adds a function for some statements to `out`, and gives the expression for it."""
        if not body:
            return self._constant(None)
        head = [self._make(how, names=sorted(names)) for how, names
                in ((ast.Nonlocal, self._variables), (ast.Global, self._globals)) if names]
        if target:
            head.append(self._assign(self.visit(target), self._name(_ITEM)))
        statements = head + self._all(body) + [self._make(ast.Pass)]
        self._blocks += 1
        name = f"{BLOCK}{self._blocks}"
        parameters = self._parameters(*[_ITEM] * bool(target), rest=BLOCK)
        out.append(self._define(name, parameters, statements))
        return self._name(name)

    def body(self, statements: list[ast.stmt]) -> list[Any]:
        out = [self._make(ast.AnnAssign, target=self._name(name, ast.Store),
                          annotation=self._constant(None), simple=1)
               for name in sorted(self._locals)]
        arguments = [self._block(out, statements), self._constant(tuple(sorted(self._variables))),
                     self._constant(tuple(sorted(self._doubtful & self._locals)))]
        frame = self._make(ast.Call, func=self._name(_NEW_FRAME), args=arguments, keywords=[])
        return [*out, self._assign(self._name(_FRAME, ast.Store), frame),
                self._make(ast.Return, value=self._hook("run"))]

    def _all(self, nodes: list[Any]) -> list[Any]:
        visited = [self.visit(node) for node in nodes]
        return [item for some in visited for item in (some if isinstance(some, list) else [some])]

    def visit(self, node: Any) -> Any:
        if isinstance(node, list):
            return self._all(node)
        if not isinstance(node, ast.AST) or not node._fields and not node._attributes:
            return node
        outer = self._at
        self._at = node if node._attributes else outer
        result = getattr(self, f"_on_{type(node).__name__}", self._copy)(node)
        self._at = outer
        return result

    def _copy(self, node: Any, **fields: Any) -> Any:
        rest = {name: self.visit(value)
                for name, value in ast.iter_fields(node) if name not in fields}
        return ast.copy_location(type(node)(**rest, **fields), node)

    # Statements

    def _compound(self, out: list[Any], hook: str, node: Any, *arguments: Any) -> list[Any]:
        self._facts.append(self._liveness.facts[node])
        facts = self._make(ast.Subscript, value=self._name(_FACTS),
                           slice=self._constant(len(self._facts) - 1), ctx=ast.Load())
        jump = self._make(ast.NamedExpr, target=self._name(_JUMP, ast.Store),
                          value=self._hook(hook, *arguments, facts))
        leave = self._make(ast.Return, value=self._name(_JUMP))
        return [*out, self._make(ast.If, test=jump, body=[leave], orelse=[])]

    def _on_If(self, node: ast.If) -> Any:
        out: list[Any] = []
        return self._compound(out, "if_", node, self._test(node.test), self._block(out, node.body),
                              self._block(out, node.orelse))

    def _on_While(self, node: ast.While) -> Any:
        out: list[Any] = []
        return self._compound(out, "while_", node, self._thunk(self._test(node.test)),
                              self._block(out, node.body), self._block(out, node.orelse))

    def _on_For(self, node: ast.For) -> Any:
        out: list[Any] = []
        return self._compound(out, "for_", node, self.visit(node.iter),
                              self._block(out, node.body, node.target),
                              self._block(out, node.orelse))

    def _on_Return(self, node: ast.Return) -> Any:
        return self._make(ast.Return, value=self._hook("return_", self.visit(node.value)))

    def _on_Break(self, node: ast.Break) -> Any:
        return self._make(ast.Return, value=self._hook("break_"))

    def _on_Continue(self, node: ast.Continue) -> Any:
        return self._make(ast.Return, value=self._hook("continue_"))

    def _on_Raise(self, node: ast.Raise) -> Any:
        if isinstance(node.exc, ast.Call):
            hook = self._hook("raise_", self.visit(node.exc.func), *self._all(node.exc.args),
                              keywords=self._all(node.exc.keywords))
        else:
            hook = self._hook("raise_", self.visit(node.exc))
        return self._make(ast.Expr, value=hook) if node.exc else node

    def _on_Assert(self, node: ast.Assert) -> Any:
        message = [self.visit(node.msg)] if node.msg else []
        failure = self._thunk(self._hook("raise_", self._name("AssertionError"), *message))
        hook = self._hook("choose", self._test(node.test), self._thunk(self._constant(None)),
                          failure)
        return self._make(ast.Expr, value=hook) if __debug__ else self._make(ast.Pass)

    def _guarded(self, node: ast.Try | ast.With, has_finally: bool, *caught: Any) -> Any:
        entered = ast.withitem(self._hook("trying", has_finally, *caught))
        guarded = self._make(ast.With, items=[entered], body=self._all(node.body))
        return self._copy(node, body=[guarded])

    def _on_Try(self, node: ast.Try) -> Any:
        caught = [self.visit(each.type) or self._name("BaseException") for each in node.handlers]
        return self._guarded(node, bool(node.finalbody), *caught)

    def _on_With(self, node: ast.With) -> Any:
        return self._guarded(node, False)

    def _on_Global(self, node: ast.Global | ast.Nonlocal) -> Any:
        return self._make(ast.Pass)

    _on_Nonlocal = _on_Global

    def _on_AnnAssign(self, node: ast.AnnAssign) -> Any:
        if not node.value:
            return self._make(ast.Pass)
        return self._assign(self.visit(node.target), self.visit(node.value))

    def _on_AugAssign(self, node: ast.AugAssign) -> Any:
        name = getattr(node.target, "id", "")
        if name not in self._doubtful:
            return self._copy(node)
        return [self._assign(node.target, self._on_Name(self._name(name))), self._copy(node)]

    def _on_FunctionDef(self, node: ast.FunctionDef) -> Any:
        if not _can_rewrite(node.body):
            return node
        return self._copy(node, body=_Function(node, self._facts, self._doubtful).body(node.body))

    def _on_ClassDef(self, node: ast.AST) -> Any:
        return node

    _on_AsyncFunctionDef = _on_ClassDef

    def _on_match_case(self, node: ast.match_case) -> Any:
        return self._copy(node, pattern=node.pattern)

    # Expressions

    def _on_Name(self, node: ast.Name) -> Any:
        if node.id in self._doubtful and isinstance(node.ctx, ast.Load):
            return self._hook("read_name", node, node.id)
        return node

    def _on_Lambda(self, node: ast.Lambda) -> Any:
        is_plain = _can_rewrite([node.body]) and not bound([node.body])
        return self._copy(node) if is_plain else node

    def _on_NamedExpr(self, node: ast.NamedExpr) -> Any:
        if node.target.id not in self._variables:
            return self._copy(node)
        return self._hook("assign", node.target.id, self.visit(node.value))

    def _test(self, node: ast.expr) -> Any:
        """An expression of which only the truth counts."""
        if not isinstance(node, ast.BoolOp):
            return self._hook("truth", self.visit(node))
        return self._hook("logic", isinstance(node.op, ast.Or),
                          *[self._thunk(self._test(value)) for value in node.values])

    def _on_BoolOp(self, node: ast.BoolOp) -> Any:
        return self._hook("logic", isinstance(node.op, ast.Or),
                          *map(self._thunk, self._all(node.values)))

    def _on_BinOp(self, node: ast.BinOp) -> Any:
        if isinstance(node.op, ast.Mod) and isinstance(getattr(node.left, "value", None), str):
            return self._hook("percent", node.left, self.visit(node.right))
        return self._copy(node)

    def _on_UnaryOp(self, node: ast.UnaryOp) -> Any:
        is_not = isinstance(node.op, ast.Not)
        return self._hook("not_", self._test(node.operand)) if is_not else self._copy(node)

    def _on_IfExp(self, node: ast.IfExp) -> Any:
        return self._hook("choose", self._test(node.test),
                          *map(self._thunk, self._all([node.body, node.orelse])),
                          arithmetic_names([node.body, node.orelse]))

    def _on_Compare(self, node: ast.Compare) -> Any:
        steps = [part for op, right in zip(node.ops, self._all(node.comparators))
                 for part in (_COMPARISONS[type(op)], self._thunk(right))]
        return self._hook("compare", self.visit(node.left), *steps)

    def _on_Call(self, node: ast.Call) -> Any:
        return self._copy(node, func=self._hook("callee", self.visit(node.func)))

    def _on_Subscript(self, node: ast.Subscript) -> Any:
        return self._copy(node, value=self._hook("indexed", self.visit(node.value)))

    def _on_JoinedStr(self, node: ast.JoinedStr) -> Any:
        parts = [self._hook("field", self.visit(part.value), part.conversion,
                            self.visit(part.format_spec) or "")
                 if isinstance(part, ast.FormattedValue) else part for part in node.values]
        return self._hook("text", *parts)


def _inner_code(code: CodeType) -> CodeType:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)][-1]


@functools.lru_cache(maxsize=256)
def _rewritten_code(code: CodeType, file: str, node: Any) -> tuple[CodeType, list[Any]] | None:
    if isinstance(node, ast.Lambda):
        body = [ast.copy_location(ast.Return(node.body), node.body)]
        node = ast.copy_location(ast.FunctionDef(code.co_name, node.args, body, []), node)
    if not _can_rewrite(node.body) or any(map(_MANGLED.fullmatch, source.names_in(code))):
        return None
    facts: list[Any] = []
    rewriter = _Function(node, facts, frozenset(code.co_freevars))
    # The function's own name must still mean what it does outside.
    inner = rewriter._define(BLOCK, node.args, rewriter.body(node.body))
    outer = rewriter._define("", rewriter._parameters(_NEW_FRAME, _FACTS, *code.co_freevars),
                             [inner])
    module = compile(ast.Module([outer], []), file, "exec", source.flags_of(code),
                     dont_inherit=True)
    return _inner_code(_inner_code(module)).replace(co_name=code.co_name), facts


def rewritten(function: Any, frame_type: type) -> Any:
    """The function as it is, if that has no source, is a generator, or is rewritten already."""
    if not isinstance(function, FunctionType):
        return function
    old = function.__code__
    is_new = not {_FRAME, _NEW_FRAME} & set(old.co_freevars)
    node = is_new and source.definition(function)
    if not node or not (found := _rewritten_code(old, old.co_filename, node)):
        return function
    code, facts = found
    cells = {**dict(zip(old.co_freevars, function.__closure__ or ())),
             _NEW_FRAME: CellType(frame_type), _FACTS: CellType(facts)}
    result = FunctionType(code, function.__globals__, old.co_name, function.__defaults__,
                          tuple(cells[name] for name in code.co_freevars))
    result.__kwdefaults__ = function.__kwdefaults__
    return result
