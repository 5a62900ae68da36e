"""Games and tables as they are stored, field by field. docs/storage.md describes the format."""

import json
from typing import Any

from msgspec.json import encode

from sevenstud.money import Unit
from sevenstud.server.games.access import Access, Grant
from sevenstud.server.games.chat import Chat
from sevenstud.server.games.game import Game, InClub
from sevenstud.server.games.results import Score, Summary
from sevenstud.server.storage.format_2_contests import read_contest, write_contest
from sevenstud.server.storage.format_2_hands import read_deal, read_rules, write_deal, write_rules
from sevenstud.table.table import Occupant, Table
from sevenstud.wire.chat import Announcement


def game_fields(game: Game) -> dict[str, Any]:
    """What stands above the tables. The lines of chat have rows of their own."""
    return {
        "status": game.status,
        "last_hand": game.last_hand,
        "currency": game.unit.symbol,
        "decimals": game.unit.decimals,
        "timer": game.timer,
        "pause": game.pause,
        "time_bank": game.time_bank,
        "banks_used": list(game.banks_used.items()),
        "locked": game.locked,
        "show_dead": game.show_dead,
        "hints": game.hints,
        "club": game.club and {"id": game.club.club, "season": game.club.season},
        "next_game": game.next_game,
        "muted": sorted(game.chat.muted),
        "announcements": [
            {"number": each.number, "kind": each.kind, "name": each.name}
            for each in game.chat.announcements
        ],
        "access": _write_access(game.access),
        "contest": write_contest(game.contest),
    }


def game_from(saved: dict[str, Any], tables: list[str]) -> Game:
    told = [Announcement(a["number"], a["kind"], a["name"]) for a in saved["announcements"]]
    return Game(
        contest=read_contest(saved["contest"], tuple(map(_read_table, tables))),
        unit=Unit(saved["currency"], saved["decimals"]),
        timer=saved["timer"],
        pause=saved["pause"],
        time_bank=saved["time_bank"],
        banks_used=dict(saved["banks_used"]),
        access=_read_access(saved["access"]),
        chat=Chat(announcements=tuple(told), muted=frozenset(saved["muted"])),
        status=saved["status"],
        last_hand=saved["last_hand"],
        locked=saved["locked"],
        show_dead=saved["show_dead"],
        hints=saved["hints"],
        club=saved["club"] and InClub(saved["club"]["id"], saved["club"]["season"]),
        next_game=saved["next_game"],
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
        "called_off": table.called_off,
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
        called_off=saved["called_off"],
    )


def summary_fields(summary: Summary) -> dict[str, Any]:
    return {
        "tournament": summary.is_tournament,
        "status": summary.status,
        "rules": write_rules(summary.rules),
        "currency": summary.unit.symbol,
        "decimals": summary.unit.decimals,
        "mix": summary.mix,
        "hands": summary.hands,
        "players": summary.players,
        "scores": [
            {
                "name": s.name,
                "profile": s.profile,
                "net": s.net,
                "place": s.place,
                "points": s.points,
            }
            for s in summary.scores
        ],
    }


def read_summary(text: str) -> Summary:
    return summary_from(json.loads(text))


def summary_from(saved: dict[str, Any]) -> Summary:
    scores = [
        Score(s["name"], s["profile"], s["net"], s["place"], s["points"], played=True)
        for s in saved["scores"]
    ]
    return Summary(
        is_tournament=saved["tournament"],
        status=saved["status"],
        rules=read_rules(saved["rules"]),
        unit=Unit(saved["currency"], saved["decimals"]),
        mix=tuple(saved["mix"]),
        hands=saved["hands"],
        players=saved["players"],
        scores=tuple(scores),
    )


def _write_access(access: Access) -> dict[str, object]:
    """A null `player` is the host."""
    return {
        "keys": [
            {"key": key, "player": grant.role, "device": grant.device, "since": grant.since}
            for key, grant in access.grants.items()
        ],
        "profiles": list(access.profiles.items()),
        "given_back": list(access.given_back.items()),
        "host": access.host,
    }


def _read_access(saved: dict[str, Any]) -> Access:
    return Access(
        grants={k["key"]: Grant(k["player"], k["device"], k["since"]) for k in saved["keys"]},
        profiles=dict(saved["profiles"]),
        given_back=dict(saved["given_back"]),
        host=saved["host"],
    )
