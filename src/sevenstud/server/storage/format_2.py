"""Games and tables as they are stored, field by field. docs/storage.md describes the format."""

import json
from typing import Any

from msgspec.json import encode

from sevenstud.money import Unit
from sevenstud.server.games.game import Game
from sevenstud.server.games.tokens import Caller
from sevenstud.server.storage.format_2_hands import read_deal, read_rules, write_deal, write_rules
from sevenstud.table.cash import Account, CashGame, Notice
from sevenstud.table.rotation import Choice, Rotation
from sevenstud.table.table import Occupant, Table


def write_game(game: Game) -> str:
    """What stands above the tables."""
    keys = [
        {"key": key, "player": caller.player, "host": caller.is_host}
        for key, caller in game.keys.items()
    ]
    saved = {
        "status": game.status,
        "last_hand": game.last_hand,
        "called_off": game.called_off,
        "currency": game.unit.symbol,
        "decimals": game.unit.decimals,
        "timer": game.timer,
        "pause": game.pause,
        "show_dead": game.show_dead,
        "hints": game.hints,
        "keys": keys,
        "cash": {
            "buy_in": game.cash.buy_in,
            "rotation": game.cash.rotation and _write_rotation(game.cash.rotation),
            "accounts": [_write_account(account) for account in game.cash.accounts],
        },
    }
    return encode(saved).decode()


def read_game(text: str, tables: list[str]) -> Game:
    saved = json.loads(text)
    (table,) = tables
    cash = CashGame(
        table=_read_table(table),
        buy_in=saved["cash"]["buy_in"],
        rotation=saved["cash"]["rotation"] and _read_rotation(saved["cash"]["rotation"]),
        accounts=tuple([_read_account(account) for account in saved["cash"]["accounts"]]),
    )
    return Game(
        cash=cash,
        unit=Unit(saved["currency"], saved["decimals"]),
        timer=saved["timer"],
        pause=saved["pause"],
        keys={each["key"]: Caller(each["player"], each["host"]) for each in saved["keys"]},
        status=saved["status"],
        last_hand=saved["last_hand"],
        called_off=saved["called_off"],
        show_dead=saved["show_dead"],
        hints=saved.get("hints", False),
    )


def write_table(table: Table) -> str:
    """What a move changes."""
    saved = {
        "rules": write_rules(table.rules),
        "chairs": table.chairs,
        "occupants": [
            {"player": each.player, "chair": each.chair, "stack": each.stack}
            for each in table.occupants
        ],
        "dealer": table.dealer,
        "hands": table.hands,
        "turn": table.turn,
        "hand": table.deal and write_deal(table.deal),
    }
    return encode(saved).decode()


def _read_table(text: str) -> Table:
    saved = json.loads(text)
    occupants = [Occupant(o["player"], o["chair"], o["stack"]) for o in saved["occupants"]]
    return Table(
        rules=read_rules(saved["rules"]),
        chairs=saved["chairs"],
        occupants=tuple(occupants),
        dealer=saved["dealer"],
        hands=saved["hands"],
        turn=saved["turn"],
        deal=saved["hand"] and read_deal(saved["hand"]),
    )


def _write_rotation(rotation: Rotation) -> dict[str, object]:
    choice = rotation.choice
    return {
        "variants": rotation.variants,
        "dealers_choice": rotation.dealers_choice,
        "since": rotation.since,
        "until": rotation.until,
        "choice": choice and {"player": choice.player, "variant": choice.variant},
    }


def _read_rotation(saved: dict[str, Any]) -> Rotation:
    choice = saved["choice"]
    return Rotation(
        variants=tuple(saved["variants"]),
        dealers_choice=saved["dealers_choice"],
        since=saved["since"],
        until=saved["until"],
        choice=choice and Choice(choice["player"], choice["variant"]),
    )


def _write_account(account: Account) -> dict[str, object]:
    notice = account.notice
    return {
        "name": account.name,
        "bot": account.bot,
        "bought": account.bought,
        "buy_ins": account.buy_ins,
        "cashed_out": account.cashed_out,
        "sitting_out": account.sitting_out,
        "timeouts": account.timeouts,
        "leaving": account.leaving,
        "rebuying": account.rebuying,
        "notice": notice and {"kind": notice.kind, "hand": notice.hand, "move": notice.move},
    }


def _read_account(saved: dict[str, Any]) -> Account:
    notice = saved["notice"]
    return Account(
        name=saved["name"],
        bot=saved["bot"],
        bought=saved["bought"],
        buy_ins=saved["buy_ins"],
        cashed_out=saved["cashed_out"],
        sitting_out=saved["sitting_out"],
        timeouts=saved["timeouts"],
        leaving=saved["leaving"],
        rebuying=saved["rebuying"],
        notice=notice and Notice(notice["kind"], notice["hand"], notice["move"]),
    )
