"""Choosing among a command's hands, and telling what that left out."""

from collections import Counter
from dataclasses import replace

from sevenstud.cli.console.hands import StatusSummary
from sevenstud.cli.console.terminal import warn
from sevenstud.errors import quote
from sevenstud.study.library import layout
from sevenstud.study.library.contents import Contents, load
from sevenstud.study.library.database import Db
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.typed_names import ChosenSeats, choose, namesakes, some_of


def choose_seats(
    contents: Contents, filters: Filters, *, only_own: bool = False, apart: bool = False
) -> ChosenSeats:
    for typed in filter(None, (filters.player, filters.opponent)):
        if others := namesakes(contents, typed):
            taken = contents.unjoined.players[contents.ids_called(typed)[0]]
            warn(f"{quote(typed)} is taken to be {taken.in_full}, not {some_of(others)}.")
    return choose(contents, filters, only_own=only_own, apart=apart)


def chosen_ids(db: Db, filters: Filters) -> list[int]:
    """With no player named, filters such as --start apply to each hand's hero, if it has one."""
    seats = choose_seats(load(db), filters).seats
    if filters.player is None:
        seats = seats.in_role(layout.HERO, layout.WATCHED)
    return seats.in_order_of_play().hand_ids()


def summarise(summary: StatusSummary, chosen: ChosenSeats, filters: Filters, own_note: str) -> None:
    notes = [own_note]
    statuses = chosen.seats.one_a_hand()["status"].tolist()
    if not summary.of_files:
        summary.counts = Counter([layout.RANKED[status] for status in statuses])
    if summary.repeats:
        notes.append(f"{summary.repeats:,} repeated, and counted once.")
    if left_out := chosen.unfiltered - len(statuses):
        whose = f"{filters.player}'s" if filters.player else "your" if chosen.only_own else None
        among = f" of {whose} {chosen.unfiltered:,}" if whose else ""
        is_by_variant = replace(filters, player=None, variant=None) == Filters()
        cause = "--variant" if is_by_variant else "the filters"
        notes.append(f"{left_out:,}{among} left out by {cause}.")
    if chosen.without_hero:
        notes.append(f"{chosen.without_hero:,} left out, as no player there is known to be you.")
        notes.append("--player NAME takes them in.")
    summary.finish(*filter(None, notes))
