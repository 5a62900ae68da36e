"""A season's standings, added up from its games' summaries."""

import csv
import io
import time
from collections.abc import Sequence

from sevenstud.money import Unit
from sevenstud.plumbing.spreadsheets import as_text
from sevenstud.server.games.club import Club, MemberId
from sevenstud.server.games.results import Score
from sevenstud.server.storage.summaries import SummaryRow
from sevenstud.wire.people import ClubView, Currency, ListedGame, Member, MergeModel, ScoreModel
from sevenstud.wire.stakes import stakes_model

CURRENT_FOR = 12 * 3600  # seconds; many a cash game is left, and never ended


def listed_game(game: SummaryRow, scores: list[ScoreModel], *, counts: bool = True) -> ListedGame:
    summary = game.summary
    return ListedGame(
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
        scores=scores,
    )


def one_score(scores: Sequence[Score], member: MemberId | None, name: str) -> ScoreModel:
    """One person may have had several seats in a game. His best place stands."""
    nets = [each.net for each in scores if each.net is not None]
    points = [each.points for each in scores if each.points is not None]
    return ScoreModel(
        member=member,
        name=name,
        net=sum(nets) if nets else None,
        place=min([each.place for each in scores if each.place], default=None),
        points=sum(points) if points else None,
        played=any(each.played for each in scores),
    )


def club_game(club: Club, game: SummaryRow) -> ListedGame:
    by_member: dict[MemberId, list[Score]] = {}
    for score in game.summary.scores:
        by_member.setdefault(club.member(score.profile, score.name), []).append(score)
    scores = [
        one_score(own, member, club.name_of(member) or own[-1].name)
        for member, own in by_member.items()
    ]
    return listed_game(game, scores, counts=game.id not in club.struck_off)


def currencies_of(games: Sequence[ListedGame]) -> list[Currency]:
    """Nets in different currencies are never added. Whole chips are added to chips with cents."""
    decimals: dict[str, int] = {}
    for game in games:
        if game.counts and not game.tournament:
            symbol = game.stakes.currency
            decimals[symbol] = max(decimals.get(symbol, 0), game.stakes.decimals)
    return [Currency(*each) for each in decimals.items()]


def members_of(
    club: Club,
    games: Sequence[ListedGame],
    currencies: Sequence[Currency],
    merges: Sequence[MergeModel],
) -> list[Member]:
    """Each goes by the name that he used last, unless the organiser has given him one."""
    members: dict[MemberId, Member] = {}
    symbols = [each.currency for each in currencies]
    for game in games:
        for score in [each for each in game.scores if each.played and game.counts]:
            assert score.member
            if not (member := members.get(id := score.member)):
                his = [each for each in merges if club.counted_as(each.into) == id]
                member = members[id] = _newcomer(id, len(symbols), his)
            member.name = score.name
            if score.net is not None:
                column = symbols.index(game.stakes.currency)
                finer_by = currencies[column].decimals - game.stakes.decimals
                member.nets[column] += score.net * 10**finer_by
                member.cash_games += 1
                member.games_by_currency[column] += 1
            elif score.points is not None:
                member.tournaments += 1
                member.wins += score.place == 1
                member.points += score.points
    return sorted(members.values(), key=_rank, reverse=True)


def merges_of(club: Club, games: Sequence[SummaryRow]) -> list[MergeModel]:
    """Format 2 did not keep a merged member's name, which the games may have."""
    scores = [score for game in games for score in game.summary.scores] if club.merges else []
    names = {club.own_id(score.profile, score.name): score.name for score in scores}
    return [
        MergeModel(member, into, was or club.names.get(member) or names.get(member))
        for member, into, was, _ in club.merges
    ]


def as_csv(view: ClubView) -> str:
    units = [Unit(each.currency, each.decimals) for each in view.currencies]
    text = io.StringIO()
    writer = csv.writer(text)
    nets = [f"net {unit.symbol}".strip() for unit in units]
    counts = [f"games {unit.symbol}".strip() for unit in units] if units[1:] else []
    writer.writerow(["name", "cash_games", *nets, "tournaments", "wins", "points", *counts])
    for each in view.members:
        columns = zip(units, each.nets, each.games_by_currency, strict=True)
        values = [unit.value(net) if games else "" for unit, net, games in columns]
        tournaments = each.tournaments, each.wins, each.points
        games = each.games_by_currency if counts else []
        writer.writerow([as_text(each.name), each.cash_games, *values, *tournaments, *games])
    return text.getvalue()


def _rank(member: Member) -> tuple[int, list[tuple[bool, int]]]:
    """Not having played in a currency is not a better result than having lost in it."""
    columns = zip(member.games_by_currency, member.nets, strict=True)
    return member.points, [(games > 0, net) for games, net in columns]


def _newcomer(id: MemberId, currencies: int, merges: list[MergeModel]) -> Member:
    return Member(
        member=id,
        name="",
        merged=bool(merges),
        merges=merges,
        cash_games=0,
        games_by_currency=[0] * currencies,
        nets=[0] * currencies,
        tournaments=0,
        wins=0,
        points=0,
    )
