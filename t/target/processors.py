"""What CPUs and features imply, and what this machine has, against clang."""

import re

import tap

X86 = next(target for target in tap.TARGETS if target.name == "x86_64")
HOST = next(target for target in tap.TARGETS if target.native)


def circuit(name="f", **attributes):
    spelt = "".join(f' attribute("gate.{key}", "{value}")' for key, value in attributes.items())
    return f"export func @{name}(){spelt} {{\n return\n}}\n"


def ask(target, cpu="generic", features="", text=circuit()):
    result = tap.run(tap.BUILD / "t/target/features", target.triple, cpu, features, text,
                     check=True)
    return [set(line.replace(",", "").split()) for line in result.stdout.splitlines()]


def needs(*arguments, **options):
    return ask(*arguments, **options)[0]


def known(target, *options):
    """A refusal lists the names that there are."""
    result = tap.run(tap.GATEC, "-", "--target", target.triple, *options, "-o",
                     tap.directory() / "refused", input=circuit())
    return result.stderr.partition("the known ones: ")[2].split()


def clang_features(target, *options, source="void f(void) {}"):
    """For each function, those that are on."""
    code = tap.run(tap.CLANG, f"--target={target.triple}", *options, "-S", "-emit-llvm", "-o-",
                   "-xc", "-", input=source, check=True).stdout
    groups = dict(re.findall(r'attributes #(\d+) .*"target-features"="([^"]*)"', code))
    return [set(re.findall(r"\+([^,]+)", groups[number]))
            for number in re.findall(r"(?m)^define .* #(\d+)", code)]


def x86_features(choices):
    source = "".join(f'__attribute__((target("{choice}"))) void f{i}(void) {{}}'
                     for i, choice in enumerate(choices))
    return clang_features(X86, source=source)


def check_cpus(target, features):
    """Clang leaves out some of what a version of AArch64 implies, so both sides are completed."""
    cpus = [cpu for cpu in known(target, "--cpu", "z80") if cpu != "generic"]
    theirs = (x86_features(f"arch={cpu}" for cpu in cpus) if target is X86 else
              [clang_features(target, f"-mcpu={cpu}")[0] for cpu in cpus])
    differences = {cpu: needs(target, cpu) ^ needs(target, features=",".join(
        f"+{name}" for name in names & features)) for cpu, names in zip(cpus, theirs, strict=True)}
    tap.ok(len(cpus) > 3 and not any(differences.values()), f"{target.name}: CPUs are as in clang",
           {cpu: names for cpu, names in differences.items() if names})


def check_x86_features(features):
    features = sorted(features - {"ermsb", "fsrm"})
    gifts = {"crc32", "popcnt"}  # clang adds these to sse4.2, and LLVM does not
    tap.equal([needs(X86, features=f"+{name}") - gifts for name in features],
              [names.intersection(features) - gifts for names in x86_features(features)],
              "a feature brings what it implies")
    tap.equal([needs(X86, "sapphirerapids", f"-{name}") for name in features],
              [names.intersection(features) for names in x86_features(
                  f"arch=sapphirerapids,no-{name}" for name in features)],
              "and takes with it what implies it")


tap.require(tap.CLANG)
for each in tap.TARGETS:
    listed = set(known(each, "--features", "+z80"))
    tap.ok(0 < len(listed) <= 64, f"{each.name}: the features fit a set")
    check_cpus(each, listed)
    if each is X86:
        check_x86_features(listed)

tap.equal(needs(X86), set(), "the baseline needs nothing")
tap.equal(needs(X86, features="+cx16",
                text=circuit(features="+bmi") + circuit("g", cpu="athlon64")),
          {"cx16", "bmi", "prfchw"}, "circuits add their own CPUs and features")
tap.equal(needs(X86, features="+bmi", text=circuit(features="-bmi")), set(), "or take them away")
present, lacking = ask(HOST, "native")
tap.equal(lacking, set(), "this machine has what `native` needs")
if HOST is X86:
    everything, lacking = ask(X86, features=",".join(
        f"+{name}" for name in known(X86, "--features", "+z80")))
    tap.equal(present, clang_features(X86, "-march=native")[0] & everything, "as clang finds too")
    tap.equal(lacking, everything - present, "and the rest are named as lacking")
tap.done()
