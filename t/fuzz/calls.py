"""Writes, from the public headers, a function for each export that calls it with fuzzed arguments.

So a new export is fuzzed without anyone remembering to ask. Usage: calls.py SOURCE_DIRECTORY
"""

import sys
from pathlib import Path

SOURCE = Path(sys.argv[1])
sys.path.insert(0, str(SOURCE / "tools/api"))
import headers  # noqa: E402

# check.c makes these calls itself, on the modules that verify. Damaged input has its own tests.
OTHER_HEADERS = ("compile.h", "import.h", "jit.h", "options.h", "trap.h")
# api.c owns the modules.
OWNERS = ("gate_module_new", "gate_module_free", "gate_module_parse")

LIBRARY = headers.library_headers(SOURCE)
HANDLES = [item.name for header in LIBRARY for item in header.declarations
           if "_handle *" in item.code]
ENUMS = {item.name: max(enumerator.value for enumerator in item.enumerators)
         for header in LIBRARY for item in header.declarations
         if isinstance(item, headers.Enumeration)}
EDITS = headers.functions([header for header in LIBRARY if header.name == "edit.h"])
BUILDS = headers.functions([header for header in LIBRARY if header.name == "build.h"])
PLAIN = {
    "gate_module *": "take_module(s)",
    "gate_circuit *": "take_circuit(s)",
    "const char *": "take_string(s)",
    "bool": "take_byte(s) & 1",
    "double": "take_double(s)",
}


def take(kind):
    if kind in HANDLES:
        return f'take_handle(s, "{kind}")'
    if kind in ENUMS:
        return f"take_enum(s, {ENUMS[kind]})"
    if kind in ("uint8_t", "uint32_t", "uint64_t", "int64_t", "size_t"):
        return "take_number(s)"
    return PLAIN[kind]


def statements(function):
    parameters = iter(function.parameters)
    for parameter in parameters:
        name = parameter.name
        if not parameter.type.endswith("*") or parameter.type in PLAIN:
            yield f"{parameter.type} {name} = {take(parameter.type)};"
            continue
        item = parameter.type.removeprefix("const ").removesuffix(" *").replace("void", "uint8_t")
        count = next(parameters).name
        yield f"{item} room[MOST_ITEMS];"
        yield f"size_t {count} = take_count(s);"
        yield f"const {item} *{name} = take_array(s, room);"
        yield f"for (size_t i = 0; i < {count}; i++) room[i] = {take(item)};"
    call = f"{function.name}({', '.join(parameter.name for parameter in function.parameters)})"
    if function.result in HANDLES:
        yield f'return got_handle(s, "{function.result}", {call});'
    elif function.result == "gate_circuit *":
        yield f"return got_circuit(s, {call});"
    elif function.result == "const char *":
        yield f"return got_string({call});"
    elif function.result == "void":
        yield f"{call};"
        yield "return false;"
    else:
        yield f"return {call} != 0;"


def weight(function):
    """Most exports only read, so those that change a graph get more turns."""
    if function.name.startswith(("gate_ref_new", "gate_apply")):
        return 8
    if function in EDITS and function.parameters[0].type == "gate_circuit *":
        return 8
    return 4 if function in BUILDS else 1


functions = [function
             for function in headers.functions([h for h in LIBRARY if h.name not in OTHER_HEADERS])
             if function.name not in OWNERS and function.parameters
             and all(parameter.name != "path" for parameter in function.parameters)]
for function in functions:
    print(f"static bool call_{function.name}(struct session *s)\n{{")
    print("".join(f"    {statement}\n" for statement in statements(function)) + "}\n")
print("static const struct call calls[] = {")
for function in functions:
    print(f'    {{"{function.name}", call_{function.name}}},\n' * weight(function), end="")
print("};")
