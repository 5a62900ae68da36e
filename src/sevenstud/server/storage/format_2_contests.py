"""Cash games and tournaments as they are stored, apart from their tables."""

from typing import Any

from sevenstud.server.storage.format_2_hands import read_rules, write_rules
from sevenstud.table.cash import Account, CashGame
from sevenstud.table.places import Exit
from sevenstud.table.players import Notice, Player
from sevenstud.table.rotation import Choice, Rotation
from sevenstud.table.structure import Level, Structure
from sevenstud.table.table import Table
from sevenstud.table.tournament import Entrant, Tournament

Saved = dict[str, Any]


def write_contest(contest: CashGame | Tournament) -> Saved:
    shared = {"buy_in": contest.buy_in, "rotations": list(map(_write_rotation, contest.rotations))}
    if isinstance(contest, CashGame):
        return shared | {
            "kind": "cash",
            "players": list(map(_write_account, contest.players)),
            "waiting": contest.waiting,
            "next_rules": contest.next_rules and write_rules(contest.next_rules),
        }
    return shared | {
        "kind": "tournament",
        "players": list(map(_write_entrant, contest.players)),
        "structure": _write_structure(contest.structure),
        "begun": contest.has_begun,
        "level": contest.level,
        "on_break": contest.on_break,
        "level_began": contest.level_began,
        "order": contest.order,
        "round": None if contest.round is None else sorted(contest.round),
    }


def read_contest(saved: Saved, tables: tuple[Table, ...]) -> CashGame | Tournament:
    rotations = tuple(map(_read_rotation, saved["rotations"]))
    if saved["kind"] == "cash":
        (table,) = tables
        return CashGame(
            tables=(table,),
            buy_in=saved["buy_in"],
            rotations=rotations,
            players=tuple(map(_read_account, saved["players"])),
            waiting=tuple(saved["waiting"]),
            next_rules=saved["next_rules"] and read_rules(saved["next_rules"]),
        )
    return Tournament(
        tables=tables,
        buy_in=saved["buy_in"],
        rotations=rotations,
        players=tuple(map(_read_entrant, saved["players"])),
        structure=_read_structure(saved["structure"]),
        has_begun=saved["begun"],
        level=saved["level"],
        on_break=saved["on_break"],
        level_began=tuple(saved["level_began"]),
        order=saved["order"],
        round=None if saved["round"] is None else frozenset(saved["round"]),
    )


def _write_rotation(rotation: Rotation) -> Saved:
    choice = rotation.choice
    return {
        "variants": rotation.variants,
        "dealers_choice": rotation.dealers_choice,
        "since": rotation.since,
        "until": rotation.until,
        "choice": choice and {"player": choice.player, "variant": choice.variant},
    }


def _read_rotation(saved: Saved) -> Rotation:
    choice = saved["choice"]
    return Rotation(
        variants=tuple(saved["variants"]),
        dealers_choice=saved["dealers_choice"],
        since=saved["since"],
        until=saved["until"],
        choice=choice and Choice(choice["player"], choice["variant"]),
    )


def _write_structure(structure: Structure) -> Saved:
    return {
        "levels": [(lv.ante, lv.bring_in, lv.small_bet, lv.big_bet) for lv in structure.levels],
        "level_minutes": structure.level_minutes,
        "level_hands": structure.level_hands,
        "break_every": structure.break_every,
        "break_minutes": structure.break_minutes,
        "late_levels": structure.late_levels,
        "re_entries": structure.re_entries,
        "prizes": structure.prizes,
        "fill_to": structure.fill_to,
        "bot": structure.bot,
    }


def _read_structure(saved: Saved) -> Structure:
    levels = [
        Level(ante=ante, bring_in=bring_in, small_bet=small_bet, big_bet=big_bet)
        for ante, bring_in, small_bet, big_bet in saved["levels"]
    ]
    return Structure(
        levels=tuple(levels),
        level_minutes=saved["level_minutes"],
        level_hands=saved["level_hands"],
        break_every=saved["break_every"],
        break_minutes=saved["break_minutes"],
        late_levels=saved["late_levels"],
        re_entries=saved["re_entries"],
        prizes=tuple(saved["prizes"]),
        fill_to=saved["fill_to"],
        bot=saved["bot"],
    )


def _write_player(player: Player) -> Saved:
    notice = player.notice
    return {
        "name": player.name,
        "bot": player.bot,
        "sitting_out": player.sitting_out,
        "timeouts": player.timeouts,
        "removed": player.was_removed,
        "notice": notice and {"kind": notice.kind, "hand": notice.hand, "move": notice.move},
    }


def _player_fields(saved: Saved) -> dict[str, Any]:
    notice = saved["notice"]
    return {
        "name": saved["name"],
        "bot": saved["bot"],
        "sitting_out": saved["sitting_out"],
        "timeouts": saved["timeouts"],
        "was_removed": saved["removed"],
        "notice": notice and Notice(notice["kind"], notice["hand"], notice["move"]),
    }


def _write_account(account: Account) -> Saved:
    return _write_player(account) | {
        "bought": account.bought,
        "buy_ins": account.buy_ins,
        "cashed_out": account.cashed_out,
        "leaving": account.leaving,
        "rebuying": account.rebuying,
    }


def _read_account(saved: Saved) -> Account:
    return Account(
        **_player_fields(saved),
        bought=saved["bought"],
        buy_ins=saved["buy_ins"],
        cashed_out=saved["cashed_out"],
        leaving=saved["leaving"],
        rebuying=saved["rebuying"],
    )


def _write_entrant(entrant: Entrant) -> Saved:
    return _write_player(entrant) | {
        "entries": entrant.entries,
        "exit": entrant.exit and {"order": entrant.exit.order, "stack": entrant.exit.stack},
        "moves": entrant.moves,
        "moved": entrant.moved,
        "last_table": entrant.last_table,
        "turns": entrant.turns,
    }


def _read_entrant(saved: Saved) -> Entrant:
    return Entrant(
        **_player_fields(saved),
        entries=saved["entries"],
        exit=saved["exit"] and Exit(saved["exit"]["order"], saved["exit"]["stack"]),
        moves=saved["moves"],
        moved=saved["moved"],
        last_table=saved["last_table"],
        turns=saved["turns"],
    )
