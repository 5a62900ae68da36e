"""The view of a table. The spectators' is built once, and each player's adds his own part to it."""

from typing import NamedTuple, TypeVar

from msgspec.json import encode

from sevenstud.engine.view import View
from sevenstud.server.games.game import Game
from sevenstud.server.views import models
from sevenstud.server.views.hand import own_hand, public_hand
from sevenstud.server.views.seats import Who, seat_model, seat_not_dealt
from sevenstud.server.views.stakes import stakes_model
from sevenstud.table.cash import Account
from sevenstud.table.table import Deal, Occupant, PlayerId

Model = TypeVar("Model")


class Unstored(NamedTuple):
    """What a view says that is no part of the game."""

    deadline: float | None = None
    choice_deadline: float | None = None
    trouble: str | None = None
    run_out: models.RunOut | None = None
    all_events: bool = False


class _Holding(NamedTuple):
    """What a player alone knows of his seat."""

    cards: list[str]
    ranking: models.Ranking | None
    low: models.Low | None


class TableViews:
    """Everyone's views of one state of a game."""

    def __init__(self, game: Game, unstored: Unstored, earlier: "TableViews | None" = None) -> None:
        self._game, self._unstored = game, unstored
        self._public: models.TableView | None = None
        self._texts: dict[PlayerId | None, str] = {}
        # Holdings are the dearest part of a view, and most moves leave them as they were.
        deal = game.table.deal
        self._stage: object = deal and (deal.number, deal.hand.street, game.table.playing)
        self._holdings: dict[tuple[PlayerId, bool], _Holding] = {}
        if earlier and earlier._stage == self._stage:
            self._holdings = earlier._holdings

    def text(self, who: PlayerId | None) -> str:
        if who not in self._texts:
            self._public = self._public or _public_view(self._game, self._unstored)
            view = self._public if who is None else self._own_view(self._public, who)
            self._texts[who] = encode(view).decode()
        return self._texts[who]

    def text_with_all_events(self, who: PlayerId | None) -> str:
        return TableViews(self._game, self._unstored._replace(all_events=True), self).text(who)

    def _own_view(self, public: models.TableView, who: PlayerId) -> models.TableView:
        game, deal = self._game, self._game.table.deal
        view = _adding(public, you=who, notice=_notice(game.cash.accounts[who]))
        if deal is None or public.hand is None or who not in deal.players:
            return view
        holding = self._holding(deal, who)
        view.seats = [
            _adding(seat, **holding._asdict()) if seat.player == who else seat
            for seat in public.seats
        ]
        if who == public.hand.to_act:
            own = deal.view(who)
            view.hand = own_hand(public.hand, own)
            view.options = _options(own) if game.status == "running" else None
        else:
            view.hand = _adding(public.hand, own_cards=holding.cards)
        return view

    def _holding(self, deal: Deal, who: PlayerId) -> _Holding:
        number = deal.players.index(who)
        key = who, number in deal.hand.live
        if key not in self._holdings:
            seat = seat_model(deal.view(who), number, Who(who, ""))
            self._holdings[key] = _Holding(seat.cards, seat.ranking, seat.low)
        return self._holdings[key]


def _adding(model: Model, **fields: object) -> Model:
    """As `dataclasses.replace`, in less time."""
    return type(model)(**vars(model) | fields)


def players_of(game: Game, deal: Deal) -> list[Who]:
    accounts = game.cash.accounts
    return [Who(who, accounts[who].name, accounts[who].bot) for who in deal.players]


def logged_hand(game: Game, deal: Deal, who: PlayerId | None) -> models.Hand:
    return own_hand(_hand(game, deal, deal.view(None), Unstored()), deal.view(who))


def _hand(game: Game, deal: Deal, view: View, unstored: Unstored) -> models.Hand:
    return public_hand(
        view,
        players_of(game, deal),
        number=deal.number,
        forced=deal.forced,
        show_dead=game.show_dead,
        deadline=unstored.deadline,
        run_out=unstored.run_out,
        all_events=unstored.all_events,
    )


def _public_view(game: Game, unstored: Unstored) -> models.TableView:
    table, deal = game.table, game.table.deal
    view = deal.view(None) if deal else None
    return models.TableView(
        turn=table.turn,
        status=game.status,
        trouble=unstored.trouble,
        last_hand=game.last_hand,
        called_off=game.called_off,
        has_players=game.cash.has_players,
        hints_allowed=game.allows_hints,
        you=None,
        notice=None,
        settings=_settings(game),
        mix=_mix(game, unstored.choice_deadline),
        pot=view.pot if view else 0,
        seats=[_seat(game, occupant, view) for occupant in table.occupants],
        options=None,
        hand=_hand(game, deal, view, unstored) if deal and view else None,
        standings=standings_of(game),
    )


def _seat(game: Game, occupant: Occupant, view: View | None) -> models.TableSeat:
    account, deal = game.cash.accounts[occupant.player], game.table.deal
    who = Who(occupant.player, account.name, account.bot)
    if deal and view and (number := deal.seat_of(who.player)) is not None:
        seat = seat_model(view, number, who, game.show_dead)
        if view.result:  # A rebuy may have added to what the hand left him.
            seat.stack = occupant.stack
    else:
        seat = seat_not_dealt(who, occupant.stack)
    return models.TableSeat(
        **vars(seat),
        chair=occupant.chair,
        sitting_out=account.sitting_out,
        leaving=account.leaving,
        rebuying=account.rebuying,
        notice=_notice(account),
    )


def _notice(account: Account) -> models.Notice | None:
    notice = account.notice
    return models.Notice(notice.kind, notice.hand, notice.move) if notice else None


def _options(view: View) -> models.Options | None:
    options = view.options
    if not options:
        return None
    totals = options.raise_to
    ends = [totals[0], totals[-1]] if totals and isinstance(totals, range) else [*totals]
    return models.Options(options.may_fold, options.must_open, options.to_call, ends)


def _settings(game: Game) -> models.Settings:
    return models.Settings(
        **vars(stakes_model(game.table.rules, game.unit)),
        stack=game.cash.buy_in,
        seats=game.table.chairs,
        timer=game.timer,
        pause=game.pause,
        show_dead=game.show_dead,
        hints=game.hints,
    )


def _mix(game: Game, deadline: float | None) -> models.Mix | None:
    rotation, table = game.cash.rotation, game.table
    if rotation is None:
        return None
    return models.Mix(
        variants=list(rotation.variants),
        dealers_choice=rotation.dealers_choice,
        changed=table.deal is not None and rotation.since == table.deal.number,
        next=game.cash.next_variant,
        hands_left=rotation.hands_left(table),
        chooser=game.chooser,
        deadline=deadline,
    )


def standings_of(game: Game) -> list[models.Standing]:
    seated = game.table.stacks
    return [
        models.Standing(who, account.name, account.bot, account.buy_ins, account.bought, net)
        for who, (account, net) in enumerate(zip(game.cash.accounts, game.cash.nets, strict=True))
        if who in seated or net
    ]
