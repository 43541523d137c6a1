"""`tenpigs backup`, `restore` and `recover`."""

import sys
from collections.abc import Collection
from typing import TYPE_CHECKING

import click

from content.errors import Refusal
from content.i18n import N_, _
from trainer.cli.context import Options, WaitingNote, agrees, classes_option, learners_option, tell
from trainer.store import Store, store_file
from trainer.store.departures import merge_into_pupil
from trainer.store.errors import StoreDamaged
from trainer.store.learners import Learner
from trainer.store.ownership import Trust
from trainer.store.stamps import local_now
from trainer.system.atomic import user_path

if TYPE_CHECKING:
    from trainer.backups.summary import Restored


@click.command(help=N_("Write everything, or some children's or classes' work, to one file."))
@click.argument("file")
@learners_option
@classes_option
@click.option("--each", is_flag=True, help=N_("FILE is a folder, and each child gets a file of their own in it."))
@click.option("--replace", is_flag=True, help=N_("Write over FILE even if it is a backup of other children."))
@click.pass_obj
def backup(
    options: Options, file: str, learners: tuple[str, ...], classes: tuple[str, ...], each: bool, replace: bool
) -> None:
    from trainer.backups.making import WouldLoseBackup, back_up, back_up_each

    options.only_reads = True
    children = options.children(learners, classes) if learners or classes or each else None
    with WaitingNote(_("Backing up…")):
        if each:
            told = "\n".join(map(str, back_up_each(options.store, user_path(file), local_now(), children or [])))
        else:
            try:
                contents = back_up(options.store, user_path(file), local_now(), children, replace)
            except WouldLoseBackup as loss:
                advice = _("Check that the store is the right one, and choose another name or add --replace.")
                raise Refusal(f"{loss} {advice}") from None
            told = _("Backed up to {path}: {contents}.").format(path=file, contents=contents)
    click.echo(told)


@click.command(help=N_("Merge backups into the store, and say what changes. Nothing is lost or doubled."))
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--bring-back", multiple=True, metavar="NAME", help=N_("Restore a child who was removed here."))
@click.option("--allow-merges", is_flag=True, help=N_("Join two children here, if the backup has them as one."))
@click.option("--from-school", is_flag=True, help=N_("The file is from the school: take its levels and tasks."))
@click.option("--moved", is_flag=True, help=N_("This store takes the place of the one that made the file."))
@click.option("--dry-run", is_flag=True, help=N_("Only show what would happen."))
@click.pass_obj
def restore(
    options: Options,
    files: tuple[str, ...],
    bring_back: tuple[str, ...],
    allow_merges: bool,
    from_school: bool,
    moved: bool,
    dry_run: bool,
) -> None:
    from trainer.backups.restoring import merge_files, merge_question, opened_backups
    from trainer.backups.summary import task_lines
    from trainer.store.lookalikes import Pair

    if from_school and moved:
        raise Refusal(_("Give --from-school or --moved, not both."))
    trust = Trust.SCHOOL if from_school else Trust.MOVED if moved else Trust.AS_IT_SAYS

    def merged(only_show: bool, agreed: Collection[str] = ()) -> "Restored":
        def allowed(pair: Pair) -> bool:
            return allow_merges or pair.gone.id in agreed

        with WaitingNote(_("Restoring…")):
            return merge_files(options.store, opened, local_now(), bring_back, allowed, only_show, trust=trust)

    with opened_backups(map(user_path, files), store_file(options.home, options.database)) as opened:
        agreed = []
        # Asked after a dry run, so that no child's game waits for the reply.
        if not (dry_run or allow_merges) and _can_ask() and any(backup.has_merges() for backup in opened):
            for pair in merged(only_show=True).unmerged:
                if agrees(f"{merge_question(pair)} " + _("[yes/no]"), "--allow-merges"):
                    agreed.append(pair.gone.id)
        restored = merged(dry_run, agreed)
    click.echo("\n".join(restored.summary()))
    _tell_what_is_left(restored)
    if dry_run:
        tell(_("This was a preview. Nothing was changed."))
        return
    for pupil, players in restored.whose.items():
        _settle_whose(options.store, pupil, [child for child in players if options.store.learners.row(child.id)])
    for line in task_lines(options.store, restored.pupils):
        click.echo(line)


def _tell_what_is_left(restored: "Restored") -> None:
    for child in restored.left_out:
        message = _("{name} was removed here, and is left out. To undo that, add: --bring-back {id}")
        tell(message.format(name=child.name, id=child.id))
    for gone, kept in restored.unmerged:
        message = _("The backup has {gone} merged into {kept}. Here they stay two. To merge them, add: --allow-merges")
        tell(message.format(gone=gone.described, kept=kept.described))
    for gone, kept in restored.lookalikes:
        message = _("{one} and {other} may be the same child. If so: tenpigs learners merge {gone} {kept}")
        tell(message.format(one=gone.described, other=kept.described, gone=gone.id, kept=kept.id))
    if restored.withheld:
        tell(_("If this is a family's computer and the file is from the school, add: --from-school"))
    if restored.withheld or restored.may_be_a_move:
        tell(_("If this store is to take the place of the one that made the file, add: --moved"))


def _settle_whose(store: Store, pupil: Learner, players: list[Learner]) -> None:
    """A script cannot be asked, so it gets the commands that the answers would run."""
    if not players:
        return
    tell(_("Whose homework is it? The school calls the child {name}.").format(name=pupil.described))
    if not _can_ask():
        for player in players:
            message = _("If it is for {name}: tenpigs learners merge {gone} {kept}")
            # Merged this way round, a child in no class keeps their name and pig, and still becomes the pupil.
            gone, kept = (pupil, player) if pupil.class_id and not player.class_id else (player, pupil)
            tell(message.format(name=player.described, gone=gone.id, kept=kept.id))
        return
    for number, name in enumerate([*(player.described for player in players), _("Somebody new")], 1):
        tell(f"{number}. {name}")
    chosen = click.prompt(_("Type a number"), type=click.IntRange(1, len(players) + 1), err=True)
    if chosen <= len(players):
        merge_into_pupil(store, players[chosen - 1], pupil, local_now())


def _can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


@click.command(help=N_("Check the store. If it is damaged, set it aside and put the newest good copy back."))
@click.pass_obj
def recover(options: Options) -> None:
    from trainer.backups.recovery import Recovery

    if store_file(options.home, options.database) is None:
        raise Refusal(_("PostgreSQL looks after its own files. To put work back into it, restore a backup or a copy."))
    with WaitingNote(_("Checking the store…")):
        recovery = Recovery.needed(options.home, options.database)
        told = recovery.carry_out(local_now()) if recovery else [_("The store is sound.")]
    click.echo("\n".join(told))


def offer_recovery(options: Options, damage: StoreDamaged) -> None:
    """Returns only if the grown-up took the offer, so that what met the damage can be run again."""
    from trainer.backups.recovery import Recovery

    if (recovery := Recovery.needed(options.home, options.database)) is None:
        raise damage
    if not _can_ask():
        raise Refusal(f"{damage} {recovery.offer()} " + _("To do so, run: tenpigs recover. The damaged file is kept."))
    tell(f"{damage}\n{recovery.offer()}")
    # Enter and Ctrl+C work on every keyboard layout, which y and n do not.
    if _typed(_("Press Enter to do so, or Ctrl+C to stop. The damaged file is kept.")):
        raise click.Abort
    tell("\n".join(recovery.carry_out(local_now())))
    _typed(_("Press Enter to go on."))


def _typed(prompt: str) -> str:
    return str(click.prompt(prompt, default="", show_default=False, prompt_suffix=" ", err=True)).strip()
