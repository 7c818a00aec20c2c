"""Compiled rules mean what Python means: both run the same rules on the same dice."""

from itertools import product
from random import Random
from textwrap import indent

import pytest

from compiler.running import FAILS, by_compiler, by_python
from game.playing import attack, written
from seeds import seeds

SHARED = """
    SIZE = 3
    STEPS = [4, 8, 15, 16, 23, 42, 50]
    GRID = [[1, 2], [3, 4, 5]]
    PARTS = {"head": {"times": 2, "soak": 0}, "leg": {"times": 1, "soak": 3}}
    SPANS = {range(-3, 0): "leg", range(0, 4): "head"}
    PAIRS = {(0, 0): 7, (1, -1): 9}
    LONG, LONGER = list(range(3, 15)), list(range(5, 20))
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

    def above(values, least):
        for value in values:
            if value > least:
                yield value + roll("d3")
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
    sum([1] + ([a] if b > 0 else [])) + [9, *range(a, b), *STEPS[:2]][1]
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
    (sorted([a, b]) == [1, 2]) + 2 * (sorted([a, b, 2])[1:] != [2, 2]) + 4 * max(*sorted([a, b]))
    [x for x in (a, b, 1) if x > 0] == [x for x in (b, 1) if x]
    min(math.inf, a) + max(-math.inf, b) + ((math.inf if a > 1 else 1) > 3)
    int(math.inf if a > 1 else 1.5)
    10 ** (a + b + 8) % 7
    bool(range(a)) + len(range(a, b)) + (3 * [a])[b]
    sum(x * y for x, y in zip(range(a), STEPS[:b], strict=True))
    sum(above(range(a, 3), b)) + next(above((a, b), 1), 50)
    [x for x in range(a, 4) if x != b][-2] + STEPS[a:b].count(8)
    sum(t[0] + 10 * len(t) for t in [[y for y in (a, b, x) if y] for x in (1, 2)])
    (None if a > 1 else 1) < (2 if b > 1 else None)
    (1 if a > 1 else None) < (2 if b > 1 else None)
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
    "x, y = sorted([a, b])\nreturn x * 10 + y",
    "x, y = [n for n in (a, b, 1) if n]\nreturn x * 10 + y",
    "pairs = enumerate(range(a, b), start=1)\nreturn sum(n * x for n, x in pairs)",
    "t = LONG\nfor n in range(a):\n    t = LONGER if n > b else LONG\nreturn t[2]",
    "best = None\nfor n in range(a):\n    best = (n, b / 2) if n > b else best\nreturn best[1]",
    "x = y = z = True\nfor _ in range(a + 3):\n    x, y, z = y, z, z / 2 + b\nreturn x",
    "assert a != b\nif a > 2:\n    raise ValueError('no')\nreturn a",
]
RULES = [*(f"return {line.strip()}" for line in EXPRESSIONS.strip().splitlines()), *STATEMENTS]
SCRIPTS = [(*pair, *[1, 3, 2, 2, 1] * 200) for pair in product(range(-3, 4), repeat=2)]


def assert_alike(folder, body):
    rule = attack(body).replace("\n", '\n    a, b = roll("d7-4"), roll("d7-4")\n', 1)
    path = written(folder, SHARED, rule)
    expected = list(by_python(path, SCRIPTS))
    assert list(by_compiler(path, SCRIPTS, steps=False)) == expected
    assert list(by_compiler(path, SCRIPTS, steps=True)) == expected
    assert set(expected) != {FAILS}


@pytest.mark.parametrize("body", RULES, ids=lambda body: " ".join(body.split())[:50])
def test_a_rule_gives_what_python_gives(tmp_path, body):
    assert_alike(tmp_path, body)


NUMBERS = "a", "b", "c", "foe.lost", "-2", "0", "1", "3", "0.5", "True", 'roll("d3")'
FORMS = (
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "and", "or", "<", ">=", "==", "!=")),
    *(f"({{}} {sign} ({{}} or -2))" for sign in ("/", "//", "%")),
    *("({} < {} <= {})", "({} if {} else {})", "(not {})", "(-{})", "({} in ({}, 1))"),
    *("min({}, {})", "max([{}, {}], key=abs)", "abs({})", "round({})", "int({})", "clamp({})"),
    *("({}, {})[not {}]", "hurt(foe, int({}) % 2)", "sorted([{}, {}, {}])[1]", "(c := {})"),
    *("len(pool)", "sum(pool[: int({})])", "max(pool, default={})", "({} in pool)"),
    *("(maybe or {})", "(maybe is None)", "sum(above(pool, {}))", "next(above(pool, 0), {})"),
    *("sorted([{}] + pool)[-1]", "LONG[int({}) % 12]", "any(x > a for x in pool)"),
)
SIMPLE = (
    *("a = {}", "b -= {}", "a, c = {}, {}", "b, a = both({}, {})", "foe.lost = int({}) % 9"),
    *("maybe = {} if {} else None", "(me if {} else foe).marked = {} > 0"),
    "c = sum([x * roll('d3') for x in range(int(a) % 4) if x != b])",
)
NESTED = (
    *("if {}:", "for c in (a, {}):", "for _ in range(int({}) % 3):", "for b in above(pool, 0):"),
    "while roll('d3') > 1 and {}:",
)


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
            inner = ("break", "continue") if not head.startswith("if") else exits
            lines += head, indent(block(random, depth - 1, inner), "    ")
            lines += "else:", indent(block(random, 0, exits), "    ")
        else:
            leaving = [f"if {{}} > 1: {each}" for each in (*exits, "return a")]
            lines.append(filled(random, random.choice([*SIMPLE, *leaving])))
    return "\n".join(lines)


def generated(seed):
    start = "c, maybe, pool = 1, None, [x for x in (a, b, 2) if x]"
    return f"{start}\n{block(Random(seed), 2)}\nreturn a + 7 * b + 49 * c"


@pytest.mark.parametrize("seed", seeds(8, 25))
def test_a_generated_rule_gives_what_python_gives(tmp_path, seed):
    assert_alike(tmp_path, generated(seed))
