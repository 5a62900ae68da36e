"""Reading the first release's games. Each is written in the present format at its next change."""

import json
from typing import Any

from sevenstud.cards import parse_cards
from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand
from sevenstud.errors import StudError
from sevenstud.money import Unit
from sevenstud.rules import Limit, Rules, rules_from_dict
from sevenstud.server.games.access import HOST, Access, Grant
from sevenstud.server.games.game import Game
from sevenstud.table.cash import Account, CashGame
from sevenstud.table.players import TIMEOUTS_TO_SIT_OUT, Notice
from sevenstud.table.table import Deal, Occupant, Table


def read_game(text: bytes) -> Game:
    """A game and its one table were a single document."""
    saved = json.loads(text)
    players, members = saved["players"], saved["members"]
    rules = rules_from_dict(Limit.of(no_limit="small_bet" not in saved["rules"]), saved["rules"])
    occupants = [
        Occupant(who, player["chair"], player["stack"])
        for who, player in enumerate(players)
        if player["chair"] is not None
    ]
    table = Table(
        rules=rules,
        chairs=saved["chairs"],
        occupants=tuple(sorted(occupants, key=lambda each: each.chair)),
        dealer=saved["dealer"],
        hands=saved["hands"],
        turn=saved["turn"],
        deal=_deal(saved["hand"], rules, saved["hands"]) if "hand" in saved else None,
    )
    accounts = [_account(*each, table.hands) for each in zip(players, members, strict=True)]
    keys = {m["token_hash"]: Grant(who) for who, m in enumerate(members) if m["token_hash"]}
    return Game(
        contest=CashGame(
            tables=(table,),
            buy_in=saved["buy_in"],
            players=tuple(accounts),
            dealt_in=frozenset(range(len(accounts)) if table.hands else ()),  # It did not say.
        ),
        unit=Unit(saved["unit"]["symbol"], saved["unit"]["decimals"]),
        timer=saved["timer"],
        pause=saved["pause"],
        access=Access(grants={saved["host_hash"]: Grant(HOST), **keys}),
        status=saved["status"],
        last_hand=saved["last_hand"],
        show_dead=saved["show_dead"],
    )


def _account(player: dict[str, Any], member: dict[str, Any], hands: int) -> Account:
    is_seated = player["chair"] is not None
    was_sat_out = is_seated and member["timeouts"] >= TIMEOUTS_TO_SIT_OUT
    return Account(
        name=player["name"],
        bot=member["bot"],
        bought=player["bought"],
        buy_ins=player["buy_ins"],
        cashed_out=0 if is_seated else player["stack"],
        sitting_out=player["sitting_out"],
        timeouts=member["timeouts"],
        leaving=member["leaving"],
        rebuying=member["rebuying"],
        notice=Notice("sat_out", hands) if was_sat_out else None,
    )


def _deal(saved: dict[str, Any], rules: Rules, hands: int) -> Deal | None:
    """This format kept no result, and its stakes never changed, so the hand is played again."""
    deck, was_over = Deck(parse_cards(saved["deck"])), saved["over"]
    try:
        hand = deck.deal(Hand.start(rules, saved["stacks"]))
        for move in saved["moves"]:
            action = Action.raise_to(move) if isinstance(move, int) else Action(move)
            hand = deck.deal(hand.act(action))
    except StudError:
        # A finished hand is already in the stacks, and was kept only to be looked at.
        if was_over:
            return None
        raise
    if was_over and not hand.result:
        return None
    return Deal(
        number=hands if was_over else hands + 1,
        players=tuple(saved["dealt_in"]),
        hand=hand,
        deck=None if was_over else deck,
    )
