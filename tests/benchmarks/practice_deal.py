"""What the practice deal brings up, beside the fair deal: `python -m tests.benchmarks.practice_deal [GAMES]`.

A simulated child who plays like `medium` and never miscounts meets `medium` at level `wood`; at the stations, the level
is `auto`. Figures are means.
"""

import sys
from statistics import mean

from content.stations import stations
from lessons.skills import station_of, sums_of
from tests.support.simulated import MIDDLING, Child, scratch_store

TARGETS = {"to-9": 28, "make-10": 28, "cross-10": 18}
SOON = 10


def play(games, **settings):
    with scratch_store() as store:
        return [Child(store, seed, level="wood", **settings).play_game() for seed in range(games)]


def print_row(focus, deal, games):
    in_focus = mean(sum(question.range == focus for question in game.questions) for game in games)
    asked, forced = mean(len(game.questions) for game in games), mean(game.forced_over for game in games)
    won = mean(game.won for game in games)
    print(f"{focus:9} {deal:9} {in_focus:8.1f} {asked:7.1f} {forced:12.1f} {won:9.0%}")


def print_station(station, table, count):
    figures = ""
    for deal in ("fair", "practice"):
        with scratch_store() as store:
            children = [Child(store, seed, deal=deal).arrive_at(station) for seed in range(count)]
            games = [child.play_game(table=table, short=True) for child in children]
        sums = [each for game in games for each in game.sums]
        own, zero = sum(station_of(each) is station for each in sums), sum(0 in each.shown for each in sums)
        figures += (
            f"{len(sums) / count:10.1f}{own / count:6.1f}{zero / len(sums):6.0%}{mean(game.won for game in games):6.0%}"
        )
    print(f"{station.id:17}{table:12}{figures}")


def main(count):
    print(f"{count} games each\nfocus     deal      in focus   asked  forced over  child won")
    fair = play(count, deal="fair")
    for focus, least in TARGETS.items():
        print_row(focus, "fair", fair)
        print_row(focus, "practice", play(count, focus=focus))
        print(f"{'':9} {'target':9} {f'≥ {least}':>8} {'≤ 70':>7} {'≤ 8':>12} {'50–85%':>9}")
    print(f"\nfocus=auto, for a child who misses some: missed facts that come back within {SOON} sums")
    for deal in ("fair", "practice"):
        games = play(count, accuracy=MIDDLING, deal=deal)
        soon = mean(back for game in games for back in game.comebacks(SOON))
        print(f"{deal:9} {soon:.0%}, child won {mean(game.won for game in games):.0%}")
    print("\nA short game just after a station's lesson: its sums, those of the station, those with a zero, games won")
    print(f"{'station':17}{'table':12}{'fair':>28}{'practice':>28}")
    for station in filter(sums_of, stations().values()):
        for table in station.tables:
            print_station(station, table, count // 5 + 1)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
