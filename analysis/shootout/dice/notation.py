"""Reads dice notation. docs/rules.md describes it."""

import re
from functools import lru_cache, partial, reduce

from shootout.dice.expression import NO_FACES, Combined, Expression, Faces, Part, Term
from shootout.errors import InputError

MOST_CHARACTERS = 200
MOST_DICE = 1000
MOST_SIDES = 10_000
MOST_NUMBER = 1_000_000
ANY = 10**18

HALF = r"(?<![\d/.])1/2(?=\s*d)|\.5(?=\s*d)"
SIGNS = str.maketrans({"\N{MINUS SIGN}": "-", "–": "-", "×": "*"})
TEST = r"(>=|<=|[<>=≥≤])(\d+)"
FACES = r"(?:(>=|<=|[<>=≥≤])?(\d+))?"
EXAMPLES = "Write it like 3d6+1, (2d6+1)*3, 4d6kh3, d6!, 12d10>7 or max(d8,d6)."


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"A dice expression is limited to {MOST_CHARACTERS} characters.")
    return _Reader(text).whole()


class _Reader:
    """It reads the text without its spaces, and remembers where each character was."""

    def __init__(self, text: str) -> None:
        self._text = text
        plain = "".join(each.lower()[0] for each in text).translate(SIGNS)
        self._spaced = re.sub(HALF, lambda half: "½".ljust(len(half[0])), plain)
        self._places = [place for place, each in enumerate(self._spaced) if not each.isspace()]
        self._rest = "".join(self._spaced.split())
        self._last = self._dice = 0  # where what was last taken began; dice so far
        self._notes: list[str] = []

    def whole(self) -> Expression:
        if gap := re.search(r"\d\s+(\d)", self._spaced):
            place = self._places.index(gap.start(1))
            raise self._fault("two numbers stand side by side. Put + or - between them.", place)
        if not self._rest:
            raise InputError(f"Dice {self._text!r}: there is nothing to roll. {EXAMPLES}")
        whole = self._sum()
        if self._rest.startswith(")"):
            raise self._fault("this bracket was never opened. Drop it.", self._here)
        if re.match(TEST, self._rest):
            mend = "Put brackets round what is to be tested, as in (d20+5)>=15."
            raise self._fault(f"this test follows no dice. {mend}", self._here)
        if self._rest:
            raise self._unreadable()
        return whole._replace(notes=tuple(dict.fromkeys(self._notes)))

    @property
    def _here(self) -> int:
        return len(self._places) - len(self._rest)

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self._rest, re.ASCII):
            self._last, self._rest = self._here, self._rest[found.end() :]
        return found

    def _fault(self, words: str, at: int | None = None) -> InputError:
        at = self._last if at is None else at
        place = self._places[at] if at < len(self._places) else len(self._text.rstrip())
        shown = "".join(each if each.isprintable() else " " for each in self._text)
        return InputError(
            f"Dice {self._text!r}, at character {place + 1}: {words}\n  {shown}\n  {' ' * place}^"
        )

    def _unreadable(self) -> InputError:
        if self._rest:
            return self._fault(f"cannot read {self._rest!r}. {EXAMPLES}", self._here)
        last = "".join(self._spaced.split())[self._last :]
        return self._fault(f"cannot read {last!r}, which nothing follows. {EXAMPLES}")

    def _sum(self) -> Expression:
        terms, constant, start = list[tuple[int, Part]](), 0, self._here
        while self._here == start or self._rest.startswith(("+", "-")):
            sign, part = self._sign(), self._product()
            if isinstance(part, Expression) and not part.terms:
                constant += sign * part.constant
            else:
                if terms and isinstance(part, Term) and 1 == len(part.kept) == part.number:
                    self._note_keeping(terms[-1][1])
                terms.append((sign, part))
        if abs(constant) > MOST_NUMBER:
            raise self._fault(f"the limit for added numbers is {MOST_NUMBER:,}.")
        return Expression(tuple(terms), constant)

    def _note_keeping(self, before: Part) -> None:
        if isinstance(before, Term) and re.fullmatch(r"k[hl]?1?", self._taken()):
            both = "min" if "l" in self._taken() else "max"
            self._notes.append(
                f"'{self._taken()}' keeps one of the single die before it, so it changes nothing "
                f"and the dice are added. For just one of unlike dice, write {both}(1d6,1d8)."
            )

    def _taken(self) -> str:
        return "".join(self._spaced.split())[self._last : self._here]

    def _sign(self) -> int:
        signs = self._take(r"[+-]{1,2}")
        return -1 if signs and signs[0].count("-") == 1 else 1

    def _product(self) -> Part:
        left = self._factor()
        while found := self._take(r"//|[*x/]"):
            operation, sign, right = found[0].replace("x", "*"), self._sign(), self._factor()
            if operation != "*" and right == Expression((), 0):
                raise self._fault("cannot divide by 0.")
            if operation == "/":
                self._notes.append("'/' divides and rounds up. To round down, write '//'.")
            left = Combined(operation, left, right if sign > 0 else Expression(((-1, right),), 0))
        return left

    def _factor(self) -> Part:
        if found := self._take(r"(max|min)?\("):
            opened, parts = self._last, [self._sum()]
            while found[1] and self._take(","):
                parts.append(self._sum())
            if not self._take(r"\)"):
                if self._rest:
                    raise self._unreadable()
                raise self._fault("this bracket is never closed. Add ')'.", opened)
            if found[1] and len(parts) < 2:
                mend = "For the best of like dice, write 2d20kh1."
                raise self._fault(f"{found[1]} needs two things, with a comma. {mend}", opened)
            part: Part = reduce(partial(Combined, found[1]), parts)  # type: ignore[arg-type]
            if test := self._take(TEST):
                return Combined(_sign_of(test[1]), part, Expression((), int(test[2])))
            return part
        if found := self._take(r"(\d*)(½)?d(\d+|%|f)"):
            return self._like_dice(*found.groups(""))
        if found := self._take(r"\d+"):
            return Expression((), int(found[0]))
        raise self._unreadable()

    def _like_dice(self, count: str, half: str, size: str) -> Part:
        number = int(count or not half)
        sides = int(size.replace("%", "100").replace("f", "3"))
        if number > MOST_DICE or not 1 <= sides <= MOST_SIDES:
            raise self._fault(f"the limit is {MOST_DICE:,} dice, of 1 to {MOST_SIDES:,} sides.")
        self._dice += number + bool(half)
        if self._dice > MOST_DICE:
            raise self._fault(f"the limit is {MOST_DICE:,} dice. Roll fewer.")
        term = Term(number, sides, range(number))
        if half:
            if size == "f" or re.match(r"[!kdr/<>=]", self._rest):
                raise self._fault("a half die cannot explode, be kept or be divided. Add it apart.")
            halved = Combined("/", Term(1, sides, range(1)), Expression((), 2))
            return Expression(((1, term), (1, halved)), 0)
        if size == "f":  # a d3, less 2
            term = self._keeping(term)
            return Expression(((1, term),), -2 * len(term.kept))
        if size in ("66", "666"):
            digits = "+".join(["d6*100", "d6*10", "d6"][-len(size) :])
            self._notes.append(
                f"d{size} is one die with {size} sides. For a d6 as each digit, write {digits}."
            )
        return self._counting(self._keeping(self._exploding(self._rerolling(term))))

    def _rerolling(self, term: Term) -> Term:
        if not (found := self._take(rf"r(o?){FACES}")):
            return term
        faces = self._faces(term, found[2], found[3] or "1", "reroll")
        if len(faces) == term.sides and not found[1]:
            raise self._fault("every face is rerolled, so it would never stop. Leave one.")
        return term._replace(rerolled=faces, once=bool(found[1]))

    def _exploding(self, term: Term) -> Term:
        if not (found := self._take(rf"(!!?)(?:\{{(\d+)\}})?{FACES}(?:\{{(\d+)\}})?")):
            return term
        marks, most_first, sign, face, most_last = found.groups()
        faces, most = self._faces(term, sign, face or str(term.sides), "!"), most_first or most_last
        ending = {*range(1, term.sides + 1)} - {*faces, *(() if term.once else term.rerolled)}
        if not ending and most is None:
            words = "every face explodes, so it would never stop. Leave a face that ends it."
            raise self._fault(words)
        if sign and term.number > 1 and not re.match(TEST, self._rest):
            self._notes.append(
                f"The test after '!' says which faces explode, and the dice are summed. To count "
                f"successes, give the face and then the test: '!{term.sides}{sign}{face}'."
            )
        limit = None if most is None else min(int(most), MOST_NUMBER)
        return term._replace(explodes=faces, most_explosions=limit, each_throw=marks == "!")

    def _keeping(self, term: Term) -> Term:
        kept = term.kept
        while found := self._take(r"(k[hl]?|d[hl]|d(?=\d))(\d*)"):
            how, count, held = found[1], int(found[2] or 1), len(kept)
            if how.startswith("k"):
                if not 1 <= count <= held:
                    mend = "Keep from one to all of them."
                    raise self._fault(f"cannot keep {count} of {held} dice. {mend}")
                kept = kept[:count] if how == "kl" else kept[-count:]
            elif count >= held:
                raise self._fault(f"cannot drop {count} of {held} dice. Leave at least one.")
            else:
                kept = kept[: held - count] if how == "dh" else kept[count:]
        return term._replace(kept=kept)

    def _counting(self, term: Term) -> Term:
        if not (test := self._take(TEST)):
            return term._replace(each_throw=False)
        if term.each_throw and len(term.kept) < term.number:
            raise self._fault(
                "when successes are counted, '!' makes more dice, so none can be kept or dropped. "
                "Write '!!' to add each explosion to its die."
            )
        passing = _passing(test[1], int(test[2]))
        if term.number > 1 and not term.explodes and passing.start > term.sides:
            mend = "To test their total, put them in brackets, as in (2d6)>=8."
            raise self._fault(f"each die is tested, and no d{term.sides} passes. {mend}")
        if term.number > 1:
            self._notes.append(
                f"'{test[0]}' counts the dice that pass. To test their total, put them in brackets."
            )
        return term._replace(successes=passing)

    def _faces(self, term: Term, sign: str | None, number: str, mark: str) -> Faces:
        passing = _passing(sign or "=", int(number))
        faces = range(max(passing.start, 1), min(passing.stop, term.sides + 1)) or NO_FACES
        if not faces:
            fails = f"reaches {passing.start}" if passing.start > 1 else "is so low"
            raise self._fault(f"no face of a d{term.sides} {fails}. Change it, or drop the {mark}.")
        return faces


def _sign_of(written: str) -> str:
    return {"≥": ">=", "≤": "<="}.get(written, written)


def _passing(written: str, number: int) -> Faces:
    sign, number = _sign_of(written), min(number, ANY - 2)
    least = 0 if "<" in sign else number + (sign == ">")
    return range(least, ANY if ">" in sign else number + (sign != "<"))
