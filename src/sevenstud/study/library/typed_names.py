"""Choosing seats by names that were typed. A name that is unknown, or in doubt, is refused."""

import difflib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sevenstud.engine.variants import VARIANTS
from sevenstud.errors import StudError, quote
from sevenstud.rules import VariantName
from sevenstud.study.library import layout
from sevenstud.study.library.contents import Contents, Selection
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.search import select

MOST_OFFERED = 20  # names, in a message


class ChosenSeats(NamedTuple):
    seats: Selection
    only_own: bool
    unfiltered: int  # how many hands he would have had with no other filter than the player
    without_hero: int  # how many hands passed the filters, but were left out for having no hero


def choose(
    contents: Contents, filters: Filters, *, only_own: bool = False, apart: bool = False
) -> ChosenSeats:
    """With `only_own` and no player, take the seat of whoever's history each hand is.

    Several players may have the name, if each is to be shown `apart`.
    """
    only_own &= filters.player is None
    if only_own and len(contents.seats) and not contents.own:
        some = some_of(contents.names.values())
        message = f"These files do not say which player is you. Use --player with one of: {some}."
        raise StudError("no_hands", message)
    _check_site(contents, filters.site)
    chosen = select(contents, filters)
    if filters.player is not None and not apart:
        _check_is_one(contents, filters.player, chosen["player"].tolist())
    if filters.opponent is not None:
        _check_opponent(chosen, filters.opponent, filters.variant)
    if filters.player is not None and not len(chosen):
        players = select(contents, Filters(variant=filters.variant))["player"]
        _check_is_known(contents, filters.player, set(players.tolist()), filters.variant)
    every, without_hero = select(contents, Filters(player=filters.player)), 0
    if only_own:
        without_hero = len(chosen.in_role(layout.WATCHED).one_a_hand())
        chosen, every = chosen.in_role(layout.HERO), every.in_role(layout.HERO)
    return ChosenSeats(chosen, only_own, len(every.one_a_hand()), without_hero)


def namesakes(contents: Contents, typed: str) -> list[str]:
    """Return the labels of the others who have this name. A bare name is the owner's."""
    players, taken = contents.unjoined.players, contents.ids_called(typed)
    return [
        label
        for id, label in contents.names.items()
        if players[id].name.casefold() == typed.strip().casefold() and id not in taken
    ]


def some_of(labels: Iterable[str]) -> str:
    return ", ".join(map(repr, sorted(labels)[:MOST_OFFERED]))


def _check_site(contents: Contents, typed: str | None) -> None:
    games = contents.games.values()
    if games and not any(map(Filters(site=typed).allow, games)):
        sites = ", ".join(sorted({game.site for game in games})[:MOST_OFFERED])
        raise StudError("bad_filter", f"No hand is from {quote(typed)}. There are: {sites}.")


def _check_opponent(chosen: Selection, typed: str, variant: VariantName | None) -> None:
    contents = chosen.contents
    _check_is_known(contents, typed, set(contents.names), variant)
    at_the_table = np.isin(contents.hand_of, contents.hand_of[chosen.seats])
    _check_is_one(contents, typed, contents.seats["player"][at_the_table].tolist())


def _check_is_one(contents: Contents, typed: str, among: list[int]) -> None:
    """The owner's hands are his on any site, but two strangers must not be added up."""
    ids = set(contents.ids_called(typed)).intersection(among)
    if len(ids) > 1 and not ids <= set(contents.own):
        choices = some_of([contents.names[id] for id in ids])
        message = f"{len(ids):,} players are called {quote(typed)}. Name one: {choices}."
        raise StudError("bad_filter", message)


def _check_is_known(
    contents: Contents, typed: str, among: set[int], variant: VariantName | None
) -> None:
    if among.isdisjoint(contents.ids_called(typed)):
        names = sorted([contents.names[id] for id in among])
        having = [name for name in names if typed.casefold() in name.casefold()]
        near = having[:3] or difflib.get_close_matches(typed[:100], names)
        hint = f" Did you mean {' or '.join(near)}?" if near else ""
        hand = f"hand of {VARIANTS[variant].title}" if variant else "hand"
        message = f"No {hand} has a player called {typed[:100]}.{hint}"
        raise StudError("no_such_name", message)
