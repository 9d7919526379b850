"""Kernels in which gcc's code calls a circuit, and a circuit calls gcc's, by one C signature."""

import dataclasses
import itertools

from .kernel import Kernel, Row
from .values import I64

SLOT_SIZE = 512  # as in passing.h


@dataclasses.dataclass(frozen=True)
class CType:
    gate: str
    c: str  # a type specifier, to which a declarator can be added
    leaves: tuple = (("", False),)  # the path to each scalar or vector, and whether it is a bool
    extension: str = ""  # how C widens it to an int


def vector(lanes, element, size):
    return CType(f"<{lanes} x {element.gate}>",
                 f"__typeof__({element.c} __attribute__((vector_size({size}))))")


def array(length, element):
    return CType(f"[{length} x {element.gate}]", f"__typeof__({element.c}[{length}])",
                 tuple((f"[{i}]{path}", is_bool) for i in range(length)
                       for path, is_bool in element.leaves))


def struct(*fields, packed=False):
    members = "".join(f"{field.c} f{i}; " for i, field in enumerate(fields))
    return CType("packed " * packed + "{" + ", ".join(field.gate for field in fields) + "}",
                 f"struct {'__attribute__((packed)) ' * packed}{{ {members}}}",
                 tuple((f".f{i}{path}", is_bool) for i, field in enumerate(fields)
                       for path, is_bool in field.leaves))


BOOL = CType("i1", "bool", (("", True),), "zext")
CHAR, UCHAR, SHORT, USHORT = (CType(f"i{bits}", f"{prefix}int{bits}_t", extension=extension)
                              for bits in (8, 16)
                              for prefix, extension in (("", "sext"), ("u", "zext")))
INT, LONG, WIDE = CType("i32", "int32_t"), CType("i64", "int64_t"), CType("i128", "__int128")
FLOAT, DOUBLE, POINTER = CType("f32", "float"), CType("f64", "double"), CType("ptr", "void *")
NARROW = [BOOL, CHAR, UCHAR, SHORT, USHORT]
PROMOTED = [INT, LONG, DOUBLE, POINTER]
SCALARS = NARROW + PROMOTED + [FLOAT]
VECTORS = [vector(2, FLOAT, 8), vector(8, CHAR, 8), vector(4, FLOAT, 16), vector(2, LONG, 16)]


class Signature:
    """The result counts as one more value, after the parameters. Those from `named` on are
    variadic. A narrow value's slots hold the int that it widens to."""

    def __init__(self, topic, result, params, named=None):
        self.topic = topic
        self.values = list(params) + [result] * bool(result)
        self.result, self.count = result, len(params)
        self.is_variadic = named is not None
        self.named = named or len(params)

    def declared(self, i):
        """A parameter or the result in .gate text."""
        value = self.values[i]
        return value.gate if value == BOOL else f"{value.gate} {value.extension}".strip()

    def gate_type(self, name="", with_names=False, with_extras=False):
        params = [self.declared(i) + f" %v{i}" * with_names for i in range(self.named)]
        params += ["..."] * self.is_variadic
        params += [self.declared(i) for i in range(self.named, self.count) if with_extras]
        result = f" -> {self.declared(self.count)}" if self.result else ""
        return f"{name}({', '.join(params)}){result}"

    def gate_send(self, i):
        """Defines %v<i>. A narrow value is cut from a word with other bits above it."""
        value = self.values[i]
        text = f"%from{i} = offset @given, {i * SLOT_SIZE}\n"
        if not value.extension:
            return f"{text}%v{i} = load {value.gate} %from{i}\n"
        return f"""{text}%word{i} = load i32 %from{i} volatile
            %dirty{i} = xor i32 %word{i}, {0x5A5A << int(value.gate[1:])}
            %v{i} = trunc i32 %dirty{i} to {value.gate}\n"""

    def gate_receive(self, i):
        value = self.values[i]
        text = f"%to{i} = offset @seen, {i * SLOT_SIZE}\n"
        if not value.extension:
            return f"{text}store {value.gate} %to{i}, %v{i}\n"
        return f"""{text}%int{i} = {value.extension} {value.gate} %v{i} to i32
            store i32 %to{i}, %int{i}\n"""

    def circuits(self):
        last = self.count
        callee = "%list = slot va_list\nva_start %list\n" * self.is_variadic
        callee += "".join(f"%v{i} = va_arg {self.values[i].gate} %list\n"
                          for i in range(self.named, last))
        callee += "va_end %list\n" * self.is_variadic + "".join(map(self.gate_receive, range(last)))
        callee += f"{self.gate_send(last)}return %v{last}" if self.result else "return"
        arguments = ", ".join(f"%v{i}" for i in range(last))
        call = f"call func{self.gate_type(with_extras=True)} @NAME_callee({arguments})\n"
        caller = "".join(map(self.gate_send, range(last)))
        caller += f"%v{last} = {call}{self.gate_receive(last)}" if self.result else call
        return f"""
            import func {self.gate_type("@NAME_callee")}
            import func @NAME_call(ptr) -> i64
            import func @NAME_be_called(ptr) -> i64
            func {self.gate_type("@KERNEL.callee", with_names=True)} {{\n{callee}\n}}
            func @KERNEL.caller() {{\n{caller}return\n}}"""

    def c_slot(self, side, i):
        return f"{side}({'int' if self.values[i].extension else f'NAME_{i}'}, {i})"

    def c_leaves(self, i):
        if self.values[i].extension:
            return f"{{{i}, 0, sizeof(int), 0}}, "
        return "".join(f"{{{i}, {f'offsetof(NAME_{i}, {path[1:]})' if path else 0}, "
                       f"sizeof(GIVEN(NAME_{i}, 0){path}), {int(is_bool)}}}, "
                       for path, is_bool in self.values[i].leaves)

    def c_functions(self):
        last, everything = self.count, range(len(self.values))
        params = [f"NAME_{i} v{i}" for i in range(self.named)] + ["..."] * self.is_variadic
        result = f"NAME_{last}" if self.result else "void"
        callee = f"va_list list; va_start(list, v{self.named - 1});" * self.is_variadic
        for i in range(last):
            value = f"v{i}" if i < self.named else f"va_arg(list, NAME_{i})"
            callee += f"{self.c_slot('SEEN', i)} = {value};\n"
        callee += "va_end(list);" * self.is_variadic
        call = f"callee({', '.join(self.c_slot('GIVEN', i) for i in range(last))});"
        if self.result:
            callee += f"return {self.c_slot('GIVEN', last)};"
            call = f"{self.c_slot('SEEN', last)} = {call}"
        narrowing = "".join(f"GIVEN(int, {i}) = (NAME_{i})(GIVEN(int, {i})"
                            f"{' & 1' * (value == BOOL)});"
                            for i, value in enumerate(self.values) if value.extension)
        return f"""
            {"".join(f"typedef {self.values[i].c} NAME_{i};" for i in everything)}
            static const struct leaf NAME_leaves[] = {{
                {"".join(map(self.c_leaves, everything))}{{0}}
            }};
            static void NAME_prepare(void) {{ prepare(NAME_leaves); {narrowing} }}
            {result} NAME_callee({", ".join(params) or "void"}) {{ {callee} }}
            uint64_t NAME_call(__typeof__(NAME_callee) *callee)
            {{ NAME_prepare(); {call} return lost(NAME_leaves); }}
            uint64_t NAME_be_called(void (*caller)(void))
            {{ NAME_prepare(); caller(); return lost(NAME_leaves); }}\n"""

    @property
    def is_wide(self):
        return any(WIDE.gate in value.gate for value in self.values)

    def c_text(self, name):
        text = self.c_functions().replace("NAME", name)
        return f"#ifdef __SIZEOF_INT128__{text}#endif\n" if self.is_wide else text

    def kernel(self, name, c):
        """Its results are the values lost on the way into a circuit, and out of one, as bits."""
        title = f"{self.topic}: func{self.gate_type(with_extras=True)}"
        return Kernel("call", title, [], [I64, I64],
                      f"%r0 = call @{name}_call(@KERNEL.callee)\n"
                      f"%r1 = call @{name}_be_called(@KERNEL.caller)", [Row((), (0, 0))] * 4,
                      declarations=self.circuits().replace("NAME", name),
                      shared="import global @given i8\nimport global @seen i8", c=c,
                      is_interpreted="<" not in title, pointer_bits=64 if self.is_wide else None)


def kernels(signatures):
    """They share their C, so that it is compiled once for each target."""
    named = {f"c{i}": signature for i, signature in enumerate(signatures)}
    c = '#include "passing.h"\n' + "".join(each.c_text(name) for name, each in named.items())
    return [signature.kernel(name, c) for name, signature in named.items()]


SHAPES = {
    "narrow integers and bool": NARROW,
    "scalars": PROMOTED + [FLOAT, WIDE],
    "integer structs": [struct(CHAR), struct(array(3, CHAR)), struct(SHORT, BOOL), struct(LONG),
                        struct(INT, INT, INT), struct(POINTER, LONG), struct(array(9, UCHAR)),
                        struct(array(7, SHORT)), struct(WIDE)],
    "homogeneous structs": [struct(array(count, element)) for element in (FLOAT, DOUBLE)
                            for count in range(1, 6)]
    + [struct(DOUBLE, DOUBLE, DOUBLE), struct(struct(FLOAT), array(2, struct(FLOAT)))],
    "mixed structs": [struct(FLOAT, INT), struct(FLOAT, DOUBLE), struct(LONG, DOUBLE),
                      struct(DOUBLE, CHAR), struct(INT, FLOAT, FLOAT), struct(FLOAT, FLOAT, BOOL)],
    "large structs": [struct(LONG, LONG, LONG), struct(array(17, CHAR)), struct(array(17, INT)),
                      struct(CHAR, array(20, DOUBLE)), struct(CHAR, WIDE)],
    "packed structs": [struct(*fields, packed=True) for fields in (
        (CHAR, INT), (CHAR, DOUBLE), (INT, CHAR), (FLOAT, FLOAT), (LONG, INT), (DOUBLE,),
        (DOUBLE, DOUBLE), (array(4, DOUBLE),))],
    "empty structs": [struct(), struct(struct(), FLOAT), struct(INT, struct(), DOUBLE)],
    "vectors": VECTORS + [struct(VECTORS[0], VECTORS[1]), struct(VECTORS[2]),
                          struct(array(3, VECTORS[2])), struct(VECTORS[0], INT)],
}


def shapes():
    """Each type alone, then where the registers of each class run out, and as a variadic one."""
    for topic, types in SHAPES.items():
        for type_ in types:
            yield Signature(topic, type_, [type_, DOUBLE])
            for integers, floats in ((1, 1), (3, 6), (5, 7), (7, 9)):
                params = [INT] * integers + [DOUBLE] * floats + [type_, FLOAT, INT, type_]
                yield Signature(topic, type_, params)
            if type_ in NARROW:
                yield Signature(topic, type_, [type_] * 10)
            elif type_ != FLOAT:
                yield Signature(topic, type_, [type_, *[type_, INT, type_, DOUBLE] * 3], 1)


def random_struct(chance, depth=0):
    palette = chance.choice([SCALARS, SCALARS, [FLOAT], [DOUBLE], [FLOAT, INT], [DOUBLE, LONG]])

    def field():
        roll = chance.random()
        if roll < 0.15:
            return array(chance.randint(1, 3), chance.choice(palette))
        return random_struct(chance, 1) if roll < 0.3 and not depth else chance.choice(palette)

    return struct(*(field() for _ in range(chance.choice([1, 2, 2, 3, 4]))),
                  packed=chance.random() < 0.08)


def random_signatures(chance, count):
    def value(scalars):
        return random_struct(chance) if chance.random() < 0.4 else chance.choice(scalars)

    topics = ["random signatures", "variadic calls", "random signatures", "40 arguments"]
    for topic in itertools.islice(itertools.cycle(topics), count):
        result = value(SCALARS + [None])
        params = [value(SCALARS) for _ in range(40 if topic[0] == "4" else chance.randint(0, 12))]
        if topic == "variadic calls":
            params.append(value(PROMOTED))
            extras = [value(PROMOTED) for _ in range(chance.randint(0, 16))]
            yield Signature(topic, result, params + extras, len(params))
        else:
            yield Signature(topic, result, params)
