"""What the syntax of a function says about its variables, for the statements that join paths."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

Names = frozenset[str]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LOOPS = (ast.For, ast.While)
_REDUCING = {ast.Add: "+", ast.Sub: "+", ast.Mult: "*", ast.BitAnd: "&", ast.BitOr: "|",
             ast.BitXor: "^"}
_DIVIDING = (ast.FloorDiv, ast.Mod, ast.RShift)
_FEW_OPERATORS = 4
_NOTHING: Names = frozenset()


def own_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and those within, apart from the insides of functions and classes."""
    stack = list(nodes)
    while stack:
        yield (node := stack.pop())
        if isinstance(node, ast.comprehension):
            stack += [node.iter, *node.ifs]
        elif not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            stack += ast.iter_child_nodes(node)


def bound(nodes: Iterable[ast.AST]) -> Names:
    """The names that these set or delete."""
    names = set()
    for node in own_nodes(nodes):
        if isinstance(node, ast.Name):
            names.add(None if isinstance(node.ctx, ast.Load) else node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        else:
            names.add(getattr(node, "name", getattr(node, "rest", None)))
    return frozenset(filter(None, names))


def jumps_out(node: ast.AST, in_loop: bool = False) -> Iterator[ast.stmt]:
    """The returns, breaks and continues that leave the body of a statement."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            yield child
        elif isinstance(child, ast.Break | ast.Continue) and not in_loop:
            yield child
        elif not isinstance(child, FUNCTIONS):
            yield from jumps_out(child, in_loop or isinstance(child, _LOOPS))


def _read(node: ast.AST) -> Names:
    return frozenset(
        (inner.target if isinstance(inner, ast.AugAssign) else inner).id  # type: ignore[union-attr]
        for inner in ast.walk(node)
        if isinstance(inner, ast.Name) and not isinstance(inner.ctx, ast.Store)
        or isinstance(inner, ast.AugAssign) and isinstance(inner.target, ast.Name)
    )


def _surely_set(targets: Iterable[ast.AST]) -> Names:
    return frozenset(node.id for target in targets for node in own_nodes([target])
                     if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))


def _reduction(statement: ast.AST) -> tuple[str, str, int] | None:
    """The variable that a statement reduces, how, and how many times it names it for that."""
    match statement:
        case ast.AugAssign(ast.Name(name), op) if type(op) in _REDUCING:
            return name, _REDUCING[type(op)], 1
        case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(first), op)) if first == name:
            return (name, _REDUCING[type(op)], 2) if type(op) in _REDUCING else None
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("min" | "max" as way), [_, _] as two)):
            return (name, way, 2) if name in [getattr(item, "id", None) for item in two] else None
    return None


def _is_short(loop: ast.AST) -> bool:
    """Whether a loop is over a few things that are written out."""
    match loop:
        case ast.For(iter=ast.Tuple() | ast.List()):
            return True
        case ast.For(iter=ast.Call(ast.Name("range"), bounds)):
            numbers = [getattr(getattr(item, "operand", item), "value", None) for item in bounds]
            return all(isinstance(number, int) and number <= 4 for number in numbers)
    return False


def arithmetic_names(nodes: Iterable[ast.AST]) -> Names | None:
    """The names in a few assignments or expressions that only overflow can fail, or else None."""
    every = [inner for node in nodes for inner in ast.walk(node)]
    for node in every:
        match node:
            case ast.BinOp(_, op, right) | ast.AugAssign(_, op, right):
                is_by_constant = isinstance(right, ast.Constant) and right.value
                if type(op) not in _REDUCING and not (isinstance(op, _DIVIDING) and is_by_constant):
                    return None
            case ast.Constant(int(number)) if number < 2**32:
                pass
            case _ if not isinstance(node, ast.Assign | ast.Name | ast.operator | ast.expr_context):
                return None
    is_few = sum(isinstance(node, ast.operator) for node in every) <= _FEW_OPERATORS
    return frozenset(node.id for node in every if isinstance(node, ast.Name)) if is_few else None


class Facts:
    """What is known of one `if` or loop. It also stands for that site in a Plan."""

    def __init__(self, node: ast.If | ast.For | ast.While, after: Names,
                 next_round: Names = _NOTHING,
                 carried: Names = _NOTHING) -> None:
        self._node = node
        self.after = after  # what may be read after the statement
        self.next_round = next_round  # or after a round
        self.carried = carried  # what a round may set, and the next read

    def _inner_loops(self) -> list[ast.AST]:
        return [node for node in own_nodes(self._node.body) if isinstance(node, _LOOPS)]

    def arithmetic_names(self) -> Names | None:
        return arithmetic_names([*self._node.body, *self._node.orelse])

    def has_loops(self) -> bool:
        return bool(self._inner_loops())

    def is_innermost(self) -> bool:
        return all(map(_is_short, self._inner_loops()))

    def leaves_early(self) -> bool:
        return any(not isinstance(jump, ast.Continue) for jump in jumps_out(self._node))

    def reductions(self) -> dict[str, str | None]:
        """How a loop reduces each variable that outlasts a round, or None if it does not."""
        nodes = [node for statement in self._node.body for node in ast.walk(statement)]
        found = [reduction for node in nodes if (reduction := _reduction(node))]
        result = {}
        for name in sorted(self.carried | self.next_round & bound([self._node])):
            own = [(way, uses) for reduced, way, uses in found if reduced == name]
            mentions = sum(isinstance(node, ast.Name) and node.id == name for node in nodes)
            is_only_reduced = sum(uses for _, uses in own) == mentions
            result[name] = own[0][0] if is_only_reduced and len(dict(own)) == 1 else None
        return result


class Liveness:
    """The Facts of each such statement of a function, found by going backwards."""

    def __init__(self, body: list[ast.stmt], variables: Names, shared: Names) -> None:
        self.facts: dict[ast.AST, Facts] = {}
        self._reads: dict[ast.AST, Names] = {}
        scopes = [node for node in own_nodes(body)
                  if isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.GeneratorExp))]
        self._variables = variables
        # Inner functions may use variables at any time.
        self._always = shared.union(*map(_read, scopes))
        self._set_within = frozenset(name for scope in scopes for node in ast.walk(scope)
                                     if isinstance(node, ast.Nonlocal) for name in node.names)
        self._before(body, self._always, (_NOTHING, _NOTHING))

    def _read(self, node: ast.AST) -> Names:
        if node not in self._reads:
            self._reads[node] = _read(node) | self._always
        return self._reads[node]

    def _before(self, body: list[ast.stmt], live: Names, exits: tuple[Names, Names]) -> Names:
        for statement in reversed(body):
            live = self._before_one(statement, live, exits)
        return live

    def _before_loop(self, loop: ast.For | ast.While, after: Names,
                     exits: tuple[Names, Names]) -> Names:
        is_for = isinstance(loop, ast.For)
        start = self._read(loop.iter if isinstance(loop, ast.For) else loop.test)
        targets = [loop.target] if isinstance(loop, ast.For) else []
        following = self._before(loop.orelse, after, exits) | (_NOTHING if is_for else start)
        head = _NOTHING
        for _ in range(2):  # what is live at the head is also live at the end of the body
            following |= head
            head = self._before(loop.body, following, (after, following)) - _surely_set(targets)
            head = head.union(self._always, *map(self._read, targets))
        changed = bound([*targets, *loop.body, *([] if is_for else [getattr(loop, "test")])])
        self.facts[loop] = Facts(loop, after, following,
                                 head & (changed | self._set_within) & self._variables)
        return following | start

    def _before_one(self, statement: ast.stmt, live: Names, exits: tuple[Names, Names]) -> Names:
        match statement:
            case ast.For() | ast.While():
                return self._before_loop(statement, live, exits)
            case ast.If(test, then, otherwise):
                self.facts[statement] = Facts(statement, live)
                return (self._read(test) | self._before(then, live, exits)
                        | self._before(otherwise, live, exits))
            case ast.Break() | ast.Continue():
                return exits[isinstance(statement, ast.Continue)]
            case ast.Return():
                return self._read(statement)
            case ast.Assign(targets):
                return live - _surely_set(targets) | self._read(statement)
            case ast.AnnAssign(target, _, value) if value:
                return live - _surely_set([target]) | self._read(statement)
        # Within any other statement, control may go from anywhere to anywhere.
        live |= self._read(statement)
        parts = [] if isinstance(statement, (*FUNCTIONS, ast.ClassDef)) else [
            statement, *getattr(statement, "handlers", ()), *getattr(statement, "cases", ())]
        inner = [self._before(getattr(part, field, []), live, exits)
                 for part in parts for field in ("body", "orelse", "finalbody")]
        return live.union(*inner)
