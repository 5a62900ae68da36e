"""The library's routes: whose hands each profile gets."""

import os
import time
from dataclasses import replace
from datetime import datetime

import pytest
from support.advice import quick_coach  # noqa: F401
from support.histories import BOTH, HANDS, RAKED, replays
from support.serving import bearer, eventually, fold, refused, serving
from support.site_writers import played, written

from sevenstud.server import limits
from sevenstud.study.library import grades
from sevenstud.study.library.database import opened

GOOD = {"loss": 0, "grade": "good"}


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path / "data") as site:
        site.owner, site.guest = site.become_owner(), site.profile()
        site.timeout = 200  # The worker may have to compile.
        yield site


def upload(site, token, text):
    return site.post("/library/files?name=a.txt", content=text.encode(), headers=bearer(token))


def listed(site, token, query=""):
    chosen = site.read(token, f"/library?{query}").raise_for_status().json()["chosen"]
    return chosen["hands"] if chosen else []


def test_the_owner_sees_what_is_imported_meanwhile_and_no_guest_does(site, sevenstud, tmp_path):
    assert listed(site, site.owner) == []
    sevenstud("import", "--data=data", HANDS)
    (hand, *_) = listed(site, site.owner)
    assert site.read(site.owner, f"/library/hands/{hand['id']}").is_success
    assert listed(site, site.guest) == [] and not (tmp_path / "data" / "guests").exists()
    upload(site, site.guest, RAKED)
    path = f"/library/hands/{hand['id']}"
    for answer in [
        site.read(site.guest, path),
        site.ask(site.guest, path, note="Mine"),
        site.ask(site.guest, f"{path}/removal"),
        site.ask(site.guest, f"{path}/coaching?seat=0"),
    ]:
        assert refused(answer) == (404, "no_such_hand")
    assert [each["hand"] for each in listed(site, site.guest)] == [260000000001]
    assert listed(site, site.profile()) == []
    assert site.read(site.owner, "/library").json()["count"] == 5


def test_the_owners_table_hands_come_as_he_saw_them(site):
    table = site.table(start=False, timer=0, pause=99)
    table.join("Ada", site.owner), table.join("Ben", site.guest)
    table.do("host", "start")
    seen = {n: table.view(n)["seats"][seat]["cards"] for seat, n in enumerate(("Ada", "Ben"))}
    assert listed(site, site.owner) == []
    table.finish_hand(fold)
    (hand,) = eventually(lambda: listed(site, site.owner), 100)
    assert hand["cards"] == seen["Ada"] and listed(site, site.guest) == []
    kept = site.read(site.owner, f"/library/hands/{hand['id']}").json()["hand"]["phh"]
    assert "".join(seen["Ada"]) in kept and not any(
        card in kept.split("players")[0] for card in seen["Ben"][:2]
    )

    site.ask(site.owner, f"/library/hands/{hand['id']}/removal").raise_for_status()
    table.next_hand(), table.finish_hand(fold)
    assert [each["hand"] for each in eventually(lambda: listed(site, site.owner), 100)] == [2]


def test_a_seat_that_is_given_to_the_owner_opens_none_of_its_earlier_cards(site):
    table = site.table("Ada", "Ben", timer=0, pause=99)
    site.arrive(table.code_for(1), site.owner).raise_for_status()
    eventually(lambda: table.to_act() != "Ben")
    table.move(lambda options: {"action": "raise", "to": options["raise_to"][0]})
    eventually(lambda: table.view()["hand"]["over"])
    table.sign_in(site.owner, "Ben")
    table.next_hand(), table.finish_hand(fold)
    assert [each["hand"] for each in eventually(lambda: listed(site, site.owner), 100)] == [2]


@pytest.mark.usefixtures("quick_coach")
def test_notes_and_grades_are_kept_and_a_better_copy_is_judged_anew(site):
    id = upload(site, site.guest, RAKED.replace("Ann collected", "Bob collected")).json()["first"]
    path = f"/library/hands/{id}"
    assert refused(site.ask(site.guest, f"{path}/coaching?seat=0"))[1] == "not_verified"
    site.ask(site.guest, path, marked=True, note="<b>שלום</b>")
    assert refused(site.ask(site.guest, path, note="x" * 1001))[1] == "long_note"
    assert upload(site, site.guest, RAKED).json()["first"] == id
    assert site.read(site.guest, "/library").json()["chosen"]["report"]["next"] == [
        {"id": id, "seat": 0}
    ]
    coaching = site.ask(site.guest, f"{path}/coaching?seat=0").json()
    assert len(coaching["decisions"]) == 5
    assert site.ask(site.guest, f"{path}/coaching?seat=0").json() == coaching
    chosen = site.read(site.guest, "/library?show=marked").json()["chosen"]
    loss = sum(each["advice"]["moves"][each["made"]]["loss"] for each in coaching["decisions"])
    assert chosen["report"]["limits"][0]["per_100"] == pytest.approx(100 * loss)
    assert (chosen["report"]["next"], chosen["hands"][0]["note"]) == ([], "<b>שלום</b>")


def test_the_chart_is_in_the_order_of_play_and_an_opponent_has_a_page(site):
    later, earlier = (RAKED.replace("0001:", "0002:").replace("03/04", "03/05"), RAKED)
    upload(
        site,
        site.guest,
        later.replace("Bob", "Dov")
        + "\n\n"
        + earlier.replace("12.50", "12.80").replace("$0.30", "$0"),
    )
    chosen = site.read(site.guest, "/library?by=opponent").json()["chosen"]
    assert chosen["curve"]["net"] == [0, 670, 1310]
    assert {g["name"]: g["net"] for g in chosen["groups"]} == {"Cat": 1310, "Dov": 640, "Bob": 670}
    chosen = site.read(site.guest, "/library?opponent=Dov").json()["chosen"]
    assert (chosen["count"], chosen["opponent"][0]["net"]) == (1, -610)


def test_hands_are_removed_only_if_they_are_those_that_he_was_shown(site):
    upload(site, site.guest, BOTH)
    site.ask(site.guest, "/library/names", names=["Ann"]).raise_for_status()
    which = "?player=Ann&currency=€"
    assert site.read(site.guest, f"/library/export{which}").json()["phhs"].count("variant") == 2
    assert refused(site.ask(site.guest, f"/library/removal{which}", count=1)) == (
        409,
        "library_changed",
    )
    site.ask(site.guest, f"/library/removal{which}", count=2).raise_for_status()
    assert refused(site.ask(site.guest, f"/library/removal{which}", count=2)) == (
        409,
        "library_changed",
    )
    assert site.read(site.guest, "/library").json()["count"] == 3


def test_guests_have_only_so_much_room_and_for_so_long(site, tmp_path, monkeypatch):
    upload(site, site.guest, RAKED)
    monkeypatch.setattr(limits, "GUESTS_BYTES", 1000)
    assert refused(upload(site, site.profile(), RAKED)) == (409, "library_full")
    assert upload(site, site.owner, RAKED).is_success
    (path,) = (tmp_path / "data" / "guests").glob("*.sqlite3")
    os.utime(path, (0, time.time() - 91 * 24 * 3600))
    assert upload(site, site.profile(), RAKED).is_success
    assert listed(site, site.guest) == []


def test_a_hand_that_cannot_be_read_is_not_counted_as_added(site):
    damaged = RAKED.replace("[4h]", "[of]").replace("0001:", "0002:")
    for added, known in [(1, 0), (0, 1)]:
        answer = upload(site, site.guest, f"{damaged}\n\n{RAKED}").json()
        assert (answer["added"], answer["known"], answer["unreadable"]) == (added, known, 1)
        assert site.read(site.guest, f"/library/hands/{answer['first']}").is_success
    assert upload(site, site.guest, "milk").json()["added"] == 0


@pytest.mark.parametrize(
    ("zone", "clock"),
    [
        ("Asia/Jerusalem", "2026-03-05T01:13:43"),
        ("America/Los_Angeles", "2026-03-04T15:13:43"),
        ("Pacific/Kiritimati", "2026-03-05T13:13:43"),
    ],
)
def test_the_day_on_show_is_the_one_that_finds_the_hand(site, zone, clock):
    no_zone = written("ipoker", played(), 7, datetime(2026, 3, 9, 23, 59), names=("Di", "Ed"))
    upload(site, site.guest, RAKED), upload(site, site.guest, no_zone)
    for player, shown in [("Ann", clock), ("Di", "2026-03-09T23:59:00")]:
        asked, day = f"player={player}&zone={zone}", shown[:10]
        (hand,) = listed(site, site.guest, f"{asked}&since={day}&until={day}")
        assert hand["clock"] == shown
        (session,) = site.read(site.guest, f"/library?{asked}&by=session").json()["chosen"][
            "groups"
        ]
        assert session["name"] == shown[:16].replace("T", " ")
        assert listed(site, site.guest, f"{asked}&period={session['name']}") == [hand]


def test_an_unknown_zone_still_gets_the_hands_and_a_bad_filter_is_refused(site):
    upload(site, site.guest, RAKED)
    for zone in ["Mars/Olympus", "../x", "America", "a" * 999, "%00", "__init__/x"]:
        assert len(listed(site, site.guest, f"zone={zone}")) == 1
    assert len(listed(site, site.guest, "since=&no_limit=false&min_pot=2&show=won")) == 1
    for query in ["since=soon", "show=all", "no_limit=maybe", "min_pot=nan", "players=9"]:
        assert refused(site.read(site.guest, f"/library?{query}")) == (400, "bad_filter")


def test_a_long_file_name_keeps_its_end(site):
    path = f"/library/files?name={'a' * 400}.txt"
    answer = site.post(path, content=b"milk", headers=bearer(site.guest)).json()
    assert answer["refused"][0]["file"] == "a" * 296 + ".txt"


@pytest.mark.usefixtures("quick_coach")
def test_a_leak_leads_to_its_hands_and_to_practice(site, tmp_path):
    later = RAKED.replace("0001:", "0002:")
    upload(site, site.owner, f"{RAKED}\n\n{later}")
    with opened(tmp_path / "data" / "library.sqlite3") as db:
        coaching = grades.judge_once(db, 1, 0, replays(RAKED)[0])
        for hand, loss in [(1, 0), (2, 0.5)]:
            for each in coaching.judgements:
                is_wrong = loss and each.advice.street == 6
                worth = {"loss": loss, "grade": "mistake"} if is_wrong else GOOD
                each.advice.ratings[each.made] = replace(each.rating, **worth)
            grades.keep(db, hand, 0, grades.StoredAnswer(coaching))
    (losses,) = site.read(site.owner, "/library").json()["chosen"]["report"]["limits"]
    (leak,), (costliest,) = losses["leaks"], losses["costliest"]
    assert (leak["leak"], leak["per_100"], losses["per_100"]) == ("6 check fixed", 25, 25)
    (hand,) = listed(site, site.owner, f"leak={leak['leak']}")
    assert (hand["id"], hand["move"], hand["worst"]) == (
        costliest["id"],
        costliest["move"],
        "mistake",
    )
    assert listed(site, site.owner, "leak=6 check no-limit") == []
    (mistake,) = site.read(site.owner, "/library/mistakes").json()["mistakes"]
    assert (mistake["seat"], mistake["number"]) == (0, hand["move"])
