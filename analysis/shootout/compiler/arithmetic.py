"""Numbers, truth and comparison. In a designer's code, each result is Python's or else a fault."""

import math
import operator
from collections.abc import Callable
from functools import partial, reduce
from types import FunctionType
from typing import Any

from shootout.compiler import prelude
from shootout.compiler.builder import MAX_NUMBER, TOO_LARGE, Builder
from shootout.compiler.ir import Number, Register
from shootout.compiler.records import Table, word_key
from shootout.compiler.values import (
    Deferred,
    Items,
    OneOf,
    Ref,
    Text,
    Value,
    described,
    is_number,
    kind_of_number,
)
from shootout.errors import unknown

BY_ZERO = "this divides by zero."
NOT_WHOLE = "this needs a whole number. Divide with // to round down."
ABOUT_TABLES = " Pick an item, take their sum or len, or write any(x in one for x in other)."
IN_PYTHON: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    **{"//": operator.floordiv, "%": operator.mod, "&": operator.and_, "|": operator.or_},
    **{"^": operator.xor, "<<": operator.lshift, ">>": operator.rshift, "==": operator.eq},
    **{"!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
NEUTRAL = {"+": 0, "*": 1, "|": 0, "^": 0}


class Arithmetic(Builder):
    def inline(self, function: Any, *given: Value) -> Value:
        raise NotImplementedError

    def length(self, value: Value) -> Number:
        raise NotImplementedError

    def number(self, value: Value) -> Number:
        if isinstance(value, OneOf):
            value = self.each(value, self.number)
        if not is_number(value):
            advice = ABOUT_TABLES * (described(value) == "a table")
            raise self.fault(f"this needs a number, and has {described(value)}.{advice}")
        return self.held(value)

    def whole(self, value: Value, words: str = NOT_WHOLE) -> Number:
        number = self.number(value)
        if kind_of_number(number) is not float:
            return number
        self.insist(self.compare("==", rounded := self.rounded("trunc", number), number), words)
        return rounded

    def rounded(self, way: str, value: Value) -> Number:
        """By floor, ceil, trunc or round."""
        number = self.number(value)
        if not isinstance(number, Register):
            self.within(number)
            return int(round(number) if way == "round" else getattr(math, way)(number))
        if number.kind is not float:
            return number if number.kind is int else self.emit("move", int, number)
        number = self.emit("within", float, number, MAX_NUMBER, self.fault_number(TOO_LARGE))
        return self.emit("int", int, number if way == "trunc" else self.emit(way, float, number))

    def within(self, number: Number, most: int = MAX_NUMBER, words: str = TOO_LARGE) -> Number:
        if not isinstance(number, Register):
            self.insist(abs(number) < most, words)
        elif self.scope.is_checked and number.kind is not bool:
            return self.emit("within", number.kind, number, most, self.fault_number(words))
        return number

    def check(self, holds: Callable[[], Number], words: str) -> None:
        """Shootout's own rules go unchecked, for speed."""
        if self.scope.is_checked:
            self.insist(holds(), words)

    def select(self, test: Number, yes: Number, no: Number) -> Number:
        if not isinstance(test, Register):
            return yes if test else no
        kinds = {kind_of_number(yes), kind_of_number(no)}
        if float in kinds:
            return self.emit("select", float, test, self.as_float(yes), self.as_float(no))
        return self.emit("select", int if int in kinds else bool, test, yes, no)

    def operate(self, sign: str, one: Value, other: Value) -> Number:
        left, right = self.number(one), self.number(other)
        if sign == "**":
            return self._power(left, right)
        if sign in ("&", "|", "^", "<<", ">>"):
            left, right = self.whole(left), self.whole(right)
        if sign in ("/", "//", "%") and (self.scope.is_checked or right == 0):
            self.insist(self.compare("!=", right, 0), BY_ZERO)
        if sign in ("<<", ">>"):
            self.check(lambda: self.between(0, right, 53), "a shift must be by 0 to 52 places.")
        if not isinstance(left, Register) and not isinstance(right, Register):
            return self.within(IN_PYTHON[sign](left, right))
        kinds = {kind_of_number(left), kind_of_number(right)}
        if float in kinds or sign == "/":
            left, right = self.as_float(left), self.as_float(right)
            if sign in ("//", "%"):
                return self.inline(prelude.float_divmod, left, right)[sign == "%"]  # type: ignore[no-any-return]
            return self.within(self.emit(sign, float, left, right))
        return self._whole_operation(sign, left, right, int not in kinds)

    def _whole_operation(self, sign: str, left: Number, right: Number, truths: bool) -> Number:
        for given, other in ((left, right), (right, left)):
            if not isinstance(given, Register):
                if sign in ("*", "&") and not given:
                    return False if truths and sign == "&" else 0
                if given == NEUTRAL.get(sign) and kind_of_number(other) is int:
                    return other
        if sign in ("&", "|", "^", ">>"):
            return self.emit(sign, bool if truths and sign != ">>" else int, left, right)
        if sign in ("//", "%"):
            return self._divided(sign, left, right)
        if sign == "<<":
            sign, right = "*", self.emit("<<", int, 1, right)
        if sign == "*" and self.scope.is_checked:
            sign = "capped *"
        return self.within(self.emit(sign, int, left, right))

    def _divided(self, sign: str, left: Number, right: Number) -> Number:
        if isinstance(right, int) and right > 0 and right.bit_count() == 1:
            if sign == "%":
                return self.emit("&", int, left, right - 1)
            return self.emit(">>", int, left, right.bit_length() - 1)
        rest = self.emit("remainder", int, left, right)
        opposed = self.emit("<", bool, self.emit("^", int, rest, right), 0)
        short = self.emit("&", bool, self.emit("!=", bool, rest, 0), opposed)
        if sign == "%":
            return self.emit("+", int, rest, self.select(short, right, 0))
        return self.emit("-", int, self.emit("quotient", int, left, right), short)

    def _power(self, base: Number, exponent: Number) -> Number:
        if type(exponent) is int and 0 <= exponent <= 4 and kind_of_number(base) is not float:
            return self._folded("*", 1, *[base] * exponent)
        if isinstance(base, Register) or isinstance(exponent, Register):
            return self.within(self.emit("pow", float, *map(self.as_float, (base, exponent))))
        try:
            self.within(math.pow(base, exponent))
        except (OverflowError, ValueError):
            self.fail(TOO_LARGE)
        return base**exponent

    def square_root(self, value: Value) -> Number:
        number = self.as_float(self.number(value))
        self.check(lambda: self.compare(">=", number, 0), TOO_LARGE)
        return self.emit("sqrt", float, number)

    def logarithm(self, value: Value) -> Number:
        number = self.as_float(self.number(value))
        self.check(lambda: self.compare(">", number, 0), TOO_LARGE)
        return self.emit("log", float, number)

    def truth(self, value: Value) -> Number:
        if isinstance(value, Register):
            return value if value.kind is bool else self.compare("!=", value, 0)
        if isinstance(value, OneOf):
            return self.each(value, self.truth)  # type: ignore[no-any-return]
        if _is_table_in_play(value):
            return self.truth(self.length(value))
        return self.truth(value.key) if isinstance(value, Text) else bool(value)

    def negation(self, value: Value) -> Number:
        return self.operate("^", self.truth(value), True)

    def between(self, least: Value, number: Value, end: Value) -> Number:
        return self.operate("&", self.compare(">=", number, least), self.compare("<", number, end))

    def compare(self, sign: str, one: Value, other: Value) -> Number:
        if not (is_number(one) and is_number(other)):
            return self._of_each(one, other, lambda a, b: self._compared(sign, a, b))
        left, right = self.number(one), self.number(other)
        if not isinstance(left, Register) and not isinstance(right, Register):
            return IN_PYTHON[sign](left, right)  # type: ignore[no-any-return]
        if float in (kind_of_number(left), kind_of_number(right)):
            left, right = self.as_float(left), self.as_float(right)
        return self.emit(sign, bool, left, right)

    def _of_each(self, one: Value, other: Value, use: Callable[[Value, Value], Number]) -> Number:
        return self.each(one, lambda a: self.each(other, lambda b: use(a, b)))  # type: ignore[no-any-return]

    def _compared(self, sign: str, one: Value, other: Value) -> Number:
        if sign in ("==", "!="):
            equal = self._equal(one, other)
            return equal if sign == "==" else self.negation(equal)
        if not (isinstance(one, tuple) and isinstance(other, tuple)):
            return self.compare(sign, self.number(one), self.number(other))
        found = self.compare(sign, len(one), len(other))
        for pair in reversed([*zip(one, other, strict=False)]):
            found = self.select(self.compare("==", *pair), found, self.compare(sign, *pair))
        return found

    def _equal(self, one: Value, other: Value) -> Number:
        if is_number(one) and is_number(other):
            return self.compare("==", one, other)
        if one is None or other is None:
            return one is other
        for mine, theirs in ((one, other), (other, one)):
            if isinstance(mine, Ref) and isinstance(rule := mine.kind.__eq__, FunctionType):
                return self.truth(self.inline(rule, mine, theirs))
        if isinstance(one, str | Text) and isinstance(other, str | Text):
            return self.compare("==", self._key(one, other), self._key(other, one))
        if isinstance(one, tuple) and isinstance(other, tuple):
            alike = (self.compare("==", *pair) for pair in zip(one, other, strict=False))
            return self.every(len(one) == len(other), *alike)
        if all(isinstance(each, tuple) or _is_table_in_play(each) for each in (one, other)):
            return self.truth(self.inline(prelude.alike, one, other))
        return self.identical(one, other) if isinstance(one, Ref) else bool(one == other)

    def _key(self, word: str | Text, other: str | Text) -> Number:
        if isinstance(word, Text):
            return word.key
        choices = other.choices if isinstance(other, Text) else ()
        if choices and word.casefold() not in map(str.casefold, choices):
            raise self.fault(unknown("word", word, choices))
        return word_key(word)

    def identical(self, one: Value, other: Value) -> Number:
        def same(a: Value, b: Value) -> Number:
            if not (isinstance(a, Ref) or isinstance(b, Ref)):
                return self._equal(a, b)
            alike = isinstance(a, Ref) and isinstance(b, Ref) and a.kind == b.kind
            return alike and self.compare("==", a.address, b.address)

        return self._of_each(one, other, same)

    def every(self, *truths: Number) -> Number:
        return self._folded("&", True, *truths)

    def some(self, *truths: Number) -> Number:
        return self._folded("|", False, *truths)

    def _folded(self, sign: str, *numbers: Number) -> Number:
        return reduce(partial(self.operate, sign), numbers)


def _is_table_in_play(value: Value) -> bool:
    match value:
        case Items() | Ref(kind=Table()) | Deferred(sort="range"):
            return True
    return False
