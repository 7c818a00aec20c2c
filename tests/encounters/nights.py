"""Nights in few words, played compiled for their figures or uncompiled for their stories."""

import plainly
from shootout.combat.narrating import Narrator
from shootout.studies.question import ask

GAMES = "asmrb", "leadchrome", "dkon"


def night(party, foes, **keys):
    """Of one fight."""
    return {"party": party, "fight": [{"foes": foes, **keys}]}


def played(document, trials=4000, **options):
    return plainly.encounter(document, trials=trials, progress=False, **options)


def bins(result):
    return result.counts[["cell", "measure", "value", "count"]].to_numpy().tolist()


def case_of(document, system, **options):
    (case,) = ask(
        {"night": document, "system": system, "play": "plain", **options}, "encounter"
    ).cases()
    return case


def job_of(document, system, **options):
    return case_of(document, system, **options).plan().job


def stories(document, system, trials, **options):
    """Of each trial, its measures and its events, such as "Vex attacks thug"."""
    case = case_of(document, system, **options)
    job, rosters = case.plan().job, case.study.rosters(case.scenario, case.values)
    for trial in range(trials):
        row, log = Narrator(job, rosters, None).tell(1, trial)
        events = [line.partition(" s: ")[2] for line in log if not line.startswith(" ")]
        events = [
            event.partition(" with ")[0] if " attacks " in event else event for event in events
        ]
        yield {each.name: value for each, value in zip(job.measures, row, strict=False)}, events


def deeds(events, who):
    """What one fighter chose to do, in order."""
    own = (event.removeprefix(f"{who} ") for event in events if event.startswith(f"{who} "))
    return [deed for deed in own if deed != "rests"]
