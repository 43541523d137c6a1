"""How well the model predicts each answer from the child's earlier ones.

`python -m tests.benchmarks.learner_model LOG.csv`, for any answer log that `tenpigs answers import` reads.
"""

import sys
from itertools import groupby
from math import log
from pathlib import Path
from statistics import mean
from time import process_time

from lessons.model import LearnerModel, Tuning
from tests.support.simulated import scratch_store
from trainer.imports.answer_import import import_log
from trainer.imports.answer_log import read_log
from trainer.imports.table import TableFile
from trainer.store.stamps import local_now

FOLDS = 5
# Fitting starts from values that owe nothing to the data.
BLANK = Tuning(start=1, hardness=0.5, ability_variance=1, form_variance=0.25, pace=0.25, practice=0.25)


def children_in(path):
    """Each child's real sums, oldest first."""
    with scratch_store() as store:
        import_log(store, read_log(TableFile.file(path)), local_now())
        return [[answer for answer in store.answers.of(child.id) if answer.sum] for child in store.learners.all()]


def predictions(children, tuning):
    tuned = type("Tuned", (LearnerModel,), {"tuning": tuning})
    for answers in children:
        model = tuned()
        for answer in answers:
            yield model.chance(answer.sum, answer.at), answer.right
            model.learn(answer)


def share_right_so_far(children):
    for answers in children:
        right = 0
        for count, answer in enumerate(answers):
            yield (right + 1.6) / (count + 2), answer.right
            right += answer.right


def log_loss(pairs):
    return -mean(log(chance if right else 1 - chance) for chance, right in pairs)


def auc(pairs):
    """How often a right answer had a higher chance than a wrong one. Ties count half."""
    wrong_below = ordered = 0
    for _chance, tied in groupby(sorted(pairs), key=lambda pair: pair[0]):
        results = [right for _, right in tied]
        ordered += results.count(True) * (wrong_below + results.count(False) / 2)
        wrong_below += results.count(False)
    return ordered / (wrong_below * (len(pairs) - wrong_below))


def fitted(children):
    """Scale one value at a time, by smaller and smaller factors, while the loss falls."""
    best, lowest = BLANK, log_loss(predictions(children, BLANK))
    for factor in (1.6, 1.3, 1.1):
        for name in Tuning._fields:
            for scale in (factor, 1 / factor):
                tried = best._replace(**{name: getattr(best, name) * scale})
                if (loss := log_loss(predictions(children, tried))) < lowest:
                    best, lowest = tried, loss
                    break
    return best


def held_out(children):
    for fold in range(FOLDS):
        others = [answers for number, answers in enumerate(children) if number % FOLDS != fold]
        yield from predictions(children[fold::FOLDS], fitted(others))


def main(path):
    children = children_in(path)
    started = process_time()
    shipped = list(predictions(children, Tuning()))
    each = (process_time() - started) / len(shipped)
    print(f"{len(children)} children, {len(shipped)} answers, {each * 1e6:.0f} µs to predict and learn one")
    rows = {"the child's share right so far": list(share_right_so_far(children)), "the model as shipped": shipped}
    if len(children) >= FOLDS:
        rows["fitted on other children, five folds"] = list(held_out(children))
    print(f"{'':38} log loss    AUC")
    for name, pairs in rows.items():
        print(f"{name:38} {log_loss(pairs):8.4f} {auc(pairs):6.4f}")
    print(f"{'target, on OpenNeuro ds001486':38}  ≤ 0.390 ≥ 0.77")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
