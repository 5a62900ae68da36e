"""A tournament as everyone sees it. Tables are numbered from 1 here."""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import NamedTuple

from sevenstud.server.copying import copy_as
from sevenstud.table.tournament import Tournament
from sevenstud.wire.views import EntrantModel, LevelModel, StructureModel, TournamentModel


class LevelTime(NamedTuple):
    deadline: float | None = None
    seconds_left: float | None = None


class AllIn(NamedTuple):
    """A player as he began a hand that is still being shown."""

    table: int
    stack: int


def tournament_model(tournament: Tournament, time: LevelTime) -> TournamentModel:
    """It is as at the first table. The others differ in `table` and `waits_for`."""
    structure, level = tournament.structure, tournament.level
    levels = [LevelModel(*each) for each in structure.levels]
    left = sum([stack > 0 for stack in tournament.stacks.values()])
    return TournamentModel(
        has_begun=tournament.has_begun,
        level=level,
        stakes=LevelModel(*structure.level(level)),
        next_stakes=LevelModel(*structure.level(level + 1)),
        on_break=tournament.on_break,
        deadline=time.deadline,
        seconds_left=time.seconds_left,
        hands_left=None if tournament.on_break else tournament.hands_left(),
        table=1,
        waits_for=None,
        hand_for_hand=tournament.is_hand_for_hand,
        takes_entries=tournament.takes_entries,
        players_left=left,
        average_stack=tournament.entries * tournament.buy_in // max(left, 1),
        prizes=tournament.points,
        structure=copy_as(StructureModel, structure, levels=levels, prizes=list(structure.prizes)),
        entrants=_entrants(tournament),
    )


def as_before(
    model: TournamentModel, all_in: Mapping[int, AllIn], placed: Container[int]
) -> TournamentModel:
    """Return it with nothing that tells how these players' hand ended. Anyone's place may, unless
    he was `placed` before it."""
    entrants = []
    for each in model.entrants:
        if was := all_in.get(each.player):
            each = replace(each, table=was.table, stack=was.stack, may_re_enter=False)
        entrants.append(each if each.player in placed else replace(each, place=None, prize=None))
    stacks = [each.stack for each in entrants if each.stack]
    return replace(
        model,
        entrants=entrants,
        players_left=len(stacks),
        average_stack=sum(stacks) // len(stacks),
        hand_for_hand=len(stacks) == len(model.prizes) + 1,
    )


def _entrants(tournament: Tournament) -> list[EntrantModel]:
    places, prizes = tournament.places, tournament.prizes
    seats = {
        each.player: (number, each.stack)
        for number, table in enumerate(tournament.tables, 1)
        for each in table.occupants
        if each.stack
    }
    entrants = []
    for who in tournament.present:
        entrant, (table, stack) = tournament.players[who], seats.get(who, (None, 0))
        entrants.append(
            EntrantModel(
                player=who,
                name=entrant.name,
                bot=entrant.bot,
                table=table,
                stack=stack,
                place=places.get(who),
                prize=prizes.get(who),
                away=entrant.sitting_out,
                removed=entrant.was_removed,
                moved=entrant.moved,
                may_re_enter=tournament.may_re_enter(who),
            )
        )
    return entrants
