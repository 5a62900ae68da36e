"""Newcomers to a club who may be members under a new profile, as after a change of address."""

from sevenstud.server import limits
from sevenstud.server.games.club import Club, MemberId
from sevenstud.server.games.names import standard_form
from sevenstud.server.people.attendance import Everyone
from sevenstud.wire.people import Namesake


def namesakes_in(club: Club, everyone: Everyone) -> list[Namesake]:
    """Return the merges to offer, the latest newcomer's first.

    Someone who keeps coming with a new profile is offered each time as his first one.
    """
    offers: list[Namesake] = []
    holders: dict[str, dict[MemberId, str]] = {}  # of each name, with their spellings of it
    for who, his in sorted(everyone.items(), key=lambda each: each[1].first):
        name = club.name_of(who)
        given = {standard_form(name): name} if name else {}
        # Giving a newcomer another name is how the organiser says that he is someone else.
        taken = given or his.names
        found: dict[MemberId, Namesake] = {}
        new_names = his.names | given
        for form in taken:
            for into, spelling in holders.get(form, {}).items():
                played = everyone[into].last_played
                if played is not None and into not in his.met:
                    found[into] = Namesake(member=who, into=into, name=spelling, last_played=played)
                    new_names.pop(form, None)
        offers += found.values()
        for form, spelling in new_names.items():
            holders.setdefault(form, {})[who] = spelling
    return offers[::-1][: limits.NAMESAKES_LISTED]
