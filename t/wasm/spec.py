"""The tests of WebAssembly's specification, from spec.tar.xz in the folder that GATE_WASM names.

    spec.py                       all on the default configuration, and a share on each other one
    spec.py --all [PATTERN...]    all on each configuration; or those whose names match
"""

import fnmatch
import sys

import scripts
import tap

DEFAULT = scripts.Configuration("fast", 2, "guard-pages")


def chosen(items, patterns, name):
    """The items that match a pattern; or all of them, if the patterns are about something else."""
    return [item for item in items
            if any(fnmatch.fnmatch(name(item), pattern) for pattern in patterns)] or items


tap.require("wast2json", "wat2wasm")
sources = scripts.specification()
if not sources:
    tap.skip_all(f"the specification's tests are not in {scripts.ARCHIVE}; see GATE_WASM")

is_whole, patterns = sys.argv[1:2] == ["--all"], sys.argv[2:]
every_script = [scripts.Script(path) for path in chosen(sources, patterns, lambda path: path.name)]
configurations = chosen(scripts.CONFIGURATIONS, patterns, str)
for turn, configuration in enumerate(configurations):
    share = every_script[turn::len(configurations)]
    scripts.check(every_script if is_whole or configuration == DEFAULT else share, configuration)
tap.done()
