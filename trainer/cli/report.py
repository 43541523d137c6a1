"""`tenpigs report`."""

from collections import Counter

import click

from content.ranges import Range
from content.words import N_
from trainer.cli.context import Options, class_option, learner_option, print_json


@click.command(help=N_("Report on a child, a class or everyone."))
@learner_option()
@class_option
@click.option("--format", "format_name", type=click.Choice(["text", "json"]), default="text")
@click.pass_obj
def report(options: Options, learner: str | None, class_name: str | None, format_name: str) -> None:
    children = []
    for child in options.children(learner, class_name):
        ranges: dict[str, Counter[str]] = {}
        mistakes: Counter[str] = Counter()
        for answer in options.store.answers.of(child.id):
            row = ranges.setdefault(answer.number_range, Counter())
            row.update(answers=1, wrong=int(not answer.right), helped=int(answer.right and answer.helped))
            mistakes.update([answer.mistake] if answer.mistake else [])
        children.append(
            {"id": child.id, "name": child.name, "class": child.class_name, "ranges": ranges, "mistakes": mistakes}
        )
        if format_name == "text":
            click.echo(child.name)
            for name, row in ranges.items():
                click.echo(f"  {Range(name).label:<20}{row['wrong']} / {row['answers']}")
    if format_name == "json":
        print_json({"learners": children})
