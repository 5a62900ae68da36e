"""Ready-made third streets, on which the board shows the pro's starting hands."""

from dataclasses import dataclass
from typing import Literal

from sevenstud.cards import DECK, RANKS, Card, Cards, spell
from sevenstud.engine.variants import variant_of
from sevenstud.rules import Rules, Seat
from sevenstud.stakes import usual_stack

Situation = Literal["first", "middle", "last", "called", "completed", "defending"]
CardsOut = Literal["none", "rank", "suit", "better"]

_MOST_UNDER_AN_ACE = 4  # players. Only the other aces are better door cards.


@dataclass(frozen=True, slots=True)
class StartingTable:
    """These are written as in the board's address."""

    cards: list[str]
    moves: list[str]
    stacks: list[str]
    you: Seat


def starting_table(
    rules: Rules, players: int, rank: str, situation: Situation, out: CardsOut
) -> StartingTable:
    """Seat 0 brings it in. Whoever calls shows a middling card, and whoever completes an ace."""
    deck = sorted(DECK, key=variant_of(rules).ways[0].card_order)  # the worst door card first
    of_rank = [card for card in deck if RANKS[card.rank] == rank]
    if situation == "defending":
        players = min(players, _MOST_UNDER_AN_ACE) if deck[-1] in of_rank else players
        you, door, letters = 0, of_rank[0], "b" + "f" * (players - 2) + "r"
        doors = {you: door, players - 1: deck[-1]}
    else:
        you, letters = _way_to_you(players, situation)
        door = of_rank[-1]
        doors = {0: deck[0], you: door}
        if "r" in letters[1:] or "c" in letters:
            wanted = deck[::-1] if "r" in letters else deck[len(deck) // 2 :]
            doors[1] = next(card for card in wanted if card.suit != door.suit)
    fitting = [card for card in deck[deck.index(doors[0]) :] if card not in doors.values()]
    unseen = [seat for seat in range(players) if seat not in doors]
    doors |= zip(
        unseen[:: -1 if out == "better" else 1], _out(out, door, deck, fitting), strict=False
    )
    cards: list[Cards] = [(None, None, doors.get(seat)) for seat in range(players)]
    return StartingTable(
        cards=[spell(each, "").replace("?", "x") for each in cards],
        moves=[f"{seat + 1}{letter}" for seat, letter in enumerate(letters)],
        stacks=[str(usual_stack(rules)) if rules.limit.no_limit else ""] * players,
        you=you,
    )


def _way_to_you(players: int, situation: Situation) -> tuple[Seat, str]:
    """Return your seat, and a letter for the move of each seat before it."""
    you = {"first": 1, "middle": (players + 1) // 2}.get(situation, players - 1)
    if you == 1:  # Only the bring-in comes before you, so any completion is his.
        return you, "r" if situation == "completed" else "b"
    second = {"called": "c", "completed": "r"}.get(situation, "f")
    return you, "b" + second + "f" * (you - 2)


def _out(out: CardsOut, door: Card, deck: list[Card], fitting: list[Card]) -> list[Card]:
    """Choose the door cards that other players show, among those that fit the bring-in."""
    if out == "better":
        better = [c for c in fitting if deck.index(c) > deck.index(door) and c.rank != door.rank]
        return better[::5][:2]  # Five places apart, two cards differ in rank.
    if out == "suit":
        return [card for card in fitting if card.suit == door.suit][:2]
    return [card for card in fitting if card.rank == door.rank][:1] if out == "rank" else []
