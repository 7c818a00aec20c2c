"""Keeps the lists in step with the sheets on disk, the notebook's games and the games picked."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from shootout.catalogue import Catalogue
from shootout.errors import InputError
from shootout.explorer.choices import SAME, Choice, Choices, asked_for, on_offer, own_names
from shootout.explorer.lists import PickList
from shootout.explorer.watching import notebook_games, stamp
from shootout.game.system import System
from shootout.results.words.terms import series
from shootout.studies.arguments import several
from shootout.studies.games import all_games
from shootout.studies.question import Question, usual_options
from shootout.studies.registry import StudySpec, study_named
from shootout.studies.rulesets import systems_for
from shootout.studies.sides import own_gear
from shootout.studies.sources import catalogue_for, sources_in
from shootout.systems import registry

MAX_BROUGHT = 8  # of a sheet's weapons are picked when it is loaded


class Stock:
    """`options` are what `explore` was given, and `question` is what they ask."""

    def __init__(
        self,
        lists: Mapping[str, PickList],
        study: StudySpec,
        options: Mapping[str, Any],
        question: Question,
    ) -> None:
        if "target_weapon" in study.own:  # duellists begin with the weapons of their own rows
            gear = own_gear(options, question.catalogue, options)
            own = {key: gear[key].name for key in gear if key in ("weapon", "target_weapon")}
            options = {**own, **options}
        self._games, self._study, self._options = lists["system"], study, options
        self._began_with_games = all_games(question.systems)
        self._lists = {name: each for name, each in lists.items() if name != "system"}
        for name in self._lists.keys() & options.keys():
            asked_for(name, options[name], question.catalogue)  # so that a wrong name is refused
        self._defined = notebook_games()
        named = {name: Choice(each.title, name) for name, each in registry.known().items()}
        defined = {g.name: Choice(g.title, g) for g in self._defined if g.name not in named}
        asked = asked_for("system", options.get("system", [*registry.SYSTEMS]), question.catalogue)
        self._games.offer(defined | named | asked, [*asked])
        self._sheet, self._own = "", dict[str, list[str]]()
        self._stocked: object = None

    def options(self, sheet: str) -> dict[str, Any]:
        sources = [*sources_in(self._options.get("catalogue")), *filter(None, [sheet])]
        return {**self._options, "catalogue": sources or None}

    def state(self, sheet: str) -> object:
        """While this stays the same, so does all that a question is asked of."""
        picked = [self._games.choices[name].given for name in self._games.select.value]
        sources = [*(self.options(sheet)["catalogue"] or ()), *picked]
        games = self._games.select.value, [*map(id, notebook_games())]
        return sheet, games, [*map(stamp, sources)]

    def refresh(self, sheet: str) -> list[str]:
        """Gives notes on the picks that had to change."""
        self._offer_new_games()
        if (state := self.state(sheet)) == self._stocked:
            return []
        systems = self._systems()
        catalogue = catalogue_for(self.options(sheet), systems, warn=False)
        notes = [note for name in self._lists for note in self._offer(name, systems, catalogue)]
        if sheet != self._sheet:
            notes = self._pick_brought(systems, catalogue)
        self._sheet, self._stocked = sheet, state
        return notes

    def _offer_new_games(self) -> None:
        """One that is defined again takes the place of the one before."""
        choices = dict(self._games.choices)
        for game in notebook_games():
            if not any(game is each for each in self._defined):
                self._defined.append(game)
                if game.name not in choices or isinstance(choices[game.name].given, System):
                    choices[game.name] = Choice(game.title, game)
                    self._games.offer(choices, self._games.select.value)

    def _systems(self) -> list[System]:
        """Those picked, whose files may have given them new titles."""
        picked, choices = self._games.select.value, self._games.choices
        systems = systems_for(self._games.given(), None)
        for name, system in zip(picked, systems, strict=False):
            choices[name] = choices[name]._replace(label=system.title)
        self._games.offer(choices, picked)
        return systems

    def _offer(self, name: str, systems: Sequence[System], catalogue: Catalogue) -> Iterator[str]:
        """A pick follows its row to a new name. With no pick left, the list starts afresh."""
        each, asked = self._lists[name], self._asked(name, systems, catalogue)
        start = asked or self._usual(name, systems, catalogue)
        choices = on_offer(name, catalogue, all_games(systems)) | start
        layered = (n for n in each.choices if all(layer in choices for layer in n.split(" + ")))
        choices = {n: each.choices[n] for n in layered if n not in choices} | choices

        before, self._own[name] = self._own.get(name, []), own_names(name, catalogue)
        renamed = _renamed(before, self._own[name])
        picked = [renamed.get(pick, pick) for pick in each.select.value]
        for old in (pick for pick in each.select.value if pick in renamed):
            yield f"“{renamed[old]}” has taken the place of “{old}”."
        if gone := [f"“{pick}”" for pick in picked if pick not in choices]:
            yield f"No longer in the list: {series(gone)}."
        each.offer(choices, [pick for pick in picked if pick in choices] or [*start] or [SAME])

    def _asked(self, name: str, systems: Sequence[System], catalogue: Catalogue) -> Choices:
        """What is left of what `explore` was given. A gun does not follow into a game of swords."""
        alike, found = all_games(systems) == self._began_with_games, Choices()
        for given in several(self._options[name], name) if name in self._options else ():
            if alike or not isinstance(given, str):
                with suppress(InputError):  # its row is gone
                    found |= asked_for(name, given, catalogue)
        return found

    def _usual(self, name: str, systems: Sequence[System], catalogue: Catalogue) -> Choices:
        """A duel starts with two of the weapons that would be compared."""
        pair = "target_weapon" in self._study.own and name == "weapon"
        study = study_named("compare") if pair else self._study
        usual = usual_options(study, [*systems], catalogue, {})
        if name == "target_weapon" or usual.get(name) is None:
            return {}
        return dict([*asked_for(name, usual[name], catalogue).items()][: 2 if pair else None])

    def _pick_brought(self, systems: Sequence[System], catalogue: Catalogue) -> list[str]:
        """The weapons of a sheet that has just been named."""
        before = catalogue_for(self.options(""), systems, warn=False).weapons
        brought = [w.name for w in catalogue.weapons if catalogue.is_mine(w) and w not in before]
        if brought:
            self._lists["weapon"].offer(self._lists["weapon"].choices, brought[:MAX_BROUGHT])
        if not brought[MAX_BROUGHT:]:
            return []
        return [
            f"Your sheet has {len(brought):,} weapons, all in the list. "
            f"The first {MAX_BROUGHT} were picked."
        ]


def _renamed(before: Sequence[str], after: Sequence[str]) -> dict[str, str]:
    """Where as many names have come as have gone, they are taken to be the same rows."""
    kept = {*before} & {*after}
    gone, new = ([name for name in names if name not in kept] for names in (before, after))
    return dict(zip(gone, new, strict=True)) if len(gone) == len(new) else {}
