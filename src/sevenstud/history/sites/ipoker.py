"""iPoker's XML. Each hand is parsed alone, so that a damaged one costs only itself."""

import io
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import iterparse

from sevenstud.cards import Cards
from sevenstud.errors import StudError, quote
from sevenstud.history.identity import label
from sevenstud.history.record import MOST_UNSTATED_RAKE, Record, Source, Unread, check_size
from sevenstud.history.sites.builder import HandBuilder, Header
from sevenstud.history.sites.ledger import ZERO
from sevenstud.history.sites.moves import Move, make_move
from sevenstud.history.sites.stakes import with_neighbours_stakes
from sevenstud.history.sites.wording import (
    STUD_GAME,
    MoveKind,
    cards_in,
    other_game,
    pattern,
    variant_in,
)
from sevenstud.history.times import stated_time

NAME = "iPoker"
MAX_DEPTH = 10
MAX_GENERAL = 10_000  # characters of what a session says of itself, which each hand keeps

_SESSION = pattern(r"<(session|root)\b")
_PART = pattern(r"""<(?:session|root)\b|<game\s+gamecode\s*=\s*["']?(\d{1,24})?""")
_END = {"general": pattern(r"</general\s*>"), "game": pattern(r"</game\s*>")}
_BARE_AMPERSAND = re.compile(r"&(?!#?\w{1,20};)")  # as in the site's own "Sit & Go"
_STAKE = r"[^\d\s/]{0,4} ?\d(?:[\d,. ]{0,24}\d)?(?: ?(?!ante)[^\d\s/,(]{1,4}(?!\w))?"
_STUD = pattern(rf"{STUD_GAME} (?:l|lz|fl|limit)\b(?: (?P<small>{_STAKE}) ?/ ?(?P<big>{_STAKE}))?")
_ALL_IN = "7"
_MOVES: dict[str, MoveKind] = {
    "0": "fold",
    "3": "call",
    "4": "check",
    "5": "put_in",  # a bet
    "6": "put_in",  # a raise, by its amount
    _ALL_IN: "put_in",
    "15": "ante",
    "16": "bring_in",
    "23": "raise",
}
_AWAY = "8", "9"
RETURNS_BETS_FROM = 20


def looks_like_ipoker(text: str) -> bool:
    session = _SESSION.search(text)
    return bool(session and "<gametype" in text[session.start() :][:MAX_GENERAL].lower())


def read_ipoker(text: str, file: str, line: int) -> Iterator[Record | Unread]:
    return with_neighbours_stakes(_games(text, file, line))


def _games(text: str, file: str, line: int) -> Iterator[Record | Unread]:
    session, tag, counted = "", "session", 0
    for part, following in pairwise(chain(_PART.finditer(text), [None])):
        assert part
        body = text[part.start() : following.start() if following else None]
        line, counted = line + text.count("\n", counted, part.start()), part.start()
        if opening := _SESSION.match(body):
            session, tag = _through("general", body[:MAX_GENERAL]), opening[1]
        else:
            number = int(part[1]) if part[1] else None
            own = f"{session}{_through('game', body)}</{tag}>"
            source = Source(file, line, number, label(NAME, number), own)
            try:
                yield _read_game(_parsed(own), source)
            except StudError as error:
                yield source.unreadable(error)


def _through(tag: str, text: str) -> str:
    end = _END[tag].search(text)
    return text[: end.end()] if end else text


def _parsed(text: str) -> Element:
    check_size(text)
    stream, depth = io.StringIO(_BARE_AMPERSAND.sub("&amp;", text)), 0
    try:
        for event, element in iterparse(stream, ("start", "end"), forbid_dtd=True):
            depth += 1 if event == "start" else -1
            if depth > MAX_DEPTH:
                raise StudError("too_long", "The hand is nested too deeply.")
            root: Element = element
    except (ParseError, UnicodeError) as error:
        cause = str(error).partition(":")[0]
        raise StudError("bad_markup", f"This is not valid XML: {cause}.") from None
    return root


def _read_game(session: Element, source: Source) -> Record | Unread:
    title = " ".join(session.findtext("general/gametype", "").split())
    game = _STUD.match(title)
    if not game or not (variant := variant_in(game)):
        return source.skipped(other_game(title) or quote(title))
    is_tournament = session.find("general/tournamentname") is not None or not game["small"]
    header = Header(
        variant,
        "" if is_tournament else game["small"],
        "" if is_tournament else game["big"],
        currency=_currency(session, game["small"] or ""),
        is_tournament=is_tournament,
    )
    when = stated_time(session.findtext("game/general/startdate", ""))
    hand = HandBuilder(header, {"venue": NAME} | when)
    hand.ledger.line = source.line
    listed = session.iterfind("game/general/players/player")
    players = sorted([each for each in listed if each.get("name")], key=lambda p: _int(p, "seat"))
    for player in players:
        hand.seat(player.get("name", ""), hand.value(player.get("chips", "")))
    hero = session.findtext("general/nickname", "").strip()
    for street in sorted(session.iterfind("game/round"), key=lambda each: _int(each, "no")):
        for dealt in street.iterfind("cards"):
            if dealt.get("player"):
                name = _seated(hand, dealt)
                hand.deal(name, _cards(dealt), is_secret=name != hero)
            else:
                hand.deal_common(_cards(dealt))
        for action in sorted(street.iterfind("action"), key=lambda each: _int(each, "no")):
            _act(hand, action)
    _pay(hand, players, usually_returns=_usually_returns_bets(session, when.get("year", 0)))
    return hand.record(source)


def _currency(session: Element, stake: str) -> str:
    """`currency` is the account's, and may not be the table's. It tells one crown from another."""
    table, account = (session.findtext(f"general/{n}", "") for n in ("tablecurrency", "currency"))
    is_crowns = "kr" in stake.lower() and account.strip() in ("SEK", "NOK", "DKK", "ISK")
    return (table.strip() or (account.strip() if is_crowns else ""))[:3]


def _usually_returns_bets(session: Element, year: int) -> bool:
    """Version 20 of the client, of 2020, began to. An earlier one may say that it does."""
    said = session.findtext("general/uncalled_bet_enabled", "").strip()
    version = re.match(r"\s*(\d{1,4})\.", session.findtext("general/client_version", ""))
    if said == "true":
        return True
    if version:
        return int(version[1]) >= RETURNS_BETS_FROM
    return not said and year >= 2000 + RETURNS_BETS_FROM


def _act(hand: HandBuilder, action: Element) -> None:
    if (code := action.get("type", "")) in _AWAY:
        return
    name = _seated(hand, action)
    if code not in _MOVES:
        raise StudError("bad_history", f"Stud has no action of type {quote(code)}.")
    all_in = code if code == _ALL_IN else ""
    make_move(hand, name, Move(_MOVES[code], action.get("sum", ""), all_in=all_in))


def _pay(hand: HandBuilder, players: list[Element], *, usually_returns: bool) -> None:
    ledger = hand.ledger
    put_in = dict(ledger.spent)
    for player in players:
        ledger.win(player.get("name", ""), hand.value(player.get("win") or "0"))
    if _returns_bet(hand, usually_returns):
        ledger.give_back_uncalled()
    for player in players:
        name, bet = player.get("name", ""), player.get("bet")
        totals = [put_in.get(name, ZERO), ledger.spent[name]]
        if hand.header.is_tournament:  # A raiser's total there may count his ante twice.
            totals += [total + ledger.antes.get(name, ZERO) for total in totals]
        if bet and hand.value(bet) not in totals:
            ledger.contradict(f"{name}'s bets do not add up to their total")
    pot = sum(ledger.spent.values(), ZERO)
    ledger.total_with_unstated_rake(pot, is_raked=not hand.header.is_tournament)
    hand.muck_the_unseen()
    contenders = hand.still_in if len(hand.still_in) > 1 else []
    for name, cards in hand.held.items():
        if name in contenders:
            hand.show(name, cards)
        elif cards[0]:
            hand.peek(name, cards)


def _returns_bet(hand: HandBuilder, usually: bool) -> bool:
    """Whether the wins leave out a bet that nobody called. If not, it was won with the pot.

    The figures mostly tell. A small bet, though, could as well be part of the rake.
    """
    ledger = hand.ledger
    name, uncalled = ledger.uncalled()
    pot, won = sum(ledger.spent.values(), ZERO), sum(ledger.won.values(), ZERO)
    most_rake = ZERO if hand.header.is_tournament else MOST_UNSTATED_RAKE
    may_be_left_out = 0 <= pot - uncalled - won <= (pot - uncalled) * most_rake
    may_be_won = 0 <= pot - won <= pot * most_rake and ledger.won.get(name, ZERO) >= uncalled
    return usually if may_be_left_out == may_be_won else may_be_left_out


def _seated(hand: HandBuilder, element: Element) -> str:
    if (name := element.get("player", "")) not in hand.ledger.stacks:
        raise StudError("bad_history", f"{quote(name)} has no seat.")
    return name


def _int(element: Element, name: str) -> int:
    if not re.fullmatch(r"\d{1,6}", text := element.get(name, "").strip()):
        raise StudError("bad_history", f"A <{element.tag}> has {quote(text)} for its {name}.")
    return int(text)


def _cards(element: Element) -> Cards:
    """The suit comes first."""
    if not (words := (element.text or "")[:100].split()):
        raise StudError("bad_card", "A deal has no cards.")
    return cards_in(" ".join([word[1:] + word[0] for word in words]))
