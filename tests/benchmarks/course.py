"""Simulated children follow today's plan, five days a week: `python -m tests.benchmarks.course [KIND…]`.

A figure is given as the least and the most over the children of a kind. Days are the calendar's.
`--first-seed N` plays other children of the same kinds.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

from tests.support.targets import TRIALS, figures_of


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("kinds", nargs="*", default=list(TRIALS))
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--children", type=int, help="of each kind")
    parser.add_argument("--processes", type=int)
    chosen = parser.parse_args()
    with ProcessPoolExecutor(chosen.processes) as pool:
        running = {
            kind: [
                pool.submit(figures_of, kind, chosen.first_seed + number)
                for number in range(chosen.children or TRIALS[kind].children)
            ]
            for kind in chosen.kinds
        }
        for kind, children in running.items():
            _print(kind, [each.result() for each in children])


def _print(kind, children):
    title = f"{kind}: {len(children)} children, {TRIALS[kind].days} days"
    print(f"{title:58}{'least':>7}{'most':>7}{'target':>12}  met by")
    by_name = defaultdict(list)
    for figure in (figure for figures in children for figure in figures):
        by_name[figure.name].append(figure)
    for name, figures in by_name.items():
        values, met = [each.value for each in figures], sum(each.is_met for each in figures)
        target, wanted = f"{figures[0].least:g} to {figures[0].most:g}", figures[0].of_children
        verdict = "" if met >= wanted * len(figures) else "  MISSED"
        print(
            f"  {name:56}{min(values):7.1f}{max(values):7.1f}{target:>12}  {met} of {len(figures)}{verdict}", flush=True
        )


if __name__ == "__main__":
    main()
