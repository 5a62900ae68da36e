"""Playing a seat for a bot, for as long as the table lasts."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

from sevenstud.bots.moves import options_of
from sevenstud.bots.registry import Bot, first_view, tell_hand_ended
from sevenstud.cards import spell
from sevenstud.client.connection import Connection, Unreachable
from sevenstud.client.news import News
from sevenstud.client.rebuilding import view_of
from sevenstud.engine.actions import Action
from sevenstud.engine.refusals import refusal
from sevenstud.engine.view import View
from sevenstud.errors import IllegalAction, StudError, quote
from sevenstud.wire.stakes import rules_of
from sevenstud.wire.views import EntrantModel, HandModel, TableView

RETRY_EVERY = 1.0  # seconds
RETRY_FOR = 300.0  # long enough for a host to restart the server
_LATER_THAN_ANY = 10**9  # a hand's number


class BotFailed(Exception):
    """Its cause is what the bot raised, or the refusal of its move."""


class SeatedBot:
    """`tell` is given news for whoever started the bot."""

    def __init__(
        self,
        server: Connection,
        make_bot: Callable[[], Bot],
        rng: Random,
        tell: Callable[[str], object],
        *,
        rebuys: bool,
    ) -> None:
        before = server.view()
        self._server, self._rng, self._tell, self._rebuys = server, rng, tell, rebuys
        self._news = News(tell, before)
        # The hand that it last saw, and the last of its own that it was told the end of.
        self._seen = self._told = before.hand.number if before.hand else 0
        with _blaming_the_bot():
            on_trial, self._bot = make_bot(), make_bot()
        # A first move may compile or fail, and that is better done with no clock running.
        view = first_view(rules_of(before.settings), before.settings.stack + 1)
        _decide(on_trial, view, Random(0))

    def play(self, name: str) -> None:
        """Take a seat and play it. However that ends, give the seat up."""
        self._server.join(name)
        try:
            self._tell(f"{name} has a seat. Ctrl-C gives it up.")
            self._tell(self._follow())
        finally:
            self._leave()
            self._news.sum_up()

    def _leave(self) -> None:
        try:
            self._server.command("leave")
        except Unreachable as error:
            self._tell(f"{error} The bot still has its seat, until the host removes it.")
        except StudError:
            pass  # The game is over, or the seat is gone already.

    def _follow(self) -> str:
        """Return why it stopped."""
        lost_at = None
        while True:
            try:
                for table in self._server.views():
                    if why := self._respond(table):
                        return why
                    lost_at = None
            except Unreachable as error:
                if lost_at is None:
                    lost_at = time.monotonic()
                    self._tell(f"{error} Trying again.")
                elif time.monotonic() - lost_at > RETRY_FOR:
                    raise
                time.sleep(RETRY_EVERY)

    def _respond(self, table: TableView) -> str | None:
        """Do what the view calls for. Return why to stop, if it is time to."""
        self._news.note(table)
        self._tell_of_ended_hands(table, table.hand)
        seat = next((seat for seat in table.seats if seat.player == table.you), None)
        entrants = table.tournament.entrants if table.tournament else []
        entrant = next((each for each in entrants if each.player == table.you), None)
        if entrant and (entrant.place or not entrant.stack):
            return self._when_out(table, entrant)
        if table.status == "ended":
            return "The game has ended."
        if seat is None or seat.leaving or (table.notice and table.notice.kind == "removed"):
            return "The host has removed the bot."
        is_playing = table.hand is not None and not table.hand.over and bool(seat.cards)
        if table.hand and table.options:
            move = _decide(self._bot, view_of(table, table.hand), self._rng)
            self._send("act", turn=table.turn, action=move.kind, to=move.to)
        elif table.mix and table.mix.chooser == table.you:
            self._send("choose_game", turn=table.turn, variant=table.settings.variant)
        elif not (seat.stack or is_playing or seat.rebuying):
            was_refused = seat.notice is not None and seat.notice.kind == "rebuy_refused"
            if was_refused or not self._rebuys or self._send("rebuy") == "bad_amount":
                return "The bot has no chips left."
        elif seat.sitting_out:
            self._send("sit_in")
        return None

    def _tell_of_ended_hands(self, table: TableView, hand: HandModel | None) -> None:
        """Views can be dropped, so those before a new `hand` are looked up in the log."""
        number = hand.number if hand else _LATER_THAN_ANY
        ended = [hand] if hand and hand.over else []
        if number != self._seen:
            ended = self._server.finished_hands(self._told + 1, number - 1) + ended
        self._seen = number
        for each in ended:
            if each.own_cards and each.number > self._told:
                view, self._told = view_of(table, each), each.number
                assert view.result and view.seat is not None
                self._news.note_result(each.number, view.result.net[view.seat])
                with _blaming_the_bot(f" after hand {each.number}"):
                    tell_hand_ended(self._bot, view, [player.name for player in each.players])

    def _when_out(self, table: TableView, entrant: EntrantModel) -> str | None:
        """Its place may have to wait for the other tables."""
        if self._rebuys and entrant.may_re_enter:
            self._send("rebuy")
        elif entrant.place:
            self._tell_of_ended_hands(table, None)  # Its view may be of another table by now.
            return f"The bot finished in place {entrant.place}."
        return None

    def _send(self, kind: str, **fields: object) -> str | None:
        """Return the code of a refusal."""
        try:
            self._server.command(kind, **fields)
        except Unreachable:
            raise
        except StudError as error:  # A pause or a time-out, which the next view will tell of.
            return error.code
        return None


def _decide(bot: Bot, view: View, rng: Random) -> Action:
    assert view.seat is not None
    with _blaming_the_bot(f", holding {spell(view.seats[view.seat].cards)}"):
        move = bot.act(view, rng)
        if not isinstance(move, Action):
            raise IllegalAction("bad_action", f"{quote(move)} is not an Action.")
        if not options_of(view).allows(move):
            raise refusal(options_of(view), move, variant=view.rules.variant)
    return move


@contextmanager
def _blaming_the_bot(when: str = "") -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise BotFailed(f"failed{when}: {type(error).__name__}: {error}") from error
