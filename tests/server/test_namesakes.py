"""The merges that a club's organiser is offered when a newcomer takes a member's name."""

import pytest
from support.deals import LADDER, deck_for
from support.serving import refused, serving

from sevenstud.server.storage import summaries


@pytest.fixture
def site(tmp_path):
    """The second to sit down wins a cash game's first hand."""
    with serving(tmp_path, lambda: deck_for(LADDER[0], LADDER[3])) as site:
        site.organiser = site.profile()
        site.club = site.ask(site.organiser, "/clubs", name="Club").json()["club"]
        yield site


def sit_down(site, players, **settings):
    table = site.table(start=False, club=site.club, pause=99, **settings)
    for name, device in players.items():
        table.join(name, device).raise_for_status()
    return table


def night(site, players):
    table = sit_down(site, {"Host": site.organiser} | players)
    table.do("host", "start")
    table.finish_hand()
    return table


def club(site, device, query=""):
    return site.read(device, f"/clubs/{site.club}{query}").raise_for_status().json()


def command(site, type, **fields):
    return site.ask(site.organiser, f"/clubs/{site.club}/commands", type=type, **fields)


def organise(site, type, **fields):
    return command(site, type, **fields).raise_for_status().json()


def pair(site, newcomer, earlier):
    return {"member": club(site, newcomer)["you"], "into": club(site, earlier)["you"]}


def offered(site):
    offers = club(site, site.organiser)["namesakes"]
    return [{"member": each["member"], "into": each["into"]} for each in offers]


@pytest.mark.parametrize("tournament", [None, {}])
def test_the_organiser_alone_is_offered_the_merge_as_the_newcomer_sits_down(site, tournament):
    old, new = site.profile(), site.profile()
    night(site, {"Dan": old}), night(site, {"Dan": old})
    assert offered(site) == []
    sit_down(site, {"ＤＡＮ": new}, tournament=tournament)
    view = club(site, site.organiser)
    last_played = view["games"][1]["opened"]
    assert view["namesakes"] == [pair(site, new, old) | {"name": "Dan", "last_played": last_played}]
    assert [club(site, each)["namesakes"] for each in (old, new, None)] == [[], [], []]


def test_a_merge_across_seasons_is_made_before_any_hand_and_can_be_undone(site):
    old, new = site.profile(), site.profile()
    night(site, {"Dan": old})
    organise(site, "new_season", season=1), organise(site, "new_season", season=2)
    table = sit_down(site, {"Host": site.organiser, "dan": new})
    (offer,) = offered(site)
    for _ in range(2):
        assert organise(site, "merge", **offer)["namesakes"] == []
    table.do("host", "start")
    table.finish_hand()
    for season in (1, 3):
        winner = club(site, new, f"?season={season}")["members"][0]
        assert (winner["member"], winner["name"], winner["nets"]) == (offer["into"], "Dan", [15])
    assert organise(site, "separate", **offer)["members"][0]["member"] == offer["member"]
    assert offered(site) == [offer]


def test_a_merge_cannot_go_round_in_a_circle(site):
    night(site, {"Dan": site.profile()}), night(site, {"Dan": site.profile()})
    (offer,) = offered(site)
    organise(site, "merge", **offer)
    backwards = command(site, "merge", member=offer["into"], into=offer["member"])
    assert refused(backwards) == (400, "no_such_member")


@pytest.mark.parametrize("typed", ["Dan", "Daniel"])
def test_a_member_is_known_by_the_name_that_he_typed_and_the_one_he_was_given(site, typed):
    old, new = site.profile(), site.profile()
    night(site, {"Dan": old})
    organise(site, "rename", member=club(site, old)["you"], name="Daniel")
    sit_down(site, {typed: new})
    assert offered(site) == [pair(site, new, old)]


def test_renaming_the_newcomer_ends_the_offer(site):
    night(site, {"Dan": site.profile()}), sit_down(site, {"Dan": site.profile()})
    (offer,) = offered(site)
    assert organise(site, "rename", member=offer["member"], name="Dan K")["namesakes"] == []


def test_two_who_have_played_each_other_are_not_offered_and_a_third_may_be_either(site):
    first, second, third = site.profile(), site.profile(), site.profile()
    night(site, {"Dan": first, "Other Dan": second})
    night(site, {"Dan": second})
    assert offered(site) == []
    sit_down(site, {"Dan": third})
    assert offered(site) == [pair(site, third, second), pair(site, third, first)]


def test_having_met_one_of_a_members_profiles_is_having_met_him(site):
    old, phone, other = site.profile(), site.profile(), site.profile()
    night(site, {"Dan": old}), night(site, {"Phone": phone, "Other Dan": other})
    sit_down(site, {"Dan": other})
    assert offered(site) == [pair(site, other, old)]
    assert organise(site, "merge", **pair(site, phone, old))["namesakes"] == []


def test_one_who_comes_back_to_the_same_game_with_a_new_profile_is_offered(site):
    old, new = site.profile(), site.profile()
    table = night(site, {"Dan": old})
    table.do("host", "remove", player=1)
    table.join("Dan", new).raise_for_status()
    assert offered(site) == [pair(site, new, old)]


def test_one_who_comes_with_a_new_profile_each_night_is_offered_once_for_each(site):
    first, *later = profiles = [site.profile() for _ in range(4)]
    for each in profiles:
        night(site, {"Dan": each})
    assert offered(site) == [pair(site, each, first) for each in reversed(later)]
    for offer in offered(site):
        view = organise(site, "merge", **offer)
    assert ([each["nets"] for each in view["members"]], view["namesakes"]) == ([[60], [-60]], [])


def test_nobody_is_offered_as_one_who_never_played_or_whose_game_is_deleted(site):
    sit_down(site, {"Dan": site.profile()})
    table = night(site, {"Dan": site.profile()})
    assert offered(site) == []
    sit_down(site, {"Dan": site.profile()})
    assert len(offered(site)) == 1
    site.ask(site.become_owner(), "/owner/removal", table=table.id).raise_for_status()
    assert offered(site) == []


def test_a_season_is_read_again_only_when_it_has_changed(site, monkeypatch):
    async def noting(database, id, season, **details):
        read.append(season)
        return await of_season(database, id, season, **details)

    table = night(site, {"Dan": site.profile()})
    organise(site, "new_season", season=1)
    read, of_season = [], summaries.of_season
    monkeypatch.setattr(summaries, "of_season", noting)
    assert offered(site) == [] and 1 not in read
    table.do("Dan", "leave")
    table.join("Dan", site.profile()).raise_for_status()
    assert len(offered(site)) == 1 and 1 in read
