"""A hand's review, and the odds, as the API gives them. These are jobs for the worker."""

from dataclasses import asdict, replace

from sevenstud.history import Replay
from sevenstud.history.takings import as_paid
from sevenstud.server import limits
from sevenstud.server.views.hand import event_model, public_hand
from sevenstud.server.views.seats import PlayerLabel, recorded_seat
from sevenstud.study.chances import odds_within
from sevenstud.study.library.page.answers import CauseModel
from sevenstud.study.review import Moment, review
from sevenstud.study.uploads import first_hand
from sevenstud.wire.study import CashOutModel, MomentModel, Odds, OddsQuestion, PlayerOdds, Review


def review_hand(data: bytes) -> Review:
    record, replay = first_hand(data)
    players = [PlayerLabel(seat, name) for seat, name in enumerate(record.players)]
    ending = replay.hands[-1].view(None)
    return Review(
        moments=[_moment(moment, replay, players) for moment in review(replay)],
        hand=public_hand(ending, players, all_events=True),
        status=replay.status,
        reason=replay.reason,
        cause=CauseModel(*replay.cause) if replay.cause else None,
        rake=round(record.rake.scaleb(record.unit.decimals)),
        cash_outs=[CashOutModel(seat, record.unit.chips(got)) for seat, got, _ in record.cash_outs],
        paid_by_the_rules=as_paid(ending, replay) == ending,
    )


def _moment(moment: Moment, replay: Replay, players: list[PlayerLabel]) -> MomentModel:
    public, seats = as_paid(moment.hand.view(None), replay), range(len(players))
    views = [as_paid(moment.hand.view(seat), replay) for seat in seats]
    return MomentModel(
        pot=public.pot,
        seats=[recorded_seat(view, seat, players[seat]) for seat, view in enumerate(views)],
        hand=replace(public_hand(public, players), events=[]),
        move=event_model(moment.move, seats) if moment.move else None,
        pot_odds=moment.pot_odds,
        equity=[moment.as_known.get(seat) for seat in seats],
        true_equity=[moment.true.get(seat) for seat in seats],
    )


def odds(question: OddsQuestion) -> Odds:
    found, is_cut_short = odds_within(limits.ODDS_SECONDS, **question.model_dump())
    players = [PlayerOdds(**asdict(player)) for player in found.players]
    return Odds(found.exact, found.deals, found.common_card, players, found.variant, is_cut_short)
