"""What Graphviz makes of gatec's pictures."""

import collections
import json
import xml.etree.ElementTree as ElementTree

import tap

tap.require("dot")
GCD = (tap.SOURCE / "examples/gcd.gate").read_text()
# As .gate text spells them, which is also how a picture shows them.
NAMES = [r'"say \"no\""', r'"C:\\new\\"', r'"two\nlines"', r'"\\N \\G \\l"', '"<b>&amp;</b> {a|b}"',
         '"} -> ];"', '"数 число عدد 🙂"', r'"\ff\01\0d"']


def draw(text, view, form):
    dot = tap.run(tap.GATEC, "-", "--emit", "dot", "--view", view, input=text, check=True).stdout
    result = tap.run("dot", f"-T{form}", input=dot)
    tap.ok(not result.returncode and not result.stderr, f"Graphviz accepts the {view}",
           result.stderr)
    return result.stdout


def edges(view):
    """(class, from, to, label) for each edge of gcd, with a node named by its first line."""
    graph = json.loads(draw(GCD, view, "json"))
    names = {node["_gvid"]: node["label"].split("\\")[0].strip() for node in graph["objects"]}
    return [(edge.get("class"), names[edge["tail"]], names[edge["head"]], edge.get("label", ""))
            for edge in graph["edges"]]


def test_gates():
    found = edges("gates")
    tap.equal(sorted(edge[:2] + edge[3:] for edge in found if "urem" in edge[2]),
              [("depend", "depend_relay", ""), ("value", "%a = selector i64", "1"),
               ("value", "%b = selector i64", "2")], "a division has a depend and two operands")
    tap.equal(collections.Counter(edge[0] for edge in found if edge[2] == "return"),
              {"state": 1, "depend": 1, "value": 1}, "a return has an input of each sort")


def test_blocks():
    test = "test(i64 %a, i64 %b):"
    tap.equal(sorted(edge[1:] for edge in edges("blocks")),
              [("jump test(%x, %y)", test, ""), ("step:", test, ""), (test, "done:", "if_true"),
               (test, "step:", "if_false")], "the blocks are joined as in the text")


def test_names():
    text = "".join(f"func @{name}(ptr %p) -> i32 {{\njump {name}\n{name}:\n"
                   f"%{name} = load i32 %p\nreturn %{name}\n}}\n" for name in NAMES)
    for view in ("gates", "blocks"):
        svg = ElementTree.fromstring(draw(text, view, "svg"))
        shown = "\n".join(node.text for node in svg.iterfind(".//{*}text"))
        for name in NAMES:
            tap.ok(all(part in shown for part in (f"@{name}(", f"\n{name}:", f"%{name} = load")),
                   f"the {view} show {name} as it is", shown)


def test_sizes():
    """Graphviz has limits on a string's length and on a node's size."""
    text = (f"func @{'é' * 30000}(ptr %p) {{\n" + "store i8 %p, 1\n" * 5000 + "return\n}\n")
    tap.contains(draw(text, "blocks", "svg"), "é...", "a long name and a long block are cut short")


test_gates()
test_blocks()
test_names()
test_sizes()
tap.done()
