"""What format 3 adds to format 2's games and summaries, and its clubs. The rest is the same."""

import json
from dataclasses import replace

from msgspec.json import encode

from sevenstud.server.games.club import Club, Merge
from sevenstud.server.games.game import Game
from sevenstud.server.games.results import Summary
from sevenstud.server.storage import format_2, format_2_clubs


def write_game(game: Game) -> str:
    entrants = game.tournament.players if game.tournament else ()
    added = {
        "dealt_in": sorted(game.contest.dealt_in),
        "have_left": [who for who, entrant in enumerate(entrants) if entrant.has_left],
    }
    return encode(format_2.game_fields(game) | added).decode()


def read_game(text: str, tables: list[str]) -> Game:
    saved = json.loads(text)
    game = format_2.game_from(saved, tables)
    if tournament := game.tournament:
        entrants = list(tournament.players)
        for who in saved["have_left"]:
            entrants[who] = replace(entrants[who], has_left=True)
        game = game.with_contest(replace(tournament, players=tuple(entrants)))
    return game.with_contest(replace(game.contest, dealt_in=frozenset(saved["dealt_in"])))


def write_summary(summary: Summary) -> str:
    played = [score.played for score in summary.scores]
    return encode(format_2.summary_fields(summary) | {"played": played}).decode()


def read_summary(text: str) -> Summary:
    saved = json.loads(text)
    summary = format_2.summary_from(saved)
    pairs = zip(summary.scores, saved["played"], strict=True)
    return replace(summary, scores=tuple([score._replace(played=each) for score, each in pairs]))


def write_club(club: Club) -> str:
    saved = {
        "id": club.id,
        "name": club.name,
        "organiser": club.organiser,
        "seasons": [{"name": each.name, "began": each.began} for each in club.seasons],
        "names": dict(club.names),
        "merges": [
            {"member": each.member, "into": each.into, "was": each.was, "name": each.name}
            for each in club.merges
        ],
        "struck_off": sorted(club.struck_off),
    }
    return json.dumps(saved)


def read_club(text: str) -> Club:
    saved = json.loads(text)
    merges = [Merge(m["member"], m["into"], m["was"], m["name"]) for m in saved["merges"]]
    return format_2_clubs.club_from(saved, merges)
