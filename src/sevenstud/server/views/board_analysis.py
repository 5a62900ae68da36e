"""The analysis board's advice, as the API gives it. These are jobs for the worker."""

from collections.abc import Sequence

from sevenstud.cards import all_known, parse_cards
from sevenstud.server.views.board import told_hand
from sevenstud.study.board.analysis import advise_on_holding, analyse, view_in_turn
from sevenstud.study.board.following import Followed, follow
from sevenstud.study.in_play import Boards, check_not_in_play
from sevenstud.wire import board as wire
from sevenstud.wire.study_advice import AdviceModel, advice_model


def analyse_step(asked: wire.BoardQuestion, in_play: Sequence[Boards]) -> wire.AnalysisModel:
    followed = _followed(asked, in_play)
    found = analyse(followed, asked.at, asked.hand.you, asked.what_if)
    view, made = view_in_turn(followed, asked.at), followed.moves[asked.at :][:1]
    assert view.options and view.raise_kind
    return wire.AnalysisModel(
        moves=[
            wire.StrategyMove(
                kind=view.raise_kind if move.kind == "raise" else move.kind,
                amount=0 if move.kind == "fold" else move.to or view.options.to_call,
                frequency=frequency,
            )
            for move, frequency in found.frequencies.items()
        ],
        exploitability=found.exploitability,
        takes_habits=found.takes_habits,
        is_guess=found.is_guess,
        pictures=found.pictures,
        advice=advice_model(found.advice) if found.advice else None,
        made=list(found.advice.ratings).index(made[0]) if found.advice and made else None,
    )


def rate_holding(asked: wire.HoldingQuestion, in_play: Sequence[Boards]) -> AdviceModel:
    holding = all_known(parse_cards(asked.holding), "A holding")
    followed = _followed(asked, in_play)
    return advice_model(advise_on_holding(followed, asked.at, holding, asked.what_if))


def _followed(asked: wire.BoardQuestion, in_play: Sequence[Boards]) -> Followed:
    followed = follow(told_hand(asked.hand))
    check_not_in_play(followed.hands, in_play)
    return followed
