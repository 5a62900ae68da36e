"""A season's table, added up from its games' summaries."""

import csv
import io
import time
from collections.abc import Iterable, Sequence

from sevenstud.money import Unit
from sevenstud.server.games.club import Club, MemberId
from sevenstud.server.games.results import Score
from sevenstud.server.people import models
from sevenstud.server.storage.summaries import Listed
from sevenstud.server.views.stakes import stakes_model
from sevenstud.spreadsheets import as_text

CURRENT_FOR = 12 * 3600  # seconds; many a cash game is left, and never ended


def listed_game(
    game: Listed, scores: Iterable[models.Score] = (), *, counts: bool = True
) -> models.ListedGame:
    summary = game.summary
    return models.ListedGame(
        table=game.id,
        opened=game.opened,
        status=summary.status,
        current=summary.status != "ended" and time.time() - game.changed < CURRENT_FOR,
        tournament=summary.is_tournament,
        stakes=stakes_model(summary.rules, summary.unit),
        mix=list(summary.mix),
        hands=summary.hands,
        players=summary.players,
        counts=counts,
        scores=list(scores),
    )


def one_score(scores: Sequence[Score], member: MemberId | None, name: str) -> models.Score:
    """One person may have had several seats in a game. His best place stands."""
    nets = [each.net for each in scores if each.net is not None]
    points = [each.points for each in scores if each.points is not None]
    return models.Score(
        member=member,
        name=name,
        net=sum(nets) if nets else None,
        place=min([each.place for each in scores if each.place], default=None),
        points=sum(points) if points else None,
    )


def club_game(club: Club, game: Listed) -> models.ListedGame:
    by_member: dict[MemberId, list[Score]] = {}
    for score in game.summary.scores:
        by_member.setdefault(club.member(score.profile, score.name), []).append(score)
    scores = [
        one_score(own, member, club.names.get(member, own[-1].name))
        for member, own in by_member.items()
    ]
    return listed_game(game, scores, counts=game.id not in club.struck_off)


def currencies_of(games: Sequence[models.ListedGame]) -> list[models.Currency]:
    """Nets in different currencies are never added. Whole chips are added to chips with cents."""
    decimals: dict[str, int] = {}
    for game in games:
        if game.counts and not game.tournament:
            symbol = game.stakes.currency
            decimals[symbol] = max(decimals.get(symbol, 0), game.stakes.decimals)
    return [models.Currency(*each) for each in decimals.items()]


def members_of(
    club: Club, games: Sequence[models.ListedGame], currencies: Sequence[models.Currency]
) -> list[models.Member]:
    """Each goes by the name that he used last, unless the organiser has given him one."""
    members: dict[MemberId, models.Member] = {}
    symbols, merged = [each.currency for each in currencies], set(club.merged.values())
    for game in games:
        for score in game.scores if game.counts else ():
            assert score.member
            id = score.member
            member = members.setdefault(id, _newcomer(id, len(symbols), is_merged=id in merged))
            member.name = score.name
            if score.net is not None:
                column = symbols.index(game.stakes.currency)
                finer_by = currencies[column].decimals - game.stakes.decimals
                member.nets[column] += score.net * 10**finer_by
                member.cash_games += 1
            elif score.points is not None:
                member.tournaments += 1
                member.wins += score.place == 1
                member.points += score.points
    return sorted(members.values(), key=lambda each: (each.points, each.nets), reverse=True)


def as_csv(view: models.ClubView) -> str:
    units = [Unit(each.currency, each.decimals) for each in view.currencies]
    text = io.StringIO()
    writer = csv.writer(text)
    nets = [f"net {unit.symbol}".strip() for unit in units]
    writer.writerow(["name", "cash_games", *nets, "tournaments", "wins", "points"])
    for each in view.members:
        values = [unit.value(net) for unit, net in zip(units, each.nets, strict=True)]
        tournaments = each.tournaments, each.wins, each.points
        writer.writerow([as_text(each.name), each.cash_games, *values, *tournaments])
    return text.getvalue()


def _newcomer(id: MemberId, currencies: int, *, is_merged: bool) -> models.Member:
    return models.Member(
        member=id,
        name="",
        merged=is_merged,
        cash_games=0,
        nets=[0] * currencies,
        tournaments=0,
        wins=0,
        points=0,
    )
