"""What a long history costs, with no screen: `python -m tests.benchmarks.long_history`."""

from random import Random
from statistics import median, quantiles
from time import perf_counter

from lessons.answers import Activity
from tests.simulated import MIDDLING, Child, Played, answer_to, scratch_store
from trainer.practice.card_game import CardGame
from trainer.practice.round import card_sums

HISTORIES = (10_000, 100_000)
GAMES = 12


def veteran(store, answers):
    child, random = Child(store, answers, MIDDLING, level="wood"), Random(1)
    start = child.time.timestamp() - 300 * answers
    questions = enumerate(random.choices(card_sums(), k=answers))
    history = (
        answer_to(each, child.knows(each), start + 300 * number, learner_id=child.learner.id, activity=Activity.IMPORT)
        for number, each in questions
    )
    store.answers.merge(child.learner.id, history)
    child.pupil.remember()
    return child


def time_a_game(child, openings, answers):
    started = perf_counter()
    played = Played(CardGame.open(child.room, [child.learner.id]))
    played.sitting.host.can_play_dice()
    openings.append(perf_counter() - started)
    while not played.sitting.finished:
        asking, started = played.sitting.asking, perf_counter()
        child.step(played)
        if asking:
            answers.append(perf_counter() - started)


def main():
    with scratch_store() as shorter, scratch_store() as longer:
        timings = [(veteran(store, size), [], []) for store, size in zip((shorter, longer), HISTORIES, strict=True)]
        for _ in range(GAMES):
            for timing in timings:
                time_a_game(*timing)
    measures = {
        "opening a game, median": [median(openings) for _, openings, _answers in timings],
        "an answer and the next draw, 95th percentile": [quantiles(answers, n=20)[-1] for *_, answers in timings],
    }
    print(f"{'earlier answers':45} {HISTORIES[0]:>8,} {HISTORIES[1]:>8,}")
    for name, (short, long) in measures.items():
        print(f"{name:45} {short * 1000:5.1f} ms {long * 1000:5.1f} ms  {long / short:.2f}× (at most 1.2×)")


if __name__ == "__main__":
    main()
