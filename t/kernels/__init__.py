"""Small circuits with tables of operands and results, and every way to run them.

values.py     types, their edge values, and results that may be one of several
meaning.py    what each operation gives, from Python's integers and fractions
kernel.py     a circuit with its rows, as text and as bytes
arithmetic.py, aggregates.py, memory.py, control.py, runtime.py    the kernels of each opcode
signatures.py    the kernels of the C ABI
runners.py    folding, the engines and the targets, through the C programs in this directory
"""
