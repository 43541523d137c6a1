"""A game of The Three Little Pigs from the first roll to the closing screen."""

from functools import partial

from content.errors import Refusal
from content.i18n import _, ngettext
from content.reward import reward
from trainer.games.three_pigs.game import Purchase, Target
from trainer.games.three_pigs.moves import Move, Pass, Roll
from trainer.games.three_pigs.rivals import best_plot
from trainer.games.three_pigs.scoring import finished_houses, scores, winners
from trainer.practice import rewards
from trainer.practice.dice.questions import Reckoning
from trainer.practice.dice.sitting import DiceGame
from trainer.practice.dice.village import houses_of
from trainer.practice.learner import LearnerState
from trainer.practice.sitting import Request, out_of_time
from trainer.ui import colours
from trainer.ui.activities import MenuEntry
from trainer.ui.closing import closing, podium, who_won
from trainer.ui.dice import choosing, counting, moments, rules
from trainer.ui.dice.view import DiceView
from trainer.ui.dice.village import Village, moving_in
from trainer.ui.dice.wolf import WolfAtTheDoor
from trainer.ui.players import players_at
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import TimeUp, check_time, retrying, show_once, sit
from trainer.ui.stage.menus import note
from trainer.ui.stage.pictures import icon, numerals, side_by_side
from trainer.ui.stage.question import answer_and_reveal
from trainer.ui.stage.steps import Done, Script, Step


def play_dice(context: AppContext, request: Request) -> Script[MenuEntry]:
    learner_ids, rivals, for_stars = request.children, request.rivals, not request.free
    payer = yield from retrying(partial(context.services.learner, learner_ids[0]))
    while True:
        if (yield from retrying(lambda: out_of_time(payer, context.services.now()))):
            raise TimeUp  # before any star is spent
        try:
            sitting = yield from retrying(partial(DiceGame.open, context.services, learner_ids, rivals, for_stars))
        except Refusal:
            yield from (yield from retrying(partial(_stars_wanted, payer)))
            return MenuEntry.HOME
        table = DiceTable(context, sitting)
        if not (yield from sit(context, sitting, table.play)):
            return MenuEntry.HOME
        rivals = sitting.rivals
        again = not for_stars or (yield from retrying(lambda: rewards.can_play_dice(payer)))
        if (chosen := (yield from table.close(payer, again))) is not MenuEntry.DICE:
            return chosen


def _stars_wanted(learner: LearnerState) -> Step[None]:
    price = reward().stars_per_game
    wanted = max(1, price - rewards.stars(learner))
    picture = side_by_side(numerals(price, colours.GOLD), icon("star"), numerals("→"), icon("dice"), gap=3)
    words = ngettext(
        "{count} more star, and you can play dice! Sums bring stars.",
        "{count} more stars, and you can play dice! Sums bring stars.",
        wanted,
    )
    return note(_("The Three Little Pigs"), picture, words.format(count=wanted), on_escape=Done(None))


class DiceTable:
    def __init__(self, context: AppContext, sitting: DiceGame) -> None:
        self._context, self._sitting = context, sitting

    def play(self) -> Script[None]:
        sitting = self._sitting
        while not sitting.game.finished:
            if sitting.childs_turn:
                self._context.turn_to(sitting.learners[sitting.game.seat])
            if topic := sitting.state.topic:
                yield from answer_and_reveal(self._context, sitting, counting.in_a_turn(self._view(), topic))
            else:
                yield from self._move()
        if not any(sitting.state.reckoned.values()) and not sitting.asking:
            yield from moments.told(self._view(), _("The tiles have run out. Let's count the points!"), "-happy")
        while step := sitting.reckoning:
            yield from self._reckon(step)
        for seat, learner in sitting.learners.items():
            if houses := finished_houses(sitting.game, seat):
                self._context.turn_to(learner)
                village = yield from retrying(partial(houses_of, learner.store, learner.id))
                yield from moving_in(Village(learner.profile, village), len(houses))

    def close(self, chooser: LearnerState, again: bool) -> Script[MenuEntry]:
        game, players = self._sitting.game, (yield from retrying(self._view)).players
        yield from retrying(partial(self._context.turn_to, chooser))
        pigs = sum(house.pigs for seat in self._sitting.learners for house in finished_houses(game, seat))
        housed = ngettext("You gave {count} pig a home!", "You gave {count} pigs a home!", pigs).format(count=pigs)
        went_well = housed if pigs else _("You played to the very last tile!")
        picture, headline = podium(players, scores(game), winners(game)), who_won(players, winners(game))
        return (yield from closing(picture, headline, went_well, again=MenuEntry.DICE if again else None))

    def _view(self) -> DiceView:
        sitting, game = self._sitting, self._sitting.game
        nearest = min(sitting.learners) if game.finished else game.seat
        return DiceView(game, players_at(sitting.learners, game.players, sitting.character), nearest)

    def _move(self) -> Script[None]:
        sitting = self._sitting
        if sitting.childs_turn and not sitting.game.dice:
            check_time(sitting)
        view, move = self._view(), sitting.suggestion()
        if isinstance(move, Target):
            yield from show_once(sitting, "dice-wolf", rules.wolf)
        if sitting.childs_turn:
            for name, explanation in rules.rules_in_play(sitting.game):
                yield from show_once(sitting, name, explanation)
            move = yield from self._childs_move(view, move)
        if isinstance(move, Target):
            yield from WolfAtTheDoor(view, move).huff_and_puff()
        yield from retrying(partial(sitting.play, move))
        yield from self._outcome(view, move)

    def _childs_move(self, view: DiceView, suggested: Move) -> Script[Move]:
        if not view.game.dice:
            return (yield from choosing.first_roll(view))
        if view.game.rolls_left:
            return (yield from choosing.Keeping(view))
        if isinstance(suggested, Target) and len(view.game.targets()) > 1:
            return (yield from choosing.pick_target(view, suggested)) or suggested
        if isinstance(suggested, Purchase):
            return (yield from self._shop(view, suggested))
        return suggested

    def _shop(self, view: DiceView, suggested: Purchase) -> Script[Move]:
        picking = choosing.pick_tile(view, suggested)
        while not isinstance(kind := (yield from picking), Pass):
            plot = best_plot(view.game, kind[0])
            if len(view.game.plots_for(kind[0])) == 1:
                return Purchase(*kind, plot)
            if place := (yield from choosing.pick_plot(view, kind, plot)):
                return Purchase(*kind, place.house)
        return kind

    def _outcome(self, before: DiceView, move: Move) -> Script[None]:
        game = self._sitting.game
        if isinstance(move, Roll):
            yield from moments.dice_tumble(before, move, game)
        elif isinstance(move, Purchase):
            yield from moments.tile_falls(self._view())
        elif blow := game.turn.blow:
            yield from WolfAtTheDoor(before, blow.target).blow(blow.spinner)
        elif isinstance(move, Pass) and not (before.game.turn.placed or before.game.turn.blow):
            yield from moments.nothing_built(before)

    def _reckon(self, step: Reckoning) -> Script[None]:
        sitting = self._sitting
        self._context.turn_to(sitting.learners[step.seat])
        scene = counting.in_counting_up(self._view(), step)
        if not sitting.asking:
            yield from retrying(sitting.reckon)
        if sitting.asking:
            yield from answer_and_reveal(self._context, sitting, scene)
        else:
            yield from counting.told_instead(scene, step)
