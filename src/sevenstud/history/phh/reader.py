"""Reading the Poker Hand History format: a `.phh` hand, or `.phhs` tables of them."""

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from sevenstud.cards import parse_cards
from sevenstud.errors import StudError, quote
from sevenstud.history.phh.codes import OTHER_GAMES, STUD_GAMES, Game
from sevenstud.history.record import (
    MAX_HAND_TEXT,
    MAX_STEPS,
    HandNumber,
    Record,
    Step,
    StepKind,
    Unread,
    skipped,
)
from sevenstud.money import SYMBOLS, Unit, is_currency_symbol
from sevenstud.rules import MAX_CHIPS, MAX_PLAYERS, MIN_PLAYERS

HOUSE_RULES = ("cap", "open_pair", "board_tie")
FINEST = 6  # decimals; any more are the noise of binary floats

# A header that lost its closing bracket still starts a hand, so the one before is not harmed.
_HEADER = re.compile(
    r"""^[ \t\ufeff]*+\[\[?[ \t]*+(?:["']?(\d{1,18})["']?[ \t]*+\]{0,2}"""
    r"""|(?:[\w-]++|"[^"\n]*"|'[^'\n]*')[ \t]*+\]\]?)[ \t]*+(?:\#.*)?$""",
    re.MULTILINE,
)
_FIELD = re.compile(r"""^[ \t]*+["']?\w++["']?[ \t]*+=""", re.MULTILINE)
_HAND_FIELD = re.compile(r"""^[ \t]*+["']?(?:variant|actions)["']?[ \t]*+=""", re.MULTILINE | re.I)
_HAND_NUMBER = re.compile(r"^[ \t]*+hand[ \t]*+=[ \t]*+(\d{1,18})[ \t]*+(?:#|$)", re.MULTILINE)
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
# Files that were joined end to end may have no line break between them.
_VARIANT = re.compile(
    r"""(?:^[ \t]*+|(?<=[\]\d\ufeff])|(?<=\w['"]))variant[ \t]*+=""", re.MULTILINE
)
_SEATS = {f"p{seat + 1}": seat for seat in range(MAX_PLAYERS)}
_PLAIN_MOVES: dict[str, StepKind] = {"pb": "bring_in", "cc": "stay", "f": "fold", "sm": "muck"}


def looks_like_phh(text: str) -> bool:
    return bool(_HAND_FIELD.search(text))


def table_numbers(text: str) -> Iterator[int]:
    return (int(header[1]) for header in _HEADER.finditer(text) if header[1])


def read_phh(text: str, file: str) -> Iterator[Record | Unread]:
    """Parse each table on its own, so that a bad hand costs only itself."""
    start, line, number = 0, 1, None
    for header in chain(_HEADER.finditer(text), [None]):
        body = text[start : header.start() if header else None]
        if number is not None or _HAND_FIELD.search(body):
            starts = _VARIANT.finditer(body) if body.count("variant") > 1 else ()
            cuts = [0, *(again.start() for again in islice(starts, 1, None))]
            at = line
            for first, end in zip(cuts, [*cuts[1:], len(body)], strict=True):
                yield _read_hand(
                    body[first:end].rstrip("\ufeff"), file, at, None if first else number
                )
                at += body.count("\n", first, end)
        if header:
            line += body.count("\n")
            start, number = header.end(), int(header[1]) if header[1] else None


def _read_hand(body: str, file: str, line: int, number: HandNumber) -> Record | Unread:
    if stated := _HAND_NUMBER.search(body):
        number = int(stated[1])
    try:
        fields = _parse_toml(body, line)
        if type(stated_number := fields.pop("hand", None)) in (int, str):
            number = stated_number if len(f"{_bounded(stated_number)}") < 100 else number
        code = _take(fields, "variant", str).strip().upper()
        if code not in STUD_GAMES:
            game = f"{OTHER_GAMES.get(code, 'another game')} ({quote(code)})"
            return skipped(game, file, line, number)
        return _record(fields, STUD_GAMES[code], file, line, number)
    except StudError as error:
        return Unread(file=file, line=line, hand=number, reason=error.message)


def _bounded(value: int | str) -> int | str:
    if isinstance(value, int) and value.bit_length() > 128:
        raise StudError("bad_history", "The hand's number is too long.")
    return value


def _parse_toml(body: str, line: int) -> dict[str, Any]:
    if len(body) > MAX_HAND_TEXT:
        raise StudError("too_long", f"A hand may have at most {MAX_HAND_TEXT:,} characters.")
    first = _FIELD.search(body)
    title_end = first.start() if first else 0
    try:
        if _DEEP_KEY.search(body, title_end):
            raise RecursionError
        fields = tomllib.loads(body[title_end:], parse_float=Decimal)
    except RecursionError:
        raise StudError("bad_history", "The hand is nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        above = line - 1 + body.count("\n", 0, title_end)
        cause = re.sub(r"(?<=at line )\d+", lambda at: str(int(at[0]) + above), str(error)[-200:])
        raise StudError("bad_history", f"This is not valid TOML: {cause}.") from None
    except (ValueError, ArithmeticError):
        raise StudError("bad_history", "A number in the hand is too long.") from None
    return {name.lower(): value for name, value in fields.items()}


def _record(fields: dict[str, Any], game: Game, file: str, line: int, hand: HandNumber) -> Record:
    stacks = _take(fields, "starting_stacks", list)
    count = len(stacks)
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise StudError(
            "bad_history", f"Stud takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {count}."
        )

    def each(name: str, *, unknown: bool = False) -> tuple[Decimal, ...]:
        return tuple([_amount(v, name, unknown) for v in _per_player(fields, name, count)])

    def one(name: str) -> Decimal:
        return _amount(_take(fields, name, object), name)

    starting = tuple([_amount(stack, "starting_stacks", True) for stack in stacks])
    antes, bring_in = each("antes"), one("bring_in")
    limits = (one("small_bet"), one("big_bet")) if game.is_fixed_limit else None
    steps = _steps(_take(fields, "actions", list), count)
    if "_revealed" in fields:
        shows = _steps(_take(fields, "_revealed", list), count)
        steps += tuple([Step("peek", show.seat, show.cards, place="_revealed") for show in shows])
    finishing = each("finishing_stacks", unknown=True) if "finishing_stacks" in fields else None
    winnings = each("winnings") if "winnings" in fields else None
    rake = one("_rake") if "_rake" in fields else Decimal(0)
    names = _per_player(fields, "players", count) if "players" in fields else [""] * count
    if not all(isinstance(name, str) for name in names):
        raise StudError("bad_history", "'players' must be a list of names.")

    house_rules = {rule: fields.pop("_" + rule) for rule in HOUSE_RULES if "_" + rule in fields}
    if not all(map(_is_plain, house_rules.values())):
        raise StudError("bad_history", "A house rule has a value that no rule takes.")

    played = [*starting, *antes, bring_in, *(limits or ()), rake]
    played += [step.to for step in steps if step.to]
    decimals = max(map(_decimals, played))
    if "_chip" in fields:
        decimals = max(decimals, _decimals(one("_chip")))
    elif decimals or any(map(_decimals, (*(finishing or ()), *(winnings or ())))):
        decimals = max(decimals, 2)
    return Record(
        file=file,
        line=line,
        hand=hand,
        variant=game.variant,
        players=tuple([name or f"p{seat}" for seat, name in enumerate(names, 1)]),
        unit=Unit(_symbol(fields), decimals),
        starting_stacks=starting,
        antes=antes,
        bring_in=bring_in,
        limits=limits,
        house_rules=house_rules,
        short_ante_wins_all=fields.pop("ante_trimming_status", False) is not True,
        steps=steps,
        finishing_stacks=finishing,
        winnings=winnings,
        rake=rake,
        is_cut_off=fields.pop("_cut_off", False) is True,
        contradiction=_take(fields, "_contradiction", str) if "_contradiction" in fields else None,
        details={name: value for name, value in fields.items() if _is_plain(value)},
    )


def _take(fields: dict[str, Any], name: str, kind: type) -> Any:
    if name not in fields:
        raise StudError("bad_history", f"The field {name!r} is missing.")
    if not isinstance(fields[name], kind):
        raise StudError("bad_history", f"{name!r} must be {'a list' if kind is list else 'text'}.")
    return fields.pop(name)


def _per_player(fields: dict[str, Any], name: str, count: int) -> list[Any]:
    values: list[Any] = _take(fields, name, list)
    if len(values) != count:
        raise StudError("bad_history", f"{name!r} has {len(values)} entries for {count} players.")
    return values


def _amount(value: Any, name: str, may_be_unknown: bool = False) -> Decimal:
    if type(value) is int and 0 <= value <= MAX_CHIPS:
        return Decimal(value)
    if type(value) is Decimal and not value.is_nan():
        if 0 <= value <= MAX_CHIPS:
            return round(value, FINEST).normalize() + 0
        if may_be_unknown and value.is_infinite() and value > 0:
            return value
    raise StudError("bad_history", f"{name!r} must hold plain numbers from 0 to {MAX_CHIPS:,}.")


def _decimals(amount: Decimal) -> int:
    if amount == amount.to_integral_value():
        return 0
    return -int(amount.as_tuple().exponent)


def _symbol(fields: dict[str, Any]) -> str:
    code, symbol = fields.get("currency"), fields.get("currency_symbol")
    if isinstance(code, str) and code.isascii() and code.isalpha() and len(code) == 3:
        return SYMBOLS.get(code.upper(), code.upper() + " ")
    return symbol if isinstance(symbol, str) and is_currency_symbol(symbol) else ""


def _is_plain(value: Any) -> bool:
    """Whether a field is simple enough to be kept and written out again."""
    return not any(
        isinstance(item, dict | list) or (isinstance(item, int) and item.bit_length() > 64)
        for item in (value if isinstance(value, list) else [value])
    )


def _steps(actions: list[Any], players: int) -> tuple[Step, ...]:
    if len(actions) > MAX_STEPS:
        raise StudError("too_long", f"A hand may have at most {MAX_STEPS:,} actions.")
    steps = []
    for number, action in enumerate(actions, 1):
        if not isinstance(action, str):
            raise StudError("bad_history", f"Action {number} is not text.")
        if words := action.partition("#")[0].strip():
            try:
                kind, seat, cards, to, _ = _action(words[:200], players)
                steps.append(Step(kind, seat, cards, to, f"action {number}"))
            except StudError as error:
                message = f"Action {number}, {quote(action)}: {error}"
                raise StudError(error.code, message) from None
    return tuple(steps)


@lru_cache(maxsize=8192)
def _action(text: str, players: int) -> Step:
    def seat(word: str) -> int:
        if _SEATS.get(word, players) >= players:
            raise StudError("bad_history", f"The players are p1 to p{players}, not {quote(word)}.")
        return _SEATS[word]

    match text.lower().split() if len(text) < 200 else []:
        case ["d", "dh", player, *cards] if cards:
            return Step("deal", seat(player), parse_cards(" ".join(cards)))
        case ["d", "db", *cards] if cards:
            return Step("common", cards=parse_cards(" ".join(cards)))
        case [player, move] if move in _PLAIN_MOVES:
            return Step(_PLAIN_MOVES[move], seat(player))
        case [player, "sm", *cards]:
            return Step("show", seat(player), () if cards == ["-"] else parse_cards("".join(cards)))
        case [player, "cbr", total]:
            if not re.fullmatch(r"(?:[\d_]*\d\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?", total):
                raise StudError("bad_history", f"{quote(total)} is not a plain number.")
            return Step("raise", seat(player), to=_amount(Decimal(total), "cbr"))
    raise StudError("bad_history", "PHH has no such action in stud.")
