"""Seeded random circuits that hold many tagged values across calls, loops and merges.

Each statement is written twice, as text and as a step of a model in which nothing moves. The model
gives the expected output.
"""

import dataclasses
import itertools
import random
import re

MASK = (1 << 40) - 1
FUEL = 12

HELPERS = """
func @pick(ptr %glue, tagged %a, tagged %b, i1 %first) -> tagged collects glue(0) {
    call_stub collect(%glue)
    %picked = select tagged %first, %a, %b
    return %picked
}

func @pick_or_throw(ptr %glue, tagged %a, tagged %b, i1 %first) -> tagged collects throws glue(0) {
    branch %first, fine, fail
fine:
    %picked = call @pick(%glue, %a, %b, 1)
    return %picked
fail:
    %ignored = call_stub throw_value(%glue, %b)
    return %a
}
"""


@dataclasses.dataclass(eq=False)
class Object:
    number: int
    link: "Object | None" = None


class Deoptimized(Exception):
    pass


class Block:
    """Variables are t0, t1, ... (objects), `hash` and `fuel`; the model also has two slots."""

    def __init__(self, index, variables, rng, serials):
        self.rng, self.serials = rng, serials
        self.objects = variables[2:]
        self.at_start = {name: f"%b{index}.{name}" for name in variables}
        self.values = dict(self.at_start)
        self.lines, self.steps = [], []
        self.targets, self.choose = [], None

    def emit(self, text):
        name = f"%v{next(self.serials)}"
        self.lines.append(f"{name} = {text}")
        return name

    def pick(self, count):
        """Names of object variables, and then their values."""
        names = self.rng.choices(self.objects, k=count)
        return *names, *(self.values[name] for name in names)

    def assign(self, name, value, model):
        self.values[name] = value
        self.steps.append(lambda s: s.update({name: model(s)}))

    def mix(self, value, model):
        product = self.emit(f"mul i64 {self.values['hash']}, 31")
        total = self.emit(f"add i64 {product}, {value}")
        self.assign(
            "hash", self.emit(f"and i64 {total}, {MASK}"),
            lambda s: s["hash"] * 31 + model(s) & MASK
        )

    def coin(self, bits=1):
        """A test that fails once in 2**bits times, and its model."""
        mask = (1 << bits) - 1 << self.rng.randrange(8)
        masked = self.emit(f"and i64 {self.values['hash']}, {mask}")
        return self.emit(f"ne i64 {masked}, 0"), lambda s: s["hash"] & mask != 0

    def call(self):
        return self.rng.choice(["call @", "call_stub "])

    def allocate(self, name=None):
        number = self.rng.randrange(1000)
        value = self.emit(f"{self.call()}new(%glue, {number})")
        self.assign(name or self.rng.choice(self.objects), value, lambda s: Object(number))

    def collect(self):
        self.lines.append(f"{self.call()}collect(%glue)")

    def move(self):
        to, source, _, value = self.pick(2)
        if self.rng.random() < 0.3:
            value = self.emit(f"tagged_from {self.emit(f'tagged_bits {value}')}")
        self.assign(to, value, lambda s: s[source])

    def read(self):
        name, value = self.pick(1)
        self.mix(self.emit(f"load i64 {value}, 0 regions(numbers)"), lambda s: s[name].number)

    def write(self):
        name, value = self.pick(1)
        self.lines.append(f"store i64 {value}, {self.values['hash']}, 0 regions(numbers)")
        self.steps.append(lambda s: setattr(s[name], "number", s["hash"]))

    def link(self):
        holder, held, holder_value, held_value = self.pick(2)
        self.lines.append(f"store tagged {holder_value}, {held_value}, 8 regions(links)")
        self.steps.append(lambda s: setattr(s[holder], "link", s[held]))

    def load_if_object(self, address, model):
        to, value = self.pick(1)
        loaded = self.emit(f"load tagged {address}")
        is_object = self.emit(f"is_kind {loaded} kinds(object)")
        chosen = self.emit(f"select tagged {is_object}, {loaded}, {value}")
        self.assign(to, chosen, lambda s: model(s) or s[to])

    def follow(self):
        holder, value = self.pick(1)
        self.load_if_object(f"{value}, 8 regions(links)", lambda s: s[holder].link)

    def use_slot(self):
        slot = self.rng.choice(["%slot0", "%slot1"])
        if self.rng.random() < 0.5:
            self.load_if_object(slot, lambda s: s.get(slot))
            return
        name, value = self.pick(1)
        self.lines.append(f"store tagged {slot}, {value}")
        self.steps.append(lambda s: s.update({slot: s[name]}))

    def compare(self):
        a, b, x, y = self.pick(2)
        self.mix(self.emit(f"zext i1 {self.emit(f'eq tagged {x}, {y}')} to i64"),
                 lambda s: s[a] is s[b])

    def select(self):
        to, a, b, _, x, y = self.pick(3)
        test, holds = self.coin()
        form = self.rng.randrange(3)
        if form == 0:
            value = self.emit(f"select tagged {test}, {x}, {y}")
        elif form == 1:
            value = self.emit(f"call @pick(%glue, {x}, {y}, {test})")
        else:
            value = self.catch(self.emit(f"call caught @pick_or_throw(%glue, {x}, {y}, {test})"))
        self.assign(to, value, lambda s: s[a] if holds(s) else s[b])

    def catch(self, result):
        n = next(self.serials)
        self.lines += [f"branch {self.emit('pending')}, catch{n}, join{n}({result})", f"catch{n}:"]
        self.lines += [f"jump join{n}({self.emit('catch')})", f"join{n}(tagged %v{n}):"]
        return f"%v{n}"

    def guard(self):
        names = ["hash", *self.rng.choices(self.objects, k=self.rng.randrange(6))]
        state = self.emit(f"frame_state 1, {', '.join(self.values[name] for name in names)}")
        test, holds = self.coin(6)
        self.lines.append(f"guard {test}, {state}")

        def step(s):
            if not holds(s):
                shown = [str(s["hash"])] + [f"<{s[name].number}>" for name in names[1:]]
                raise Deoptimized(f"state 1: {' '.join(shown)}; {s['hash']}")

        self.steps.append(step)

    STATEMENTS = [allocate, allocate, collect, collect, move, read, read, read, write, link, follow,
                  use_slot, compare, select, select, guard]

    def end(self, index, count):
        """Every block leads to the next. Going back takes fuel, and may enter any loop."""
        later = [self.rng.randrange(index + 1, count) for _ in range(2)]
        form = self.rng.randrange(4) if index else 0
        if form == 0:
            self.targets, self.choose, self.last = [index + 1], lambda s: 0, "jump {}"
        elif form == 1:
            test, holds = self.coin()
            self.targets, self.choose = [later[0], index + 1], lambda s: not holds(s)
            self.last = f"branch {test}, {{}}, {{}}"
        elif form == 2:
            key = self.emit(f"urem i64 {self.values['hash']}, 3")
            self.targets, self.choose = [index + 1, *later], lambda s: s["hash"] % 3
            self.last = f"switch i64 {key}, {{}}\ncase 1, {{}}\ncase 2, {{}}"
        else:
            self.assign("fuel", self.emit(f"sub i64 {self.values['fuel']}, 1"),
                        lambda s: s["fuel"] - 1)
            self.targets = [self.rng.randint(1, index), index + 1]
            self.choose = lambda s: s["fuel"] <= 0
            self.last = f"branch {self.emit('sgt i64 ' + self.values['fuel'] + ', 0')}, {{}}, {{}}"


def build_blocks(rng):
    variables = ["hash", "fuel"] + [f"t{i}" for i in range(rng.choice([2, 5, 12, 30]))]
    serials = itertools.count()
    count = rng.randint(2, 14)
    blocks = [Block(index, variables, rng, serials) for index in range(count)]
    blocks[0].values.update(hash="%seed", fuel=str(FUEL))
    for name in variables[2:]:
        blocks[0].allocate(name)
    for index, block in enumerate(blocks):
        for statement in rng.choices(Block.STATEMENTS, k=rng.randrange(8)):
            statement(block)
        if index + 1 < count:
            block.end(index, count)
    for _ in range(rng.randrange(2 * len(variables))):
        blocks[-1].read()
    blocks[-1].last = f"return {blocks[-1].values['hash']}"
    return blocks


def needless_parameters(blocks):
    """Maps each block parameter that can have only one value to it, so that values span blocks."""
    known = {}

    def resolve(value):
        return resolve(known[value]) if value in known else value

    for size in iter(lambda: len(known), None):
        for index, block in enumerate(blocks[1:], 1):
            for name, parameter in block.at_start.items():
                values = {resolve(b.values[name]) for b in blocks if index in b.targets}
                if parameter not in known and len(values - {parameter}) == 1:
                    known[parameter] = (values - {parameter}).pop()
        if size == len(known):
            return {parameter: resolve(parameter) for parameter in known}


def write(name, blocks):
    needless = needless_parameters(blocks)
    parameters = [[n for n, p in block.at_start.items() if p not in needless] for block in blocks]
    lines = [f"export func @{name}(ptr %glue, i64 %seed) -> i64 collects throws glue(0) {{"]
    lines += ["%slot0 = slot tagged", "%slot1 = slot tagged"]
    for index, block in enumerate(blocks):
        typed = (f"{'tagged' if n in block.objects else 'i64'} {block.at_start[n]}"
                 for n in parameters[index])
        targets = (f"b{to}({', '.join(block.values[n] for n in parameters[to])})"
                   for to in block.targets)
        lines += [f"b{index}({', '.join(typed)}):"] if index else []
        lines += [*block.lines, block.last.format(*targets)]
    text = "\n".join([*lines, "}", ""]).replace("()", "")
    return re.sub(r"%b\d+\.\w+", lambda match: needless.get(match[0], match[0]), text)


def run_model(blocks, seed):
    state, block = {"hash": seed, "fuel": FUEL}, blocks[0]
    try:
        while True:
            for step in block.steps:
                step(state)
            if not block.targets:
                return str(state["hash"])
            block = blocks[block.targets[block.choose(state)]]
    except Deoptimized as stop:
        return str(stop)


def circuit(seed):
    """A circuit as text, with its calls."""
    rng = random.Random(seed)
    blocks, name = build_blocks(rng), f"random_{seed}"
    inputs = [rng.getrandbits(40) for _ in range(4)]
    calls = (f"; call: {name}({n}) => {run_model(blocks, n)}\n" for n in inputs)
    return "".join(calls) + write(name, blocks)
