"""The coach's jobs, for the worker. They import the coach only there, as it loads Numba."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from sevenstud.engine.actions import Action
from sevenstud.engine.view import View
from sevenstud.errors import StudError
from sevenstud.history import Record, Replay
from sevenstud.money import Unit
from sevenstud.rules import Limit
from sevenstud.server.study import coach_models as models
from sevenstud.server.study.jobs import first_hand, recorded_seat
from sevenstud.server.views.hand import own_hand, public_hand
from sevenstud.server.views.seats import Who, card_codes
from sevenstud.server.worker.scheduling import pause
from sevenstud.stakes import parse_stakes
from sevenstud.study.coach.clauses import Clause
from sevenstud.wire.stakes import stakes_model

if TYPE_CHECKING:
    from sevenstud.study.coach.advice import Advice, Coach


def coach_hand(data: bytes, seat: int) -> models.Coaching:
    return coached(*first_hand(data), seat)


def coached(record: Record, replay: Replay, seat: int) -> models.Coaching:
    from sevenstud.study.coach.recorded import decisions_of, judge

    decisions, seats = decisions_of(replay, seat), range(len(record.players))
    return models.Coaching(
        decisions=[
            models.Decision(
                number=each.decision.number,
                made=list(each.advice.ratings).index(each.rating.move),
                advice=_advice(each.advice, seats),
            )
            for each in judge(decisions, _coach())
        ],
        left_out=sum([each.lacks_a_board for each in decisions]),
        forced=[each.number for each in decisions if each.is_forced],
    )


def new_spot(question: models.SpotQuestion) -> models.Spot:
    from sevenstud.study.coach.practice import deal_spot

    stakes = parse_stakes(limit=Limit.of(no_limit=question.no_limit), variant=question.variant)
    view = deal_spot(stakes.rules, question.players, question.street, Random(question.seed), pause)
    players = [Who(seat, f"Pro {seat + 1}", "pro") for seat in range(question.players)]
    return _spot(view, players, stakes.unit)


def recorded_spot(data: bytes, seat: int, number: int) -> models.Spot:
    from sevenstud.study.coach.recorded import decisions_of

    record, replay = first_hand(data)
    for decision in decisions_of(replay, seat):
        if decision.number == number:
            players = [Who(seat, name) for seat, name in enumerate(record.players)]
            return _spot(decision.view, players, record.unit, decision.move.action)
    raise StudError("bad_history", "That move is not one of this player's decisions.")


def hint(view: View, players: Sequence[int], turn: int, show_dead: bool) -> models.Hint:
    advice = _coach().advise(view)
    if not show_dead:  # Remembering them is part of this table's game.
        about_others = [clause for clause in advice.background if clause.player is not None]
        advice = replace(advice, outs=None, background=about_others)
    told = _advice(advice, players)
    return models.Hint(turn=turn, advice=told, suggested=told.instead)


def warm_up() -> None:
    """Fourth street takes every way through the coach, for a player who is behind."""
    for seed in range(20):
        if new_spot(models.SpotQuestion(players=2, street=4, seed=seed)).advice.outs:
            break


def _coach() -> "Coach":
    from sevenstud.study.coach.advice import Coach

    return Coach(pause=pause)


def _spot(view: View, players: list[Who], unit: Unit, made: Action | None = None) -> models.Spot:
    assert view.seat is not None
    return models.Spot(
        you=view.seat,
        pot=view.pot,
        seats=[recorded_seat(view, seat, who) for seat, who in enumerate(players)],
        hand=own_hand(public_hand(view, players), view),
        stakes=stakes_model(view.rules, unit),
        advice=_advice(_coach().advise(view, made), range(len(players))),
    )


def _advice(advice: "Advice", players: Sequence[int]) -> models.Advice:
    """`players` are the seats' ids."""
    view, outs, price = advice.view, advice.outs, advice.price
    assert view.options and view.raise_kind

    def with_id(clause: Clause) -> Clause:
        return clause if clause.player is None else replace(clause, player=players[clause.player])

    moves = [
        models.RatedMove(
            kind=view.raise_kind if move.kind == "raise" else move.kind,
            amount=0 if move.kind == "fold" else move.to or view.options.to_call,
            chance=rating.chance,
            value=rating.value,
            loss=rating.loss,
            error=rating.error,
            grade=rating.grade,
            verdict=rating.grade,
            why=with_id(advice.reasons[move]),
        )
        for move, rating in advice.ratings.items()
    ]
    return models.Advice(
        street=view.street,
        moves=moves,
        instead=list(advice.ratings).index(advice.best),
        tolerance=advice.tolerance,
        background=list(map(with_id, advice.background)),
        remark=advice.remark,
        equity=advice.equity,
        pot_odds=price.needed if price else None,
        others_must_pay=bool(price and price.others_must_pay),
        opponents=[
            models.LikelyHands(
                player=players[each.seat],
                kinds={str(half): spread.kinds for half, spread in each.spreads.items()},
                likeliest=each.likeliest,
            )
            for each in advice.opponents
        ],
        outs=models.Outs(live=card_codes(outs.live), dead=card_codes(outs.dead)) if outs else None,
    )
