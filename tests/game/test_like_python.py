"""The machine means what Python means: both run the same rules on the same dice."""

import runpy
from itertools import product
from random import Random
from textwrap import indent
from types import SimpleNamespace

import pytest

from game.playing import attack, job_of, written
from shootout.dice.weighted import roll_weighted
from shootout.engine.kernels.block import Block
from shootout.engine.kernels.linker import Linker
from shootout.engine.linking import link
from shootout.engine.plain import SeededDice, plain_step, play
from shootout.game.instructions import FOE, ME
from shootout.game.machine import Condition, Mistake, call

SHARED = """
    SIZE = 3
    STEPS = [4, 8, 15, 16, 23, 42, 50]
    GRID = [[1, 2], [3, 4, 5]]
    PARTS = {"head": {"times": 2, "soak": 0}, "leg": {"times": 1, "soak": 3}}
    SPANS = {range(-3, 0): "leg", range(0, 4): "head"}
    PAIRS = {(0, 0): 7, (1, -1): 9}
    ODD = {-3, -1, 1, 3}

    def clamp(value, low=-1, high=2):
        if value < low:
            return low
        value = min(value, high)
        return value

    def both(x, y):
        return x + y, x - y

    def hurt(who, amount):
        who.lost = who.lost * 2 + amount
        return amount

    def either(me, foe):
        return me if hurt(me, 1) and me.lost == 1 else foe

    def plus(x, more=None):
        return x if more is None else 100

    def total(*values):
        return sum(values)
"""
EXPRESSIONS = """
    a + b * 2 - -a + +b
    a / b
    a // b
    a % b
    (a / 2) // (b * 0.75) + (a * 0.7) % (b / 4)
    a ** 2 + b ** 3 + 2 ** a + (-2) ** b
    a ** b
    (a * a) ** 0.5
    (a & b) * 10 + (a | b) + ((a > 0) | (b > 0))
    a < b <= 2 != a
    hurt(foe, a) < hurt(foe, b) < hurt(foe, 1)
    (a == b) + 2 * (a != b) + 4 * (a > b) + 8 * (a >= b) + 16 * (not a)
    a and b
    a or b or 9
    hurt(foe, a) and hurt(foe, b) or hurt(foe, 5)
    ((foe if a else None) or me) is foe
    hurt(foe, a) if a > b else hurt(me, b) if b else 7
    min(a, b, 1) + 10 * max(a, b) + 100 * abs(a)
    round(a / 2) + 10 * round(b * 0.5 + 1) + round(a * 0.3)
    int(a / 2) + 10 * math.floor(a / 2) + 100 * math.ceil(a / 2) + 1000 * math.trunc(b / 2)
    bool(a) + float(b) + math.sqrt(a * a + 2)
    math.sqrt(a)
    divmod(a, b)[0] * 10 + divmod(a, b)[1]
    (a in (1, 2, b)) + 2 * (a not in ODD) + 4 * (b in range(-1, SIZE - 1)) + 8 * (a in {0, 3})
    ((a, b) == (1, 2)) + 2 * ((a, b) != (b, a)) + 4 * ((a, b) in PAIRS) + 8 * ((a,) == (a, b))
    STEPS[a] + STEPS[-1] + (a, b, 5)[b]
    GRID[a][b]
    PAIRS.get((a, b), -1) + {1: a, 2: b}.get(a, 5)
    PAIRS[a, b]
    PARTS["head" if a > 0 else "leg"]["soak"] + PARTS["head"]["times"]
    sum(STEPS[1:3]) + STEPS[::-1][a] + len(STEPS) + len(PARTS) + [a, b, 1].count(1)
    sum(x * n for n, x in enumerate(STEPS, 1) if x > 10 * a)
    sum(x * y for x, y in zip(reversed(STEPS), (a, b)))
    sum(sorted([a, b, 0, 2])[1:]) + 10 * sorted((x * a for x in (1, -2, b)), reverse=True)[0]
    sum(range(a, b)) + 10 * sum(n for n in range(b, a, -2))
    sum(range(a / 2 if a % 2 else a))
    any(hurt(foe, x) for x in (a, b)) + 2 * all(hurt(me, x) for x in (a, b))
    any([hurt(foe, x) for x in (a, b)]) + 2 * all([hurt(me, x) for x in (a, b)])
    min((a, b, 2), key=abs) + 10 * max([a, b], key=lambda x: x % 2) + min((a, b), key=clamp)
    max(x for x in (a, b) if x > 0)
    max((x for x in (a, b) if x > 0), default=-7)
    clamp(a) + 10 * clamp(b, high=0) + 100 * a + total(a, b, 1)
    plus(a) + plus(a, b)
    a + (a := b) + a
    weapon.bonus * weapon.weight + weapon.magic + foe.hit_points
    (weapon.element == "fire") + 2 * (weapon.element in ("ice",)) + 4 * ("ice" != weapon.element)
    roll(f"{SIZE}d6") + roll(weapon.damage if a else "d4", times=2)
"""
STATEMENTS = [
    "a, b = b, a + b\nreturn a * 10 + b",
    "x = y = a\nx += 1\na -= 5\nreturn x * 100 + y * 10 + a",
    "(x, y), z = both(a, b), a\n[a, b] = GRID[0]\nreturn x * y + z + a - b",
    "pair = a, b\nif a:\n    pair = pair[::-1]\na = 9\nreturn pair[0] * 10 + pair[1]",
    "table = {1: a, 2: b}\na = b = 9\nreturn table[1] * 10 + table[2]",
    "x: int = a\nx *= 3\nx //= 2\nx %= 5\nx **= 2\nx /= 4\nreturn x",
    "for x in (a, b, a):\n    a += 1\n    b += x\nreturn a * 100 + b",
    "for x in [hurt(foe, n) for n in (a, b)]:\n    hurt(foe, 3)\nreturn x",
    "n = 0\nfor x in range(a):\n    a += 1\n    x += 5\n    n += x\nreturn n",
    "for n in range(SIZE):\n    last = a * n\nreturn last + n",
    """
    n = 0
    for x in range(4):
        for y in (1, 2, 3):
            if y == a:
                continue
            if y == b:
                break
            n += x * y
        else:
            n += 100
    return n
    """,
    """
    while a < 2:
        a += 1
        if a == 0:
            continue
        if a == b:
            break
    else:
        return 50
    return a
    """,
    "while (n := roll('d6')) < a:\n    a -= 1\nreturn n + a",
    "if a > 1:\n    x = 1\nelif b > 1:\n    x = 2\nelse:\n    return 3\nreturn x",
    "row = PARTS['head' if a > 0 else 'leg']\nreturn b * row['times'] - row['soak']",
    """
    for span, part in SPANS.items():
        if a in span:
            return PARTS[part]["soak"]
    return 9
    """,
    "dice = [roll('d6') + a for _ in range(SIZE)]\nreturn max(dice) * 10 + dice.count(b)",
    """
    match a:
        case 1 | -2:
            return 5
        case 2 if b > 0:
            b = 7
        case _:
            b += 1
    return b
    """,
    "foe.lost += hurt(foe, a)\nfoe.lost, me.lost = b, foe.lost\nreturn foe.lost",
    "either(me, foe).lost += a\nreturn 0",
    "foe.marked = a > 0\nfoe.marked |= b > 0\nwho = foe if b else me\nwho.lost = 4\nreturn 0",
    "assert a != b\nif a > 2:\n    raise ValueError('no')\nreturn a",
]
RULES = [*(f"return {line.strip()}" for line in EXPRESSIONS.strip().splitlines()), *STATEMENTS]
THROWS = list(product(range(-3, 4), repeat=2))
FAILS = "fails"
LINKER = Linker()

scripted = link(call, {roll_weighted: lambda script, number, table, throws: next(script)}).value


def game_of(folder, body):
    rule = attack(body).replace("\n", '\n    a, b = roll("d7-4"), roll("d7-4")\n', 1)
    return written(folder, SHARED, rule)


def script(a, b):
    return iter([a, b, *[1, 3, 2] * 300])


def by_python(path):
    rule = runpy.run_path(path)["attack"]
    weapon = SimpleNamespace(damage="d6", bonus=2, weight=1.5, magic=True, element="fire")
    for throws in THROWS:
        me, foe = (SimpleNamespace(lost=0, marked=False, hit_points=10) for _ in range(2))
        rule.__globals__["roll"] = lambda dice, times=1, rest=script(*throws): next(rest)  # noqa: B008
        try:
            yield rule(me, foe, weapon, None), me.lost, foe.lost, foe.marked
        except (ArithmeticError, LookupError, AssertionError, TypeError, ValueError):
            yield FAILS


def by_machine(path):
    cell = job_of("compare", path).cells[0]
    for throws in THROWS:
        me, foe = Condition(), Condition()
        try:
            answer = scripted(cell, me, foe, script(*throws), cell.attack, ME, FOE)
            yield answer, me.fields[0], foe.fields[0], foe.fields[1]
        except Mistake:
            yield FAILS


def assert_alike(path):
    expected = list(by_python(path))
    assert list(by_machine(path)) == expected
    assert set(expected) != {FAILS}


@pytest.mark.parametrize("body", RULES, ids=lambda body: " ".join(body.split())[:50])
def test_a_rule_gives_what_python_gives(tmp_path, body):
    assert_alike(game_of(tmp_path, body))


NUMBERS = "a", "b", "c", "foe.lost", "-2", "0", "1", "3", "0.5", "True"
FORMS = (
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "and", "or", "<", ">=", "==", "!=")),
    *(f"({{}} {sign} ({{}} or -2))" for sign in ("/", "//", "%")),
    *("({} < {} <= {})", "({} if {} else {})", "(not {})", "(-{})", "({} in ({}, 1))"),
    *("min({}, {})", "max([{}, {}], key=abs)", "abs({})", "round({})", "int({})", "clamp({})"),
    *("({}, {})[not {}]", "hurt(foe, int({}) % 2)", "sorted([{}, {}, {}])[1]", "(c := {})"),
)
SIMPLE = "a = {}", "b -= {}", "a, c = {}, {}", "b, a = both({}, {})", "foe.lost = int({}) % 9"
NESTED = "if {}:", "for c in (a, {}):", "for _ in range(int({}) % 3):"


def expression(random, depth):
    return filled(random, random.choice(FORMS if depth else NUMBERS), depth - 1)


def filled(random, form, depth=2):
    return form.format(
        *(expression(random, random.randint(0, depth)) for _ in form.split("{}")[1:])
    )


def block(random, depth, exits=()):
    lines = []
    for _ in range(3):
        if depth and random.random() < 0.5:
            head = filled(random, random.choice(NESTED))
            inner = ("break", "continue") if head.startswith("for") else exits
            lines += head, indent(block(random, depth - 1, inner), "    ")
            lines += "else:", indent(block(random, 0, exits), "    ")
        else:
            leaving = [f"if {{}} > 1: {each}" for each in (*exits, "return a")]
            lines.append(filled(random, random.choice([*SIMPLE, *leaving])))
    return "\n".join(lines)


def generated(seed):
    return f"c = 1\n{block(Random(seed), 2)}\nreturn a + 7 * b + 49 * c"


@pytest.mark.parametrize("seed", range(40))
def test_a_generated_rule_gives_what_python_gives(tmp_path, seed):
    assert_alike(game_of(tmp_path, generated(seed)))


def test_compiled_arithmetic_is_the_same_as_uncompiled(tmp_path):
    sums = (
        *("a / b", "a // b", "a % b", "a / 4 // (b * 0.3)", "a * 0.7 % (b / 4)", "b ** a"),
        *("a & b", "a | b", "round(a / 2)", "int(a / 2)", "math.sqrt(a + 3)", "min(a, b)"),
    )
    lines = [f"foe.lost = (foe.lost * 31 + math.floor(1000 * ({each}))) % 99991" for each in sums]
    job = job_of("compare", game_of(tmp_path, "\n".join(["b = b or 5", *lines, "return True"])))
    rows = [row for rows, _, _ in Block(job, LINKER, 1).play(0, 300) for row in rows.tolist()]
    step = plain_step(job)
    assert rows == [play(job, SeededDice(job, 1, trial), step) for trial in range(300)]
    assert len(set(map(tuple, rows))) > 40
