"""Reads tables, and all that looks in them or goes through them."""

import ast
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress

from shootout.game import instructions as do
from shootout.game.expressions import ALLIES, FOES, TABLES, Expressions, Value, is_fixed
from shootout.game.instructions import Label, Register
from shootout.game.machine import FRACTION, NO_ENTRY

Body = Callable[[Value, Label], None]  # writes a loop's pass, given the item and the next's label
ORDERED = tuple, dict, range
MOST_LISTED = 1000
NO_DEFAULT = object()


class Tables(Expressions):
    def scope(self, target: ast.expr, value: Value) -> AbstractContextManager[None]:
        """For the variable of a lambda or a generator."""
        raise NotImplementedError

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Tuple(items) | ast.List(items):
                return tuple(map(self.value, items))
            case ast.Set(items):
                return frozenset(map(self._key, items))
            case ast.Dict(keys, items) if None not in keys:
                return {self._key(k): self.value(v) for k, v in zip(keys, items, strict=True) if k}
            case ast.ListComp():
                return self.listed(node)
            case ast.Subscript(table, ast.Slice(first, stop, step)):
                whole = self.listed(table)
                limits: list[Value] = [each and self.value(each) for each in (first, stop, step)]
                if limits[2] == 0 or any(type(each) not in (int, type(None)) for each in limits):
                    raise self.place.fault("a slice needs fixed whole numbers, as in [1:].")
                return self.kept(whole[slice(*limits)])
            case ast.Subscript():
                keys_given, inner = list[ast.expr](), node
                while isinstance(inner, ast.Subscript) and not isinstance(inner.slice, ast.Slice):
                    keys_given, inner = [inner.slice, *keys_given], inner.value  # type: ignore[assignment]
                return self.entry(self.value(inner), list(map(self.value, keys_given)))
        return super().value(node)

    def _key(self, node: ast.expr) -> Value:
        key = self.value(node)
        with suppress(TypeError):
            if hash(key) is not None and is_fixed(key):
                return key
        raise self.place.fault("a set, or the keys of a table, must be fixed numbers or words.")

    def listed(self, node: ast.expr) -> tuple[Value, ...]:
        """All the items at once, so there must be a fixed number of them."""
        match node:
            case ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop]) if not loop.ifs:

                def items() -> Iterator[Value]:
                    for each in self.listed(loop.iter):
                        with self.scope(loop.target, each):
                            yield self.kept(self.value(item))

                return tuple(items())
            case ast.ListComp() | ast.GeneratorExp():
                found: Value = None
            case _:
                found = self.value(node)
        if type(found) not in ORDERED or len(found) > MOST_LISTED:
            raise self.place.fault(
                f"`{ast.unparse(node)}` is not a short list of a fixed length. Go through it with "
                "for and if, or straight inside sum, min, max, any, all or len."
            )
        return tuple(found)

    def entry(self, table: Value, keys: list[Value], default: Value = NO_DEFAULT) -> Value:
        """`table[keys[0]][keys[1]]`, and so on."""
        with suppress(LookupError, TypeError):
            while type(table) in ORDERED and is_fixed(keys[0]):
                table, keys = table[keys[0]], keys[1:]
        if not keys:
            return self.kept(table)
        end, result = Label(), None

        def look_up(table: Value, keys: list[Value]) -> None:
            nonlocal result
            if not keys:
                result = self.copied(table, result)
                self.write(do.JUMP, d=end)
                return
            if type(table) not in ORDERED or not table:
                raise self.place.fault("this looks for an entry where there is no table.")
            key = keys[0]
            if type(table) is not dict:  # below zero, it counts from the end
                back = self.worked(do.MULTIPLY, self.worked(do.LESS, key, 0), len(table))
                key = self.worked(do.ADD, key, back)
            for each, entry in table.items() if type(table) is dict else enumerate(table):
                self.unless(self.equal(key, each), other := Label())
                look_up(entry, keys[1:])
                self.mark(other)

        look_up(table, keys)
        if default is NO_DEFAULT:
            self.write(do.FAIL, d=NO_ENTRY)
        else:
            self.copied(default, result)
        self.mark(end)
        return result

    def each(self, node: ast.expr, body: Body, end: Label) -> None:
        """Writes `body` for each item."""
        match node:
            case ast.GeneratorExp(item, [loop]) | ast.ListComp(item, [loop]):

                def inner(value: Value, onward: Label) -> None:
                    with self.scope(loop.target, value):
                        for test in loop.ifs:
                            self.unless(self.value(test), onward)
                        found = self.value(item)
                    body(found, onward)

                self.each(loop.iter, inner, end)
            case ast.Call(ast.Name("range"), limits, []) if 1 <= len(limits) <= 3:
                self._counting(list(map(self.value, limits)), body, end)
            case _:
                self.through(self.value(node), body, end)

    def _counting(self, limits: list[Value], body: Body, end: Label) -> None:
        first, stop, step = (*([0] * (len(limits) == 1)), *limits, 1)[:3]
        if type(step) is not int or not step:
            raise self.place.fault("the step of a range must be a fixed whole number.")
        for each in (first, stop):
            if type(each) is not int:
                self.insist(self.equal(self.worked(do.FLOOR, each), each), FRACTION)
        count, last = self.copied(first), self.kept(stop)
        again, begun, onward = Label(), Label(), Label()
        if type(first) is type(stop) is int and range(first, stop, step):
            self.write(do.JUMP, d=begun)  # so that what the loop sets is known to be set
        self.mark(again)
        self.unless(self.worked(do.LESS, *((count, last) if step > 0 else (last, count))), end)
        self.mark(begun)
        body(count, onward)
        self.mark(onward)
        self.write(do.ADD, count, count, self.held(step))
        self.write(do.JUMP, d=again)

    def through(self, items: Value, body: Body, end: Label) -> None:
        if items is FOES or items is ALLIES:
            fighter = self.copied(None)
            self.mark(again := Label())
            self.write(do.NEXT, fighter, fighter, d=int(items is ALLIES))
            self.unless(fighter, end)
            body(fighter, again)
            self.write(do.JUMP, d=again)
        elif type(items) in ORDERED and len(items) <= MOST_LISTED:
            for item in self.kept(items):
                body(item, onward := Label())
                self.mark(onward)
        else:
            mend = "" if type(items) in TABLES else " For so many times, write range(n)."
            if isinstance(items, Register) and items.kind == "dice":
                mend = " Dice can only be rolled. Make their highest total a stat of its own."
            raise self.place.fault(
                f"rules can go through a range, a short list, fight.foes or fight.allies.{mend}"
            )
