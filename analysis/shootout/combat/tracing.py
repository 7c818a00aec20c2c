"""Follows a game's rules as they run in plain Python, to say which of them did what."""

from collections.abc import Callable
from types import FrameType, FunctionType
from typing import Any

from shootout.combat.account import Account, Line
from shootout.combat.changes import Fields, as_figures, fields_of, in_words, value_text
from shootout.compiler.sources import PACKAGE
from shootout.errors import InputError
from shootout.game.reading import Reach
from shootout.game.states import FighterState, WoundState
from shootout.game.system import System

GAMES = str(PACKAGE / "systems")
MAX_LINES = 5_000_000  # of a designer's, that are played

Cast = Callable[[], list[tuple[str, FighterState]]]  # of the fight that is under way, with names


class Tracer:
    """For `sys.settrace`. A game file is followed line by line, and a game with `hits` and `wound`
    by those of its functions that have docstrings."""

    def __init__(self, system: System, account: Account, cast: Cast) -> None:
        self._system, self._account, self._cast = system, account, cast
        self.by_line = system.hooks.attack is not None
        self.attack = ""  # in words, the one that the rules are about to play
        self.line, self._lines = 0, 0
        self._frame: FrameType | None = None
        # By fighter: as they were last told of, as the last line left them, and the lines between.
        self._told: list[Fields] = []
        self._seen: list[Fields] = []
        self._where: dict[int, set[int]] = {}
        self._explained: set[str] = set()
        rules = (each for each in system.hooks if isinstance(each, FunctionType))
        self._files = {each.__code__.co_filename for each in Reach(rules).trees}

    def __call__(self, frame: FrameType, *_: object) -> Any:
        code = frame.f_code
        if code.co_filename in self._files and self.by_line:
            if not (frame.f_back and frame.f_back.f_code.co_filename in self._files):
                self.note_changes()
            is_attack = code is getattr(self._system.hooks.attack, "__code__", None)
            return self._attacking(self.attack) if is_attack and self.attack else self._stepped
        doc = code.co_consts[0] if code.co_consts else None
        is_rule = code.co_filename.startswith(GAMES) or code.co_filename in self._files
        return self._rule(frame, doc) if is_rule and isinstance(doc, str) and " " in doc else None

    @property
    def place(self) -> str:
        """In a game file: the function and the line, if one of its rules is being played."""
        if not self._frame:
            return ""
        function = self._frame.f_code.co_name
        named = f"{function.replace('_', ' ')}, " * (function[0] != "<")
        return f"  [{named}line {self.line}]"

    @property
    def subject(self) -> str:
        """The name of the first fighter that this function was given."""
        given = self._frame.f_locals.values() if self._frame else ()
        return next((self._name_of(each) for each in given if isinstance(each, FighterState)), "")

    def forget(self) -> None:
        """So that what has changed goes untold."""
        self._told = self._seen = self._fields()
        self._where.clear()

    def note_changes(self) -> None:
        """Since they were last told. Those that have no line were the doing of time."""
        account, system, told, where = self._account, self._system, self._told, {**self._where}
        self.forget()
        for who, (name, person) in enumerate(self._cast() if told else ()):
            before, now = told[who], self._told[who]
            if before == now:
                continue
            if not self.by_line:
                if len(account.open) > 1 and (changes := as_figures(now, before, system)):
                    account.add(f"=> {name}: {changes}")
            elif words := in_words(person, now, before, system):
                lines = [*map(str, sorted(where.get(who, ())))]
                place = f"  [line{'s' * bool(lines[1:])} {', '.join(lines)}]" * bool(lines)
                account.add(f"{name} {words}{place}")

    def _fields(self) -> list[Fields]:
        return [fields_of(person, self._system) for _, person in self._cast()]

    def _stepped(self, frame: FrameType, event: str, _: object) -> Any:
        seen, self._seen = self._seen, self._fields()
        for who, before in enumerate(seen):
            if before != self._seen[who]:
                self._where.setdefault(who, set()).add(self.line)
        self._lines += 1
        if self._lines > MAX_LINES:
            raise InputError(f"Line {frame.f_lineno} is in a loop that does not end.")
        at = frame if event == "line" else frame.f_back
        if at and at.f_code.co_filename in self._files:
            self._frame, self.line = at, at.f_lineno
        elif event == "return":
            self.note_changes()
            self._frame = None
        return self._stepped

    def _attacking(self, attack: str) -> Any:
        self.note_changes()
        line = self._account.add(attack)
        self._account.open.append(line)

        def stepped(frame: FrameType, event: str, answer: object) -> Any:
            self._stepped(frame, event, answer)
            if event == "return":
                self.note_changes()
                self._account.open.pop()
                line.text += f", and {'hits' if answer else 'misses'}"
                self.attack = attack  # in case it is made again
            return stepped

        return stepped

    def _rule(self, frame: FrameType, doc: str) -> Any:
        """Under it is told all that it rolled and changed."""
        account, system = self._account, self._system
        name, given, line = frame.f_code.co_name, [*frame.f_locals.values()], Line("")
        people = [each for each in given if isinstance(each, FighterState)]
        is_outermost, lines = len(account.open) == 1, account.latest
        self.note_changes()
        wounds = [each for each in given if isinstance(each, WoundState)]
        if name == "suffer" and wounds and len(account.open) == 2:
            account.add(f"=> {as_figures(vars(wounds[0]), {}, system)}")
        account.open.append(line)
        frame.f_trace_lines = False

        def returned(frame: FrameType, event: str, answer: Any) -> Any:
            if event != "return":
                return returned
            self.note_changes()
            account.open.pop()
            # A rule that rolled nothing and changed nothing is worth a line only for a number.
            if line.under or (not is_outermost and type(answer) is int):
                is_whose = is_outermost and len(people) == 1
                whose = f" ({self._name_of(people[0])})" if is_whose else ""
                result = "" if answer is None else f" = {value_text(name, answer, system)}"
                about = f"  [{' '.join(doc.split())}]" * (doc not in self._explained)
                line.text = f"{name.replace('_', ' ')}{whose}{result}{about}"
                self._explained.add(doc)
                lines.append(line)
            return None

        return returned

    def _name_of(self, person: FighterState) -> str:
        return self._cast()[person._who][0]
