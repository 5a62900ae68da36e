"""How everyone has done in a game: as its table shows it, and in short for the lists of games."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sevenstud.money import Unit
from sevenstud.rules import Chips, Rules, VariantName
from sevenstud.server.games.game import Game
from sevenstud.server.games.names import standard_form
from sevenstud.table.cash import CashGame
from sevenstud.table.table import PlayerId
from sevenstud.wire.views import StandingModel, Status


class Score(NamedTuple):
    """One person's. A tournament has no net, and a cash game no place or points."""

    name: str
    profile: str | None
    net: Chips | None
    place: int | None
    points: int | None
    played: bool  # as opposed to having only sat down


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    is_tournament: bool
    status: Status
    rules: Rules
    unit: Unit
    mix: tuple[VariantName, ...]
    hands: int
    players: int
    scores: tuple[Score, ...]


def standings_of(game: Game) -> list[StandingModel]:
    """A profile has one row, whatever its ids and names. Nets are as of the last finished hand."""
    present = set(game.contest.present)
    rows: dict[object, StandingModel] = {}
    for result in _results(game):
        key = result.player if game.tournament else _person(game, result)
        rows[key] = _joined(rows[key], result, present) if key in rows else result
    return _with_namesakes([row for row in rows.values() if row.player in present or row.net])


def summary_of(game: Game) -> Summary:
    contest, tournament = game.contest, game.tournament
    places = tournament.places if tournament else {}
    prizes = tournament.prizes if tournament and tournament.is_over else {}
    results, hands = _results(game), sum([table.hands for table in contest.tables])
    scores = [
        Score(
            name=each.name,
            profile=game.access.profiles.get(each.player),
            net=None if tournament else each.net,
            place=places.get(each.player),
            points=prizes.get(each.player),
            played=each.player in contest.dealt_in or bool(prizes.get(each.player)),
        )
        for each in results
        if not each.bot
    ]
    counted = [r for r in results if tournament or not hands or r.player in contest.dealt_in]
    rules, last = game.stakes.rules, contest.tables[0].deal
    if last and not tournament and game.status == "ended":  # New stakes may never have been dealt.
        rules = replace(last.hand.rules, variant=rules.variant)
    return Summary(
        is_tournament=tournament is not None,
        status=game.status,
        rules=rules,
        unit=game.unit,
        mix=contest.rotations[0].variants if contest.rotations else (),
        hands=hands,
        players=len({_person(game, each) for each in counted}),
        scores=tuple(scores),
    )


def _results(game: Game) -> list[StandingModel]:
    """One for each id that has had chips."""
    contest = game.contest
    if isinstance(contest, CashGame):
        figures = [(each.buy_ins, each.bought) for each in contest.players]
        nets = contest.nets
    else:
        figures = [(each.entries, each.entries * contest.buy_in) for each in contest.players]
        stacks = contest.stacks
        nets = [stacks.get(who, 0) - bought for who, (_, bought) in enumerate(figures)]
    return [
        StandingModel(who, player.name, player.bot, *figures[who], nets[who], None)
        for who, player in enumerate(contest.players)
        if figures[who][0]
    ]


def _with_namesakes(rows: list[StandingModel]) -> list[StandingModel]:
    alike: dict[str, list[StandingModel]] = {}
    for row in rows:
        alike.setdefault(standard_form(row.name), []).append(row)
    for namesakes in alike.values():
        for number, row in enumerate(namesakes, 1):
            row.namesake = number if len(namesakes) > 1 else None
    return rows


def _person(game: Game, result: StandingModel) -> object:
    """A name tells only built-in bots apart, since the server chooses theirs."""
    if result.bot:
        return result.bot, result.name
    return game.access.profiles.get(result.player, result.player)


def _joined(earlier: StandingModel, later: StandingModel, present: set[PlayerId]) -> StandingModel:
    return replace(
        earlier if earlier.player in present else later,
        buy_ins=earlier.buy_ins + later.buy_ins,
        bought=earlier.bought + later.bought,
        net=earlier.net + later.net,
    )
