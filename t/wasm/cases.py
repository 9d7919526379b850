"""Our own scripts, in cases/, on each configuration."""

import scripts
import tap

tap.require("wast2json", "wat2wasm")
cases = scripts.own_scripts()
for configuration in scripts.CONFIGURATIONS:
    scripts.check(cases, configuration)
tap.done()
