"""Compares a compiled function with Python running the same source."""

import copy
import inspect
import subprocess
import sys
import traceback
import warnings

import gate
import tap


def numpy():
    """NumPy with the rules of its version 2, without which the test is skipped."""
    try:
        import numpy
    except ImportError:
        tap.skip_all("NumPy is not installed")
    if numpy.__version__.startswith("1."):
        numpy._set_promotion_state("weak")
    warnings.simplefilter("ignore")
    return numpy


def plain(value):
    """Something whose repr tells apart all that must be equal."""
    if isinstance(value, tuple | list):
        return [type(value).__name__, *map(plain, value)]
    if hasattr(value, "dtype") and value.shape:
        return str(value.dtype), value.shape, plain(value.tolist())
    return plain(value.tolist()) if hasattr(value, "tolist") else value


def outcome(function, arguments):
    try:
        result = plain(function(*arguments))
    except Exception as error:
        result = next(kind
                      for kind in type(error).__mro__ if not kind.__module__.startswith("gate"))
    return repr((result, plain(arguments)))


def agrees(function, *cases, name=None, duplicate=copy.deepcopy):
    """On both compilers, in its result or the class of its exception, and in its arguments."""
    compiled = gate.jit(function)
    cases = [case if isinstance(case, tuple) else (case,) for case in cases]
    expected = [outcome(function, duplicate(case)) for case in cases]
    got = [outcome(compiled, duplicate(case)) for case in cases]
    compiled.optimize()
    hot = [outcome(compiled, duplicate(case)) for case in cases]
    faults = [f"{case}: {first}, then {second}, not {right}"
              for case, first, second, right in zip(cases, got, hot, expected)
              if not first == second == right]
    if not compiled.specializations:
        try:
            compiled(*cases[0])
        except Exception:
            faults.append(traceback.format_exc())
    if not name and function.__name__ == "<lambda>":
        name = inspect.getsourcelines(function)[0][0].strip()[:90]
    tap.ok(not faults, name or function.__name__.replace("_", " "), "\n".join(faults))


def agree_on(*cases):
    return lambda function: agrees(function, *cases)


def refused(part, *arguments, kind=TypeError):
    """With advice, and with a line of the function at the end of the traceback."""
    def check(function):
        name = function.__name__.replace("_", " ")
        error = tap.raises(kind, part, f"refused: {name}", gate.jit(function), *arguments)
        lines, first = inspect.getsourcelines(function)
        frames = traceback.extract_tb(error.__traceback__) if error else []
        tap.ok(any(first <= frame.lineno < first + len(lines) and frame.name == function.__name__
                   for frame in frames), "at its own line", frames)
    return check


def python(text, *options, **keywords):
    """Runs a script, or with the option -i types it at the prompt."""
    if "-i" in options:
        keywords["input"] = text
    else:
        (path := tap.directory() / "script.py").write_text(text)
        options += (path,)
    return subprocess.run([sys.executable, *options], capture_output=True, text=True, timeout=100,
                          **keywords)


def prints(text, expected, name, *options, **keywords):
    result = python(text, *options, **keywords)
    tap.ok(result.stdout == expected and not result.returncode, name, result.stdout + result.stderr)
