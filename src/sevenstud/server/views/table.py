"""The view of a table. The spectators' is built once, and each player's adds his own part to it."""

from typing import NamedTuple, TypeVar

from msgspec.json import encode

from sevenstud.engine.run_out import run_out
from sevenstud.engine.view import View
from sevenstud.server.games.access import Caller
from sevenstud.server.games.game import Game
from sevenstud.server.views.hand import own_hand, public_hand
from sevenstud.server.views.run_out import Chances, run_out_streets
from sevenstud.server.views.seats import PlayerLabel, seat_model, seat_not_dealt
from sevenstud.server.views.shared import SharedView
from sevenstud.table.cash import Account
from sevenstud.table.players import Player
from sevenstud.table.table import Deal, Occupant, PlayerId, Table
from sevenstud.wire import views as wire
from sevenstud.wire.stakes import stakes_model

Model = TypeVar("Model")


class ClockState(NamedTuple):
    """What a table's view says that is no part of the game."""

    timer: float = 0  # as the hand began with it, and so is the time bank
    time_bank: float = 0
    deadline: float | None = None
    choice_deadline: float | None = None
    run_out: wire.RunOutModel | None = None
    all_events: bool = False


class TableViews:
    """Everyone's views of one state of one table."""

    def __init__(
        self,
        game: Game,
        at: int,
        shared: SharedView,
        clock_state: ClockState,
        earlier: "TableViews | None" = None,
    ) -> None:
        self._game, self._at, self._shared, self._clock_state = game, at, shared, clock_state
        self._table = table = game.tables[at]
        self._public: wire.TableView | None = None
        self._texts: dict[Caller, str] = {}
        # Holdings are the dearest part of a view, and most moves leave them as they were.
        deal = table.deal
        self._stage: object = deal and (deal.number, deal.hand.street, deal.hand.result)
        self._holdings: dict[tuple[PlayerId, bool], wire.SeatModel] = {}
        if earlier and earlier._stage == self._stage:
            self._holdings = earlier._holdings

    def text(self, caller: Caller) -> str:
        if caller not in self._texts:
            self._public = self._public or _public_view(
                self._game, self._at, self._shared, self._clock_state
            )
            self._texts[caller] = encode(self._own_view(self._public, caller)).decode()
        return self._texts[caller]

    def text_with_all_events(self, caller: Caller) -> str:
        clock_state = self._clock_state._replace(all_events=True)
        return TableViews(self._game, self._at, self._shared, clock_state, self).text(caller)

    def _own_view(self, public: wire.TableView, caller: Caller) -> wire.TableView:
        game, deal, who = self._game, self._table.deal, caller.player
        if who is None:
            return public
        turn, notice = game.contest.turn_of(who, self._at), _notice(game.contest.players[who])
        view = _adding(public, you=who, turn=turn, notice=notice)
        if deal is None or public.hand is None or who not in deal.players:
            return view
        if caller.player_in(deal.number) is None:
            view.from_next_hand = self._table.playing
            return view
        holding = self._holding(deal, who)
        known = {"cards": holding.cards, "ranking": holding.ranking, "low": holding.low}
        view.seats = [
            _adding(seat, **known) if seat.player == who else seat for seat in public.seats
        ]
        if who == public.hand.to_act:
            own = deal.view(who)
            view.hand = own_hand(public.hand, own)
            is_absent = game.tournament and game.contest.absence_of(who)
            view.options = (
                options_model(own) if game.status == "running" and not is_absent else None
            )
        else:
            view.hand = _adding(public.hand, own_cards=holding.cards)
        if public.hand.over and who not in public.hand.shown:
            view.may_show = who in self._table.stacks and game.takes_part(who)
        return view

    def _holding(self, deal: Deal, who: PlayerId) -> wire.SeatModel:
        """His seat as he sees it. Later moves reuse it, so take only its cards and rankings."""
        number = deal.players.index(who)
        key = who, number in deal.hand.live
        if key not in self._holdings:
            self._holdings[key] = seat_model(deal.view(who), number, PlayerLabel(who, ""))
        return self._holdings[key]


def _adding(model: Model, **fields: object) -> Model:
    """As `dataclasses.replace`, in less time."""
    return type(model)(**vars(model) | fields)


def players_of(game: Game, deal: Deal) -> list[PlayerLabel]:
    players = game.contest.players
    return [PlayerLabel(who, players[who].name, players[who].bot) for who in deal.players]


def logged_hand(
    game: Game, deal: Deal, who: PlayerId | None, chances: Chances | None, all_events: bool
) -> wire.HandModel:
    view = deal.view(None)
    streets = run_out_streets(run_out(view), deal.players, chances) if game.pause else []
    shown = wire.RunOutModel(0, 0, streets, [], None) if streets else None
    public = _hand(game, deal, view, ClockState(run_out=shown, all_events=all_events))
    return own_hand(public, deal.view(who))


def _hand(game: Game, deal: Deal, view: View, clock_state: ClockState) -> wire.HandModel:
    return public_hand(
        view,
        players_of(game, deal),
        number=deal.number,
        stakes=stakes_model(view.rules, game.unit) if view.result else None,
        forced=deal.forced,
        show_dead=game.show_dead,
        deadline=clock_state.deadline,
        run_out=clock_state.run_out,
        all_events=clock_state.all_events,
    )


def _public_view(
    game: Game, at: int, shared: SharedView, clock_state: ClockState
) -> wire.TableView:
    table, deal = game.tables[at], game.tables[at].deal
    view = deal.view(None) if deal else None
    return wire.TableView(
        turn=table.turn,
        status=game.status,
        trouble=shared.trouble,
        last_hand=game.last_hand,
        called_off=table.called_off,
        has_players=shared.has_players,
        hints_allowed=shared.allows_hints,
        you=None,
        notice=None,
        settings=_settings(game, table, clock_state.timer),
        mix=_mix(game, at, clock_state.choice_deadline),
        pot=view.pot if view else 0,
        seats=[
            _seat(game, occupant, deal, view, clock_state.time_bank) for occupant in table.occupants
        ],
        options=None,
        hand=_hand(game, deal, view, clock_state) if deal and view else None,
        may_show=False,
        from_next_hand=False,
        standings=shared.standings_at(at),
        transfers=shared.transfers,
        waiting=shared.waiting,
        next_stakes=shared.next_stakes,
        next_timer=None if game.timer == clock_state.timer else game.timer,
        tournament=_tournament(game, at, shared),
        host=game.access.host,
        club=game.club.club if game.club else None,
        next_game=game.next_game,
        muted=sorted(game.chat.muted),
        removed=shared.removed,
        announcements=list(game.chat.announcements),
        chat=list(game.chat.lines),
    )


def _seat(
    game: Game, occupant: Occupant, deal: Deal | None, view: View | None, time_bank: float
) -> wire.TableSeat:
    player = game.contest.players[occupant.player]
    who = PlayerLabel(occupant.player, player.name, player.bot)
    if deal and view and (number := deal.seat_of(who.player)) is not None:
        seat = seat_model(view, number, who, game.show_dead)
        if view.result:  # A rebuy may have added to what the hand left him.
            seat.stack = occupant.stack
    else:
        seat = seat_not_dealt(who, occupant.stack)
    return wire.TableSeat(
        **vars(seat),
        chair=occupant.chair,
        sitting_out=player.sitting_out,
        leaving=isinstance(player, Account) and player.leaving,
        rebuying=isinstance(player, Account) and player.rebuying,
        time_bank=game.bank_left(who.player, time_bank),
        notice=_notice(player),
    )


def _notice(player: Player) -> wire.NoticeModel | None:
    notice = player.notice
    return wire.NoticeModel(notice.kind, notice.hand, notice.move) if notice else None


def options_model(view: View) -> wire.OptionsModel | None:
    options = view.options
    if not options:
        return None
    totals = options.raise_to
    ends = [totals[0], totals[-1]] if totals and isinstance(totals, range) else [*totals]
    return wire.OptionsModel(options.may_fold, options.must_open, options.to_call, ends)


def _settings(game: Game, table: Table, timer: float) -> wire.Settings:
    return wire.Settings(
        **vars(stakes_model(table.rules, game.unit)),
        stack=game.contest.buy_in,
        seats=table.chairs,
        timer=timer,
        time_bank=game.time_bank,
        pause=game.pause,
        locked=game.locked,
        show_dead=game.show_dead,
        hints=game.hints,
    )


def _mix(game: Game, at: int, deadline: float | None) -> wire.Mix | None:
    if not game.contest.rotations:
        return None
    rotation, table = game.contest.rotations[at], game.tables[at]
    return wire.Mix(
        variants=list(rotation.variants),
        dealers_choice=rotation.dealers_choice,
        changed=table.deal is not None and rotation.since == table.deal.number,
        next=game.contest.next_variant(at),
        hands_left=rotation.hands_left(table),
        chooser=game.chooser(at),
        deadline=deadline,
    )


def _tournament(game: Game, at: int, shared: SharedView) -> wire.TournamentModel | None:
    if not game.tournament or not (model := shared.tournament_at(at)):
        return None
    is_idle = game.status in ("running", "paused") and not game.tables[at].playing
    waits_for = game.tournament.wait_at(at) if is_idle else None
    is_expected = waits_for == "break" or (waits_for == "hand_for_hand" and model.hand_for_hand)
    if shared.all_in_elsewhere(at) and not is_expected:  # It would tell of a knock-out.
        waits_for = None
    return _adding(model, table=at + 1, waits_for=waits_for)
