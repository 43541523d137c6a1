"""`tenpigs backup`, `restore` and `recover`."""

import sys
from collections.abc import Collection

import click

from content.errors import Refusal
from content.i18n import N_, _
from trainer.cli.context import Options, Waiting, agrees, classes_option, learners_option, tell
from trainer.store import store_file
from trainer.store.errors import StoreDamaged
from trainer.store.stamps import local_now
from trainer.system.atomic import user_path


@click.command(help=N_("Write everything, or some children's or classes' work, to one file."))
@click.argument("file")
@learners_option
@classes_option
@click.option("--each", is_flag=True, help=N_("FILE is a folder, and each child gets a file of their own in it."))
@click.pass_obj
def backup(options: Options, file: str, learners: tuple[str, ...], classes: tuple[str, ...], each: bool) -> None:
    from trainer.backups.making import back_up, back_up_each

    options.only_reads = True
    children = options.children(learners, classes) if learners or classes or each else None
    with Waiting(_("Backing up…")):
        if each:
            told = "\n".join(map(str, back_up_each(options.store, user_path(file), local_now(), children or [])))
        else:
            contents = back_up(options.store, user_path(file), local_now(), children)
            told = _("Backed up to {path}: {contents}.").format(path=file, contents=contents)
    click.echo(told)


@click.command(help=N_("Merge backups into the store, and say what changes. Nothing is lost or doubled."))
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--bring-back", multiple=True, metavar="NAME", help=N_("Restore a child who was removed here."))
@click.option("--allow-merges", is_flag=True, help=N_("Merge children with different names, if the backup did."))
@click.option("--dry-run", is_flag=True, help=N_("Only show what would happen."))
@click.pass_obj
def restore(
    options: Options, files: tuple[str, ...], bring_back: tuple[str, ...], allow_merges: bool, dry_run: bool
) -> None:
    from trainer.backups.restoring import Restored, merge_files, merge_question, opened_backups
    from trainer.store.arrivals import Pair

    def merged(only_show: bool, agreed: Collection[str] = ()) -> Restored:
        def allowed(pair: Pair) -> bool:
            return allow_merges or pair.gone.id in agreed

        with Waiting(_("Restoring…")):
            return merge_files(options.store, opened, local_now(), bring_back, allowed, only_show)

    with opened_backups(map(user_path, files), store_file(options.home, options.database)) as opened:
        agreed = []
        # Asked after a dry run, so that no child's game waits for the reply.
        if not (dry_run or allow_merges) and _can_ask() and any(tables.has_merges() for tables in opened):
            for pair in merged(only_show=True).unmerged:
                if agrees(f"{merge_question(pair)} " + _("[yes/no]"), "--allow-merges"):
                    agreed.append(pair.gone.id)
        restored = merged(dry_run, agreed)
    click.echo("\n".join(restored.summary()))
    for child in restored.left_out:
        message = _("{name} was removed here, and is left out. To undo that, add: --bring-back {id}")
        tell(message.format(name=child.name, id=child.id))
    for gone, kept in restored.unmerged:
        message = _("The backup has {gone} merged into {kept}. Here they stay two. To merge them, add: --allow-merges")
        tell(message.format(gone=gone.described, kept=kept.described))
    for gone, kept in restored.lookalikes:
        message = _("{one} and {other} may be the same child. If so: tenpigs learners merge {gone} {kept}")
        tell(message.format(one=gone.described, other=kept.described, gone=gone.id, kept=kept.id))
    if dry_run:
        tell(_("This was a preview. Nothing was changed."))


def _can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


@click.command(help=N_("Check the store. If it is damaged, set it aside and put the newest good copy back."))
@click.pass_obj
def recover(options: Options) -> None:
    from trainer.backups.recovery import Recovery

    if store_file(options.home, options.database) is None:
        raise Refusal(_("PostgreSQL looks after its own files. To put work back into it, restore a backup or a copy."))
    with Waiting(_("Checking the store…")):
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
