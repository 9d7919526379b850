"""A generated program: one circuit as a list of statements, its arrays, and the calls to it."""

import dataclasses

INTEGERS = ("i8", "i16", "i32", "i64")
FLOATS = ("f32", "f64")
PARAMETERS = "ptr %p0, ptr %p1, ptr %p2, ptr %p3, i32 %n, i32 %m, i64 %k, f32 %x, f64 %y"
ARRAYS = 4
MOST_ITEMS = 600  # that a circuit reaches from the start of an array
MOST_SHIFT = 40  # by which an argument points into an array, in items
MOST_RESULTS = 8


def width(kind):
    return int(kind[1:])


def size(kind):
    return width(kind) // 8


@dataclasses.dataclass(frozen=True)
class Value:
    """A name or a literal.

    A float is *loose* if it may be a NaN that arithmetic made. Engines may differ on the sign and
    payload of such a NaN, so a program never lets those bits decide anything else.
    """

    text: str
    kind: str
    loose: bool = False

    def __str__(self):
        return self.text

    @property
    def literal(self):
        return self.text[0] not in "%@"


@dataclasses.dataclass(frozen=True)
class Statement:
    """A line, as a format with a field for each operand.

    An *optional* one can be left out, or its result replaced, without making the program undefined
    or endless. `arithmetic` is the opcode, if it is one that makes NaNs. The branch, labels and
    jumps of a *diamond* go together: the label that joins its arms is the statement with a result.
    """

    form: str
    operands: tuple = ()
    result: Value | None = None
    optional: bool = False
    arithmetic: str | None = None
    diamond: str | None = None

    def __str__(self):
        text = self.form.format(*self.operands)
        if text.endswith(":"):
            return text
        return f"    {self.result} = {text}" if self.result else f"    {text}"


@dataclasses.dataclass(frozen=True)
class Call:
    """The inputs of one call. Those that are data are given as positions in the driver's pools."""

    n: int
    m: int
    scalars: int  # where %k, %x and %y come from
    contents: tuple  # where each array's items come from
    pointers: tuple  # for each pointer argument, an array and the item that it points to


@dataclasses.dataclass(frozen=True)
class Program:
    seed: int
    statements: tuple
    arrays: tuple  # for each, the type of its items and their number
    results: tuple  # the type of each 8-byte cell of @results
    calls: tuple
    has_loop: bool

    @property
    def name(self):
        return f"@seed{self.seed}"

    def text(self, attributes="", spell=str):
        lines = "\n".join(map(spell, self.statements))
        return f"export func {self.name}({PARAMETERS}) noinline{attributes} {{\n{lines}\n}}\n"

    def with_statements(self, statements):
        """The program with other statements, less those whose results nothing uses."""
        used, live = set(), []
        for statement in reversed(statements):
            if statement.result in used and statement.diamond:
                used.add(statement.diamond)
            needed_by = statement.result or statement.diamond
            if not needed_by or needed_by in used:
                used.update(statement.operands)
                live.append(statement)
        return dataclasses.replace(self, statements=tuple(reversed(live)))

    def without(self, gone):
        """Yields the programs that lack an optional statement, with stand-ins for its result."""
        rest = [statement for statement in self.statements if statement is not gone]
        old = gone.result
        if not old:
            yield self.with_statements(rest)
            return
        operands = [value for value in gone.operands
                    if value.kind == old.kind and value.loose <= old.loose]
        for new in [Value("0", old.kind), Value("1", old.kind), *operands]:
            yield self.with_statements([_substitute(statement, old, new) for statement in rest])


def _substitute(statement, old, new):
    operands = tuple(new if value == old else value for value in statement.operands)
    return dataclasses.replace(statement, operands=operands)


def reduce(program, fails):
    """Leaves out optional statements, from the last to the first, as long as `fails` holds."""
    position = len(program.statements)
    while position := min(position, len(program.statements)):
        position -= 1
        statement = program.statements[position]
        if statement.optional:
            program = next(filter(fails, program.without(statement)), program)
    return program
