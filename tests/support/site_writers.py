"""Hands that the engine has played, written as each site would. Seat 0 is the writer's."""

from collections import namedtuple
from datetime import datetime

from sevenstud import Action, Hand
from sevenstud.engine.events import Dealt, Moved, Returned
from sevenstud.engine.faces import dealt_on, face_up
from sevenstud.engine.hand import cards_of
from support.deals import LADDER, deck_for
from support.notation import LIMIT

NAMES = ("Ann", "Ann Lee", "Bo (2)", "Cy", "Di", "Ed", "Flo", "Gus")
NOON = datetime(2026, 3, 4, 12)
ORDINALS = {3: "3rd", 4: "4th", 5: "5th", 6: "6th", 7: "7th"}
Move = namedtuple("Move", "seat kind paid total by all_in")


class Told:
    """What there is to tell of a hand. A chip is a cent, or in a tournament a chip."""

    def __init__(self, hand, number=1, when=NOON, *, names=NAMES, is_tournament=False):
        self.hand, self.number, self.when, self.is_tournament = hand, number, when, is_tournament
        self.rules, self.cards = hand.rules, cards_of(hand)
        self.stacks = hand.view(None).starting_stacks
        self.seats = range(len(self.stacks))
        self.names = names[: len(self.stacks)]
        self.antes = [min(stack, self.rules.ante) for stack in self.stacks]
        self.shown = hand.result.shown
        self.returned = [event for event in hand.events if isinstance(event, Returned)]
        self.won = [0] * len(self.stacks)
        for pot in hand.result.pots:
            for award in pot.awards:
                self.won[award.seat] += award.amount
        self.won_with_uncalled = list(self.won)
        for event in self.returned:
            self.won_with_uncalled[event.seat] += event.amount

    def money(self, chips, form="${}"):
        return f"{chips:,}" if self.is_tournament else form.format(f"{chips / 100:,.2f}")

    def game(self, high, hilo, razz):
        return {"high": high, "hilo": hilo, "razz": razz}[self.rules.variant]

    def streets(self):
        """Yield each deal, with its moves."""
        streets = []
        for event in self.hand.events:
            if isinstance(event, Dealt):
                price = 0
                streets.append((event, []))
            elif isinstance(event, Moved):
                kind = "raise" if event.kind == "complete" and price else event.kind
                kind = "bet" if kind == "complete" else kind
                by, price = event.total - price, max(price, event.total)
                streets[-1][1].append(
                    Move(event.seat, kind, event.paid, event.total, by, event.all_in)
                )
        return streets

    def seen(self, seat, street):
        """His cards so far, as the writer saw them."""
        return (self.cards[seat] if seat == 0 else face_up(self.cards[seat]))[:street]


def spelt(cards):
    return f"[{' '.join('X' if card is None else repr(card) for card in cards)}]"


def _all_in(move, words=" and is all-in"):
    return words if move.all_in else ""


def _open_deals(told, deal):
    for seat in deal.seats if not deal.common else ():
        cards = [card for card in told.seen(seat, deal.street) if card is not None]
        if deal.street == 3:
            yield f"Dealt to {told.names[seat]} {spelt(cards)}"
        elif deal.street < 7 or seat == 0:
            yield f"Dealt to {told.names[seat]} {spelt(cards[:-1])} {spelt(cards[-1:])}"


def _heading(deal, name=None):
    name = name or f"{ORDINALS[deal.street]} STREET"
    return f"*** {name} ***" + (f" {spelt([deal.common])}" if deal.common else "")


def _played(told, forms, money, deals, heading=_heading, all_in=" and is all-in"):
    for deal, moves in told.streets():
        yield heading(deal)
        yield from deals(told, deal)
        for move in moves:
            amounts = {part: money(getattr(move, part)) for part in ("paid", "total", "by")}
            yield told.names[move.seat] + forms[move.kind].format(**amounts) + _all_in(move, all_in)


def _forms(lead, **own):
    usual = {"fold": "folds", "check": "checks", "call": "calls {paid}", "bet": "bets {total}"}
    return {kind.rstrip("_"): lead + words for kind, words in (usual | own).items()}


def _uncalled(told):
    return [
        f"Uncalled bet ({told.money(back.amount)}) returned to {told.names[back.seat]}"
        for back in told.returned
    ]


def pokerstars(told):
    names, money, rules = told.names, told.money, told.rules
    game = told.game("7 Card Stud", "7 Card Stud Hi/Lo", "Razz")
    stakes = f"{money(rules.small_bet)}/{money(rules.big_bet)}"
    title = f" {game} Limit ({stakes} USD)"
    if told.is_tournament:
        title = f"Tournament #9, $5+$0.50 USD {game} Limit - Level II ({stakes})"
    forms = _forms(": ", bring_in="brings in for {paid}", raise_="raises {by} to {total}")
    return [
        f"PokerStars Hand #{told.number}: {title} - {told.when:%Y/%m/%d %H:%M:%S} ET",
        "Table 'Maple' 8-max",
        *(f"Seat {s + 1}: {names[s]} ({money(told.stacks[s])} in chips)" for s in told.seats),
        *(f"{names[s]}: posts the ante {money(told.antes[s])}" for s in told.seats),
        *_played(told, forms, money, _open_deals),
        *_uncalled(told),
        *(f"{names[s]}: shows {spelt(told.cards[s])} (a hand)" for s in told.shown),
        *(f"{names[s]} collected {money(won)} from pot" for s, won in enumerate(told.won) if won),
        "*** SUMMARY ***",
        f"Total pot {money(sum(told.won))} | Rake {money(0)}",
        *(
            f"Seat {s + 1}: {names[s]} "
            + (f"collected ({money(won)})" if won else "folded on the 3rd Street")
            for s, won in enumerate(told.won)
        ),
    ]


def wpn(told):
    names, money, rules = told.names, told.money, told.rules
    game, stakes = told.game("7Stud", "7Stud H/L", "Razz"), (rules.small_bet, rules.big_bet)
    title = f"Hand #{told.number} - {game} (Fixed Limit) - {'/'.join(map(money, stakes))}"
    if told.is_tournament:
        level = "{:.2f}/{:.2f}".format(*stakes)
        title = (
            f"Game Hand #{told.number} - Tournament #9 - {game}(Fixed Limit) - Level 2 ({level})"
        )
    forms = _forms(" ", bring_in="brings in {paid}", raise_="raises {paid} to {total}")
    winners = [(names[seat], money(won)) for seat, won in enumerate(told.won) if won]
    return [
        f"{title} - {told.when:%Y/%m/%d %H:%M:%S} UTC",
        "Maple 8-max",
        *(f"Seat {s + 1}: {names[s]} ({money(told.stacks[s])})" for s in told.seats),
        *(f"{names[s]} posts ante {money(told.antes[s])}" for s in reversed(told.seats)),
        *_played(told, forms, money, _open_deals),
        *_uncalled(told),
        *(f"{names[s]} shows {spelt(told.cards[s])} (a hand [As Ks])" for s in told.shown),
        *(
            f"{name} collected {won} from main pot" if told.shown else f"{name} does not show"
            for name, won in winners
        ),
        "*** SUMMARY ***",
        f"Total pot {money(sum(told.won))}",
        *(f"Seat 1: {name} did not show and won {won}" for name, won in winners),
    ]


def winamax(told):
    names, rules = told.names, told.rules

    def money(chips):
        return told.money(chips, "{}€").replace(",", "")

    def deals(told, deal):
        for seat in deal.seats if not deal.common else ():
            cards = told.seen(seat, deal.street)
            parts = [cards] if deal.street == 3 else [cards[:-1], cards[-1:]]
            yield f"Dealt to {names[seat]} {' '.join(map(spelt, parts))}"

    game = told.game("7-Card Stud", "7-Card Stud Hi/Lo", "Razz")
    stakes = "/".join(map(money, (rules.ante, rules.small_bet, rules.big_bet)))
    kind = 'Tournament "Omaha - 2" buyIn: 1€ + 0.10€ level: 2' if told.is_tournament else "CashGame"
    forms = _forms(" ", bring_in="brings in {paid}", raise_="raises {by} to {total}")
    won = told.won_with_uncalled
    return [
        f"Winamax Poker - {kind} - HandId: #77-{told.number}-1772625600 - {game} fixed limit "
        f"({stakes}) - {told.when:%Y/%m/%d %H:%M:%S} UTC",
        f"Table: '{'Omaha - 2(123)#0' if told.is_tournament else 'Lyon'}' 8-max (real money)",
        *(f"Seat {s + 1}: {names[s]} ({money(told.stacks[s])})" for s in told.seats),
        "*** ANTE/BLINDS ***",
        *(f"{names[s]} posts ante {money(told.antes[s])}" for s in told.seats),
        *_played(told, forms, money, deals),
        *(f"{names[s]} shows {spelt(told.cards[s])} (a hand)" for s in told.shown),
        *(f"{names[s]} collected {money(won[s])} from side pot 1" for s in told.seats if won[s]),
        "*** SUMMARY ***",
        f"Total pot {money(sum(won))} | No rake",
        *(f"Seat {s + 1}: {names[s]} won {money(won[s])}" for s in told.seats if won[s]),
    ]


def kingsclub(told):
    names, rules, net = told.names, told.rules, told.hand.result.net

    def money(chips):
        return told.money(chips, "{}")

    def deals(told, deal):
        for seat in deal.seats if not deal.common else ():
            yield f"Dealt to {names[seat]}: {spelt(dealt_on(deal.street, told.seen(seat, 7)))}"

    def one_behind(deal):
        return _heading(deal, f"{ORDINALS[deal.street - 1]} STREET") if deal.street > 3 else ""

    game = told.game("Seven Card Stud", "Seven Card Stud Hi-Lo", "Razz")
    forms = _forms(
        " ", bring_in="brings in for {paid}", raise_="raises to {total}", call="calls {total}"
    )
    return [
        f"#{told.number}: Limit {game} - {money(rules.small_bet)}/{money(rules.big_bet)}",
        f"{told.when:%Y-%m-%d %H:%M:%S}",
        f"Table '{'T12 [1]' if told.is_tournament else 'Mix'}'",
        *(f"Seat {s + 1}: {names[s]} ({money(told.stacks[s])})" for s in told.seats),
        *(f"{names[s]}: posts ante {money(told.antes[s])}" for s in told.seats),
        *filter(None, _played(told, forms, money, deals, one_behind, ", and is all in")),
        *(f"{names[s]} shows {spelt(told.cards[s])}" for s in told.shown),
        "*** SUMMARY ***",
        *(
            f"Seat {s + 1}: {names[s]} ({money(told.stacks[s] + net[s])}) "
            f"{'-' if net[s] < 0 else '+'}{money(abs(net[s]))}"
            for s in told.seats
        ),
        *(f"{names[s]} wins pot ({money(won)})" for s, won in enumerate(told.won) if won),
    ]


def bovada(told):
    money, names = told.money, [f"Seat+{s + 1}" + " [ME]" * (s == 0) for s in told.seats]
    game, when = told.game("7CARD", "7CARD HiLo", "RAZZ"), f"{told.when:%Y-%m-%d %H:%M:%S}"
    title = f"Ignition Hand #{told.number} TBL#5 {game} Fixed Limit - {when}"
    forms = {"bring_in": "Bring_in chip {paid}", "call": "Calls {paid}", "bet": "Bets {total}"}
    forms |= {"raise": "Raises {paid} to {total}", "fold": "Folds", "check": "Checks"}
    if told.is_tournament:
        level = "Tournament #9 TBL#1, Fixed Limit- Level 1 (0/0)"
        title = f"Bovada Hand #{told.number}: {game} {level} - {when}"
        forms |= {"bring_in": "Big blind/Bring in {paid}", "call": "Call {paid}"}
        forms |= {"raise": "Raises {total}"}
    lines = [title, *(f"{names[s]}: {money(told.stacks[s])} in chips" for s in told.seats)]
    for seat, ante in enumerate(told.antes):
        words = "All-in" if ante == told.stacks[seat] else "Ante chip"
        lines.append(f"{names[seat]} : {words} {money(ante)} ")
    lines.append("*** HOLE CARDS ***")
    for deal, moves in told.streets():
        lines += [_heading(deal, "RIVER")] if deal.common else []
        for seat in deal.seats if not deal.common else ():
            cards = spelt(dealt_on(deal.street, told.cards[seat]))
            lines.append(f"{names[seat]} : Card dealt to a spot {cards} ")
        for move in moves:
            form = forms[move.kind]
            if move.all_in and move.kind != "bring_in":
                form = (
                    "All-in(raise) {paid} to {total}" if move.kind == "raise" else "All-in {paid}"
                )
            words = form.format(paid=money(move.paid), total=money(move.total))
            lines.append(f"{names[move.seat]} : {words} ")
    for back in told.returned:
        lines.append(f"{names[back.seat]} : Return uncalled portion of bet {money(back.amount)} ")
    return [
        *lines,
        *(f"{names[s]} : Showdown {spelt(told.cards[s][:5])} (A hand)" for s in told.shown),
        *(f"{names[s]} : Hand result {money(won)} " for s, won in enumerate(told.won) if won),
        "*** SUMMARY ***",
        f"Total Pot({money(sum(told.won))})",
        "Seat 1:  Folded on the 3rd STREET",
    ]


def ipoker(told):
    names, money, rules = told.names, told.money, told.rules
    game = told.game("7 Card Stud", "7 Card Stud Hi-Lo", "Razz") + " L"
    if not told.is_tournament:
        game += f" {money(rules.small_bet)}/{money(rules.big_bet)}"
    numbers = iter(range(1, 1000))

    def action(seat, kind, chips):
        about = f'no="{next(numbers)}" player="{names[seat]}" type="{kind}" sum="{money(chips)}"'
        return f"<action {about}/>"

    def codes(cards):
        words = ["X" if card is None else repr(card)[::-1].upper() for card in cards]
        return " ".join(words).replace("T", "10")

    rounds = ["".join(action(seat, 15, told.antes[seat]) for seat in told.seats), ""]
    for deal, moves in told.streets():
        parts = [f'<cards type="River" player="">{codes([deal.common])}</cards>'] * bool(
            deal.common
        )
        for seat in deal.seats if not deal.common else ():
            cards = told.cards[seat] if seat in told.shown else told.seen(seat, 7)
            dealt = codes(dealt_on(deal.street, cards))
            parts.append(f'<cards type="Street" player="{names[seat]}">{dealt}</cards>')
        for move in moves:
            kind = {"fold": 0, "call": 3, "check": 4, "bet": 5, "bring_in": 16, "raise": 23}[
                move.kind
            ]
            kind = 7 if move.all_in and kind != 16 else kind
            parts.insert(0, action(move.seat, kind, move.total if kind == 23 else move.paid))
        rounds.append("".join(parts))
    won, net = told.won_with_uncalled, told.hand.result.net
    return [
        '<?xml version="1.0" encoding="utf-8"?><session sessioncode="1"><general>',
        f"<gametype>{game}</gametype><tablename>Sit & Go</tablename>",
        f"<nickname>{names[0]}</nickname>",
        f'</general><game gamecode="{told.number}"><general>',
        f"<startdate>{told.when:%Y-%m-%d %H:%M:%S}</startdate><players>",
        *(
            f'<player seat="{s + 3}" name="{names[s]}" chips="{money(told.stacks[s])}" '
            f'win="{money(won[s])}" bet="{money(won[s] - net[s])}"/>'
            for s in told.seats
        ),
        '<player seat="1" name="" chips="0"/></players></general>',
        *(f'<round no="{number}">{parts}</round>' for number, parts in enumerate(rounds)),
        "</game></session>",
    ]


WRITERS = {each.__name__: each for each in (pokerstars, wpn, winamax, kingsclub, bovada, ipoker)}


def written(site, hand, *arguments, **details):
    return "\n".join(WRITERS[site](Told(hand, *arguments, **details))) + "\n\n"


def played(*moves, stacks=(500, 500), rules=LIMIT, cards=LADDER):
    """After these, it is checked and called down. A number is a raise to it."""
    deck, moves = deck_for(*cards[: len(stacks)]), list(moves)
    hand = deck.deal(Hand.start(rules, list(stacks)))
    while hand.options:
        move = moves.pop(0) if moves else None
        action = Action.fold() if move == "fold" else move and Action.raise_to(move)
        hand = deck.deal(hand.act(action or hand.options.stay))
    return hand
