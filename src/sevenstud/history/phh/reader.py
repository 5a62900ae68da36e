"""Reading the Poker Hand History format: a `.phh` hand, or a `.phhs` file of many."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Any

from sevenstud.cards import parse_cards, spell
from sevenstud.errors import StudError, quote
from sevenstud.history import house_rules
from sevenstud.history.identity import label
from sevenstud.history.phh.codes import OTHER_GAMES, STUD_GAMES, StudGame
from sevenstud.history.phh.documents import Document, Fields, documents, whole_fields
from sevenstud.history.phh.suitless import with_suits
from sevenstud.history.record import (
    NO_SUITS,
    CashOut,
    Contradiction,
    HandNumber,
    Record,
    Source,
    Step,
    StepKind,
    Unread,
    check_steps,
)
from sevenstud.money import SYMBOLS, Unit, is_currency_symbol
from sevenstud.rules import MAX_CHIPS, MAX_PLAYERS, MIN_PLAYERS, Limit

FINEST = 6  # decimals; any more are the noise of binary floats
MAX_DEPTH = 20  # of a field that is kept

_SEATS = {f"p{seat + 1}": seat for seat in range(MAX_PLAYERS)}
_PLAIN_MOVES: dict[str, StepKind] = {"pb": "bring_in", "cc": "stay", "f": "fold", "sm": "muck"}


def _is_amount(value: Any) -> bool:
    is_number = type(value) is int or (type(value) is Decimal and not value.is_nan())
    return is_number and bool(0 <= value <= MAX_CHIPS)


def _is_cash_outs(value: Any) -> bool:
    """Each is a player's number, what he took, and what he would have won."""
    return isinstance(value, list) and all(
        isinstance(each, list) and len(each) == 3 and all(map(_is_amount, each)) for each in value
    )


def _is_shows(value: Any) -> bool:
    return isinstance(value, list) and all(re.match(r"p\d sm \S", str(each)) for each in value)


# Another program may use these names too. A value of another shape is its own, and is only kept.
_OUR_FIELDS: dict[str, Callable[[Any], bool]] = {
    "_chip": _is_amount,
    "_rake": _is_amount,
    "_cash_outs": _is_cash_outs,
    "_revealed": _is_shows,
    "_cut_off": lambda value: value is True,
    "_unnumbered": lambda value: value is True,
    "_contradiction": lambda value: isinstance(value, str),
}


def read_phh(text: str, file: str, line: int) -> Iterator[Record | Unread]:
    return (_read_hand(document, file) for document in documents(text, line))


def _read_hand(document: Document, file: str) -> Record | Unread:
    try:
        if isinstance(document.fields, StudError):
            raise document.fields
        fields = {
            name if name.startswith("_") else name.lower(): value
            for name, value in document.fields.items()
        }
        number = _number(fields.pop("hand", None), document.number)
        source = Source(file, document.line, number, text=document.text)
        code = _take(fields, "variant", str).strip().upper()
        if code not in STUD_GAMES:
            return source.skipped(f"{OTHER_GAMES.get(code, 'another game')} ({quote(code)})")
        return _record(fields, STUD_GAMES[code], source)
    except StudError as error:
        return _damaged(document, file).unreadable(error)


def _number(stated: object, in_header: int | None) -> HandNumber:
    if type(stated) is int and stated.bit_length() <= 128:
        return stated
    return stated if isinstance(stated, str) and len(stated) < 100 else in_header


def _damaged(document: Document, file: str) -> Source:
    """Its label lets a good copy take its place."""
    left = whole_fields(document.text, "hand", "venue", "players", "starting_stacks")
    number, mark = _number(left.get("hand"), document.number), ""
    with suppress(StudError):
        stacks = [_amount(each, "", True) for each in _take(left, "starting_stacks", list)]
        own = None if "_unnumbered" in document.text else number
        doors = re.findall(r"d dh p\d \S{4}(\S\S)", document.text)[: len(stacks)]
        mark = label(left.get("venue"), own, _names(left, len(stacks)), stacks, doors)
    return Source(file, document.line, number, mark, document.text)


def _record(fields: Fields, game: StudGame, source: Source) -> Record:
    variant, limit = game
    ours = {name: fields.pop(name) for name, fits in _OUR_FIELDS.items() if fits(fields.get(name))}
    is_told_from_memory = limit is Limit.FIXED_LIMIT and "finishing_stacks" not in fields
    if is_told_from_memory and isinstance(fields.get("antes"), list):
        fields.setdefault("starting_stacks", [Decimal("inf")] * len(fields["antes"]))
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
    limits = (one("small_bet"), one("big_bet")) if limit is Limit.FIXED_LIMIT else None
    check_steps(len(actions := _take(fields, "actions", list)))
    actions, stand_ins = with_suits(actions, variant)
    if stand_ins:
        fields[NO_SUITS] = spell(stand_ins)
    steps = _steps(actions, count)
    shows = _steps(ours.get("_revealed", []), count)
    steps += tuple([Step("peek", show.seat, show.cards, place="_revealed") for show in shows])
    finishing = each("finishing_stacks", unknown=True) if "finishing_stacks" in fields else None
    winnings = each("winnings") if "winnings" in fields else None
    rake = _amount(ours.get("_rake", 0), "_rake")
    cash_outs = tuple([_cash_out(each, count) for each in ours.get("_cash_outs", [])])

    played = [*starting, *antes, bring_in, *(limits or ()), rake]
    played += [step.to for step in steps if step.to]
    played += [amount for _, *amounts in cash_outs for amount in amounts]
    decimals = max(map(_decimals, played))
    if "_chip" in ours:
        decimals = max(decimals, _decimals(_amount(ours["_chip"], "_chip")))
    elif decimals or any(map(_decimals, (*(finishing or ()), *(winnings or ())))):
        decimals = max(decimals, 2)
    return Record(
        file=source.file,
        line=source.line,
        hand=source.hand,
        is_numbered="_unnumbered" not in ours,
        variant=variant,
        players=_names(fields, count),
        unit=Unit(_symbol(fields), decimals),
        starting_stacks=starting,
        antes=antes,
        bring_in=bring_in,
        limits=limits,
        house_rules=house_rules.taken_from(fields),
        short_ante_wins_all=fields.pop("ante_trimming_status", False) is not True,
        steps=steps,
        finishing_stacks=finishing,
        winnings=winnings,
        cash_outs=cash_outs,
        rake=rake,
        is_rake_known="_rake" in ours,
        is_cut_off="_cut_off" in ours,
        contradiction=Contradiction(ours["_contradiction"]) if "_contradiction" in ours else None,
        details={name: value for name, value in fields.items() if _can_be_kept(value)},
        text=source.text,
    )


def _cash_out(values: list[Any], count: int) -> CashOut:
    player, amount, instead_of = [_amount(value, "_cash_outs") for value in values]
    if player not in range(1, count + 1):
        raise StudError("bad_history", f"In '_cash_outs', the players are 1 to {count}.")
    return CashOut(int(player) - 1, amount, instead_of)


def _names(fields: Fields, count: int) -> tuple[str, ...]:
    names = _per_player(fields, "players", count) if "players" in fields else [""] * count
    if not all(isinstance(name, str) for name in names):
        raise StudError("bad_history", "'players' must be a list of names.")
    return tuple([name or f"p{seat}" for seat, name in enumerate(names, 1)])


def _take(fields: Fields, name: str, kind: type) -> Any:
    if name not in fields:
        raise StudError("bad_history", f"The field {name!r} is missing.")
    if not isinstance(fields[name], kind):
        raise StudError("bad_history", f"{name!r} must be {'a list' if kind is list else 'text'}.")
    return fields.pop(name)


def _per_player(fields: Fields, name: str, count: int) -> list[Any]:
    values: list[Any] = _take(fields, name, list)
    if len(values) != count:
        raise StudError("bad_history", f"{name!r} has {len(values)} entries for {count} players.")
    return values


def _amount(value: Any, name: str, may_be_unknown: bool = False) -> Decimal:
    if _is_amount(value):
        return Decimal(value) if type(value) is int else round(value, FINEST).normalize() + 0
    if may_be_unknown and type(value) is Decimal and value.is_infinite() and value > 0:
        return value
    raise StudError("bad_history", f"{name!r} must hold plain numbers from 0 to {MAX_CHIPS:,}.")


def _decimals(amount: Decimal) -> int:
    if amount == amount.to_integral_value():
        return 0
    return -int(amount.as_tuple().exponent)


def _symbol(fields: Fields) -> str:
    code, symbol = fields.get("currency"), fields.get("currency_symbol")
    if isinstance(code, str) and code.isalpha() and 2 <= len(code) <= 3:
        return SYMBOLS.get(code.upper(), code.upper() + " ")
    return symbol if isinstance(symbol, str) and is_currency_symbol(symbol) else ""


def _can_be_kept(value: Any, depth: int = 0) -> bool:
    """Whether a field can be written out again."""
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return depth < MAX_DEPTH and all(_can_be_kept(item, depth + 1) for item in items)
    return not isinstance(value, int) or value.bit_length() <= 64


def _steps(actions: list[Any], players: int) -> tuple[Step, ...]:
    check_steps(len(actions))
    steps = []
    for number, action in enumerate(actions, 1):
        if not isinstance(action, str):
            raise StudError("bad_history", f"Action {number} is not text.")
        words, mark, comment = action.partition("#")
        if (words := words.strip()) or mark:
            try:
                step = _action(words[:200], players) if words else Step("note")
            except StudError as error:
                message = f"Action {number}, {quote(action)}: {error}"
                raise StudError(error.code, message) from None
            steps.append(Step(*step[:4], f"action {number}", comment if mark else None))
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
