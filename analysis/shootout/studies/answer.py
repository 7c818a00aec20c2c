"""From a question to its study's result."""

from shootout.results.result import Result
from shootout.studies.evaluate import Evaluator
from shootout.studies.exact import too_many_states
from shootout.studies.frames import cells_frame, counts_frame, keys_frame
from shootout.studies.no_effect import no_effect_notes
from shootout.studies.provenance import provenance
from shootout.studies.question import Question, ask
from shootout.studies.registry import Values


def run_study(study: str, options: Values) -> Result:
    return answer(ask(options, study, warn=False))  # the result's notes will say it


def answer(question: Question) -> Result:
    cases = question.cases()
    evaluator = Evaluator(question.run._replace(exact=bool(question.run.exact)))
    found = evaluator(cases)
    jobs = [each.plan.job for each in evaluator.evaluations.values() if each.plan.job]
    if evaluator.jobs and not jobs:
        raise too_many_states(evaluator.jobs[0])
    made = provenance(question.study.name, question, jobs)
    made["notes"] += no_effect_notes(question, made["settings"])
    evaluator.record(made)
    cells = cells_frame(keys_frame(question, cases), found, cases)
    return question.study.result(cells, counts_frame(found), made)
