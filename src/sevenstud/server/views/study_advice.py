"""The coach's advice as the API gives it. These are jobs for the worker."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from sevenstud.engine.actions import Action
from sevenstud.engine.view import View
from sevenstud.errors import StudError
from sevenstud.money import Unit
from sevenstud.rules import Limit
from sevenstud.server.views.hand import own_hand, public_hand
from sevenstud.server.views.seats import PlayerLabel, recorded_seat
from sevenstud.solver.position import FIRST_STREET
from sevenstud.stakes import parse_stakes
from sevenstud.study.coach.coach import Coach
from sevenstud.study.coach.practice import deal_spot
from sevenstud.study.coach.recorded import decisions_of, judge
from sevenstud.study.in_play import Boards, check_not_in_play
from sevenstud.study.library.page import requests
from sevenstud.study.uploads import first_hand
from sevenstud.wire import study_advice as wire
from sevenstud.wire.stakes import stakes_model


def coach_hand(data: bytes, seat: int, in_play: Sequence[Boards]) -> wire.CoachingModel:
    _, replay = first_hand(data)
    check_not_in_play(replay.hands, in_play)
    return wire.coaching_model(judge(replay, seat))


def coach_kept_hand(
    path: Path, address: str, seat: int, in_play: Sequence[Boards]
) -> wire.CoachingModel:
    return wire.coaching_model(requests.coach_hand(path, address, seat, in_play))


def hint(view: View, players: Sequence[int], turn: int, show_dead: bool) -> wire.Hint:
    advice = Coach().advise(view)
    if not show_dead:  # Remembering them is part of this table's game.
        about_others = [clause for clause in advice.background if clause.player is not None]
        advice = replace(advice, outs=None, background=about_others)
    model = wire.advice_model(advice, players)
    return wire.Hint(turn=turn, advice=model, suggested=model.instead)


def new_spot(question: wire.SpotQuestion) -> wire.SpotModel:
    stakes = parse_stakes(limit=Limit.of(no_limit=question.no_limit), variant=question.variant)
    street = max(question.street, FIRST_STREET) if question.solved else question.street
    rng = Random(question.seed)
    players = [PlayerLabel(seat, f"Pro {seat + 1}", "pro") for seat in range(question.players)]
    while True:
        view = deal_spot(stakes.rules, question.players, street, rng, solvable=question.solved)
        spot = _spot(view, players, stakes.unit)
        if spot.advice.solved or not question.solved:
            return spot


def recorded_spot(data: bytes, seat: int, number: int, in_play: Sequence[Boards]) -> wire.SpotModel:
    record, replay = first_hand(data)
    check_not_in_play(replay.hands, in_play)
    for decision in decisions_of(replay, seat):
        if decision.number == number:
            players = [PlayerLabel(seat, name) for seat, name in enumerate(record.players)]
            return _spot(decision.view, players, record.unit, decision.made)
    raise StudError("bad_history", "That move is not one of this player's decisions.")


def _spot(
    view: View, players: list[PlayerLabel], unit: Unit, made: Action | None = None
) -> wire.SpotModel:
    assert view.seat is not None
    return wire.SpotModel(
        you=view.seat,
        pot=view.pot,
        seats=[recorded_seat(view, seat, who) for seat, who in enumerate(players)],
        hand=own_hand(public_hand(view, players), view),
        stakes=stakes_model(view.rules, unit),
        advice=wire.advice_model(Coach().advise(view, made)),
    )


def warm_up() -> None:
    """An estimate for a player who is behind, and a solution, use every kernel of the coach."""
    for seed in range(20):
        if new_spot(wire.SpotQuestion(players=2, street=4, seed=seed)).advice.outs:
            break
    new_spot(wire.SpotQuestion(players=2, street=6, seed=0))
