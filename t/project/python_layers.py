"""The modules of the Python package import each other in no circle, not even for annotations."""

import ast
import graphlib

import tap


def imports_of(path):
    """The modules of the package that a file imports, anywhere in it."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = ".".join(filter(None, ["gate" if node.level else "", node.module]))
            names = [f"{module}.{alias.name}" for alias in node.names]
        else:
            continue
        for package, name, *_ in (f"{name}.".split(".") for name in names):
            if package == "gate":
                yield name if name in FILES or name == "capi" else "__init__"


FILES = {path.stem: path for path in (tap.SOURCE / "bindings/python/gate").glob("*.py")}
graph = {name: set(imports_of(path)) for name, path in FILES.items()}
tap.equal(set().union(*graph.values()) - {"capi", "__init__"}, set(FILES) - {"__init__"},
          "the imports that are found reach every module")
try:
    graphlib.TopologicalSorter(graph).prepare()
    circle = None
except graphlib.CycleError as error:
    circle = error.args[1]
tap.equal(circle, None, "they make no circle")
tap.done()
