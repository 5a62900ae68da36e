"""A told hand as the analysis board shows it. These are jobs for the worker, and load no Numba."""

from sevenstud.encoding.moves import moves
from sevenstud.engine.actions import Action
from sevenstud.engine.events import Moved
from sevenstud.engine.hand import Hand
from sevenstud.engine.recorded import played
from sevenstud.engine.view import lacks_a_needed_card
from sevenstud.errors import StudError
from sevenstud.history.phh.writer import phh_text
from sevenstud.rules import Limit
from sevenstud.server.views.hand import public_hand
from sevenstud.server.views.seats import PlayerLabel, amount_of, recorded_seat
from sevenstud.stakes import parse_stakes
from sevenstud.study.board.following import follow, record_of
from sevenstud.study.board.starts import StartingTable, starting_table
from sevenstud.study.board.told import ToldHand, code_of, read_cards, read_move, read_stacks
from sevenstud.wire import board as wire
from sevenstud.wire.stakes import stakes_model


def told_hand(asked: wire.BoardHand) -> ToldHand:
    players = asked.players
    if asked.you >= len(players):
        raise StudError("no_such_seat", f"There are only {len(players)} players.")
    stakes = parse_stakes(
        asked.stakes,
        limit=Limit.of(no_limit=asked.no_limit),
        ante=asked.ante,
        bring_in=asked.bring_in,
        variant=asked.variant,
        **asked.house_rules(),
    )
    return ToldHand(
        rules=stakes.rules,
        unit=stakes.unit,
        stacks=read_stacks([each.stack for each in players], stakes.rules, stakes.unit),
        names=tuple([each.name for each in players]),
        you=asked.you,
        cards=read_cards([*[each.cards for each in players], asked.common], len(players)),
        moves=tuple([read_move(code, stakes.unit) for code in asked.moves]),
        first=asked.first,
    )


def follow_hand(asked: wire.BoardHand) -> wire.FollowedHand:
    followed = follow(told := told_hand(asked))
    players = [PlayerLabel(seat, name) for seat, name in enumerate(told.names)]
    turns = zip(followed.hands, [*followed.moves, None], strict=True)
    return wire.FollowedHand(
        stakes=stakes_model(told.rules, told.unit),
        steps=[_step(told, players, hand, made) for hand, made in turns],
        need=followed.need,
        hand=public_hand(followed.hands[-1].view(None), players),
        phh=phh_text(record_of(told, followed)),
    )


def _step(
    told: ToldHand, players: list[PlayerLabel], hand: Hand, made: Action | None
) -> wire.BoardStep:
    def model(move: Action) -> wire.BoardMove:
        event = played(hand, move).events[len(hand.events)]
        assert isinstance(event, Moved)
        code = code_of(hand, move, told.unit)
        return wire.BoardMove(
            kind=event.kind, amount=amount_of(event), all_in=event.all_in, code=code
        )

    yours, his = hand.view(told.you), hand.view(hand.to_act)
    totals = hand.options.raise_to if hand.options else ()
    return wire.BoardStep(
        street=hand.street,
        pot=yours.pot,
        seats=[recorded_seat(yours, who.player, who) for who in players],
        to_act=hand.to_act,
        offered=[model(move) for move in moves(his) if move],
        any_bet=[totals[0], totals[-1]] if totals and isinstance(totals, range) else [],
        made=model(made) if made else None,
        can_be_studied=bool(hand.options) and not lacks_a_needed_card(his),
    )


def starting_hands(asked: wire.StartsQuestion) -> StartingTable:
    rules = parse_stakes(limit=Limit.of(no_limit=asked.no_limit), variant=asked.variant).rules
    return starting_table(rules, asked.players, asked.door, asked.situation, asked.out)
