"""What a library keeps, and what it answers."""

import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from itertools import permutations

import pytest
from support.histories import BOTH, HAND, LOWS, RAKED, replays
from support.libraries import add, in_zone, library_of, many_hands, rows_in, rows_of
from support.notation import LIMIT
from support.site_writers import WRITERS, played, written

from sevenstud import StudError, equity, history
from sevenstud.history import identity
from sevenstud.history.formats import pieces, read_piece, read_text
from sevenstud.history.identity import fingerprint
from sevenstud.history.phh.writer import phh_text, phhs_entry
from sevenstud.history.sites import ipoker
from sevenstud.history.sites.text import SITES
from sevenstud.study.library import hands, schema
from sevenstud.study.library.contents import load
from sevenstud.study.library.database import opened
from sevenstud.study.library.filters import parse_filters
from sevenstud.study.library.search import select

DAMAGED, DISPUTED = RAKED.replace("[4h]", "[of]"), RAKED.replace("Ann collected", "Bob collected")
CUT_OFF = RAKED[: RAKED.index("*** 6th")]


def everything(db):
    return list(hands.with_ids(db, sorted(hands.every_id(db))))


def statuses(db):
    return [hand.status for hand in everything(db)]


def test_a_hands_identity_never_changes():
    """Libraries have stored it."""
    (result,) = replays(RAKED)
    assert fingerprint(result.record, result.hands[-1]) == "44d3f8bbcde13fccae034c89"


def test_the_same_hand_is_kept_once_however_it_is_written():
    unnumbered = replays(HAND)[0].record
    with library_of(RAKED, HAND) as db:
        for copy in (RAKED.replace("\n", " \n"), phh_text(replays(RAKED)[0].record)):
            assert add(db, copy, "other.txt") == ["known"]
        assert add(db, phhs_entry(7, unnumbered), "all.phhs") == ["known"]
        assert add(db, RAKED.replace("0001:", "0002:")) == ["added"]
        assert add(
            db, HAND.replace("cbr 20', 'p2 cc", "cc', 'p2 cc").replace("550, 455", "530, 475")
        ) == ["added"]


@pytest.mark.parametrize(
    "order", list(permutations([RAKED, DAMAGED, DISPUTED, CUT_OFF])), ids=range(24)
)
def test_the_good_copy_is_kept_whichever_came_first(order):
    with library_of(order[0]) as db:
        (first,) = everything(db)
        hands.annotate(db, first, is_marked=True, note="Look again")
        for number, text in enumerate(order[1:]):
            add(db, text, f"{number}.txt")
        (hand,) = everything(db)
        assert (hand.status, hand.address, hand.note) == ("verified", first.address, "Look again")
        assert history.replay(hands.record_of(hand)).net == replays(RAKED)[0].net


@pytest.mark.parametrize("number", ["", "hand = 5\n"])
@pytest.mark.parametrize("harm", [("'p3 f'", "'p3 x'"), ("'p3 f'", "'p1 f'"), ("= 20", "= = 20")])
def test_a_good_phh_copy_takes_the_place_of_a_bad_one_and_of_no_other(number, harm):
    good, other = HAND + number, HAND.replace("????4c", "????5c") + number.replace("5", "6")
    with library_of(good.replace(*harm), other) as db:
        assert add(db, good, "good.phh") == ["improved"]
        assert statuses(db) == ["verified"] * 2


def test_a_players_own_copy_takes_the_place_of_an_onlookers():
    watched = RAKED.replace("Ah Ad ", "", 4).replace("Dealt to Ann [Ah Ad Kc 8d 5s Jh] [6c]\n", "")
    with library_of(watched) as db:
        assert (add(db, RAKED), add(db, watched)) == (["improved"], ["known"])


def test_a_friends_copy_does_not_push_the_owners_out():
    friends = RAKED.replace("Ah Ad ", "", 4).replace("Dealt to Ann [Ah Ad Kc 8d 5s Jh] [6c]\n", "")
    friends = friends.replace("Cat [2c]", "Cat [3d 4d 2c]")
    another = RAKED.replace("0001:", "0002:")
    third = RAKED.replace("0001:", "0003:")
    for texts in ([RAKED, friends], [another, third, friends, RAKED]):
        with library_of() as db:
            for number, text in enumerate(texts):
                add(db, text, f"{number}.txt")
            assert load(db).own_names == ["Ann"]


def test_a_sites_hand_is_the_same_with_its_names_respelt():
    with library_of(RAKED.replace("Cat", "ZoÃ«")) as db:
        assert add(db, RAKED.replace("Cat", "Zoë")) == ["improved"]
        assert add(db, RAKED.replace("Cat", "Player3"), "shared.txt") == ["known"]
        assert {row["name"] for row in rows_in(db)} == {"Ann", "Bob", "Zoë"}


def test_the_copy_that_says_what_was_paid_is_kept():
    unpaid = phh_text(replace(replays(RAKED)[0].record, finishing_stacks=None, rake=Decimal(0)))
    for texts in permutations([RAKED, unpaid]):
        with library_of(*texts) as db:
            assert [row["net"] for row in rows_in(db, player="Ann")] == ["6.40"]


def test_hands_that_only_share_a_number_and_stacks_are_both_kept():
    unfinished = HAND.replace("????4c", "????5c").replace("'p1 sm -'", "'p1 cc'")
    with library_of(f"[1]\n{unfinished}") as db:
        assert add(db, f"[1]\n{HAND}", "other.phhs") == ["added"]


def test_every_site_has_numbers_that_tell_its_hands_apart():
    assert set(identity.SITES) == {ipoker.NAME, *(site.name for site in SITES)}


@pytest.mark.parametrize("text", [RAKED, HAND, written("ipoker", played())], ids=range(3))
def test_a_hand_that_was_read_while_it_was_being_written_is_kept_once(text):
    with library_of() as db:
        for end in [*range(1, len(text), 3), len(text)]:
            add(db, text[:end])
        assert statuses(db) == ["verified"]


def test_a_kept_hand_gives_the_verdict_and_the_lines_that_its_file_gave():
    other_turn = RAKED.replace("Cat: folds", "Bob: folds").replace("0001:", "0003:")
    text = f"{BOTH}\n\n{DAMAGED}\n\n{DISPUTED.replace('0001:', '0002:')}\n\n{other_turn}"

    def told(results):
        return [(r.record.line, r.record.hand, r.status, r.reason, r.net) for r in results]

    with library_of(text) as db:
        again = [history.replay(hands.record_of(hand)) for hand in everything(db)]
    assert told(again) == told(replays(text))


@pytest.mark.parametrize("site", WRITERS)
def test_a_kept_hand_is_read_again_at_its_own_lines(site):
    text = many_hands(3, site=site)
    with library_of(text) as db:
        again = [hands.record_of(hand) for hand in everything(db)]
    assert len(again) == 3 and again == list(read_text(text, "hands.txt"))


def test_a_contradiction_is_placed_only_in_the_file_that_has_its_line():
    (first,) = replays(DISPUTED)
    (converted,) = replays(phh_text(first.record))
    assert first.cause.kind == converted.cause.kind == "contradiction"
    assert first.reason == converted.reason and first.reason.startswith(f"At {first.cause.place}: ")
    assert converted.cause.place == ""


def test_a_long_file_gives_the_same_hands_in_pieces():
    text = f"My hands\n{BOTH}\n{DAMAGED}\n{LOWS}"
    cut = list(pieces(text, 1500))
    again = [hand for piece, line in cut for hand in read_piece(piece, "", line)]
    assert len(cut) > 4 and again == list(read_text(text, ""))


def test_the_sums_are_those_of_each_hands_replay():
    text, nets, counts = many_hands(120), defaultdict(Decimal), Counter()
    for result in replays(text):
        for name, net in zip(result.record.players, result.net, strict=True):
            nets[name, result.record.variant] += net
            counts[name, result.record.variant] += 1
    rows = {(row["name"], row["variant"]): row for row in rows_of(text)}
    assert {who: Decimal(row["net"]) for who, row in rows.items()} == nets
    assert {who: row["hands"] for who, row in rows.items()} == counts
    for row in rows.values():
        assert Decimal(row["net_showdown"]) + Decimal(row["net_no_showdown"]) == Decimal(row["net"])
        assert row["net_adjusted"] == row["net"]


def test_no_chip_is_lost_in_adding_up_huge_nets():
    big = 10**14 + 1
    rules = replace(LIMIT, ante=big, bring_in=1)
    hand = played(None, "fold", stacks=(9 * big,) * 2, rules=rules)
    text = "".join(written("wpn", hand, n, is_tournament=True) for n in range(201))
    assert {row["net"] for row in rows_of(text)} == {f"{201 * big}", f"{-201 * big}"}


CARDS = ("Ac Ad 9c 2h 3s 7d Jh", "Kc Kd 8c 4h 5s Td Ks", "Qc Qd 2c 6h 9s 3d 4c")
FOLDED = played(None, "fold", "fold", stacks=(500,) * 3, cards=CARDS)
RAISED = played(None, 20, None, 20, cards=CARDS)
NIGHTS = "".join(
    [
        written("wpn", FOLDED, 1, datetime(2026, 3, 31, 22, 30)),
        written("wpn", RAISED, 2, datetime(2026, 4, 1, 0, 30)),
        written("wpn", RAISED, 3, datetime(2026, 4, 1, 23, 59), is_tournament=True),
        written(
            "winamax", played(rules=replace(LIMIT, variant="razz", big_bet=50), cards=CARDS), 4
        ),
    ]
)


@pytest.fixture
def nights():
    with in_zone("UTC"), library_of(NIGHTS) as db:
        yield db


@pytest.mark.parametrize(
    ("wanted", "numbers"),
    [
        ({"since": "2026-04-01"}, [2, 3]),
        ({"until": "2026-03-31"}, [1, 4]),
        ({"since": "2026-04-01", "until": "2026-04-01"}, [2, 3]),
        ({"variant": "razz"}, [4]),
        ({"limit": "No Limit"}, []),
        ({"no_limit": "false"}, [1, 2, 3, 4]),
        ({"stakes": "0,20/0,50 €"}, [4]),
        ({"stakes": "$0.2/$0.4"}, [1, 2]),
        ({"stakes": "20/40"}, [3]),
        ({"site": " ACR"}, [1, 2, 3]),
        ({"tournament": "true"}, [3]),
        ({"tournament": "false"}, [1, 2, 4]),
        ({"players": "3-8"}, [1]),
        ({"opponent": "bo (2)"}, [1]),
        ({"opponent": "Ann"}, []),
        ({"street": "4th"}, [2, 3, 4]),
        ({"min_pot": "1"}, [2, 3]),
        ({"max_pot": "1"}, [1, 4]),
        ({"start": "a, A"}, [1, 2, 3, 4]),
        ({"start": "Big pair"}, [1, 2, 3]),
        ({"start": "AAA"}, []),
        ({"show": "showdown"}, [2, 3, 4]),
        ({"period": "2026-04"}, [2, 3]),
        ({"period": "2026-03-31 22:30"}, [1, 2]),
    ],
    ids=str,
)
def test_each_filter(nights, wanted, numbers):
    chosen = select(load(nights), parse_filters(player="Ann", **wanted))
    assert chosen.hand_ids() == numbers


def test_a_night_is_one_session_across_midnight_and_the_other_groups(nights):
    def groups(by, **wanted):
        return sorted(
            (row[by], row["hands"]) for row in rows_in(nights, by, player="Ann", **wanted)
        )

    starts = ["2026-03-04 12:00", "2026-03-31 22:30", "2026-04-01 23:59"]
    assert groups("session") == list(zip(starts, [1, 2, 1], strict=True))
    assert groups("session", street="4", currency="$") == [(starts[1], 1)]
    assert groups("month", currency="$") == [("2026-03", 1), ("2026-04", 1)]
    assert groups("stakes") == [("$0.20/$0.40", 2), ("20/40", 1), ("€0.20/€0.50", 1)]
    assert groups("site") == [("WPN", 1), ("WPN", 2), ("Winamax", 1)]
    assert {row["session"] for row in rows_of(HAND, "session")} == {"undated"}


def test_days_are_by_this_computers_clock():
    with in_zone("Asia/Jerusalem"):
        (row,) = rows_of(NIGHTS, player="Ann", since="2026-04-01", currency="$")
    assert row["hands"] == 2


@pytest.mark.parametrize(
    "text", ["2026-03-31", " 2026/3/31", "31.03.2026", "3/31/2026", "31 Mar 2026", "March 31, 2026"]
)
def test_a_day_as_people_write_it(text):
    assert parse_filters(since=text).since == date(2026, 3, 31)


@pytest.mark.parametrize(
    ("text", "cause"), [("3/4/2026", "2026-03-04 or 2026-04-03"), ("2026-02-30", "not a day")]
)
def test_a_day_that_is_in_doubt_is_refused(text, cause):
    with pytest.raises(StudError, match=cause):
        parse_filters(since=text)


def test_all_in_luck_is_taken_out_pot_by_pot():
    hand = played(None, None, None, 20, 40, None, 60, stacks=(75, 75, 35), cards=CARDS)
    assert hand.result.net == (-75, 110, -35)
    four = [each[:11] for each in CARDS]
    main = [p.equity for p in equity.calculate(four, trials=400_000, seed=1).players]
    side = [p.equity for p in equity.calculate(four[:2], dead=four[2]).players] + [0]
    rows = {row["name"]: row for row in rows_of(written("wpn", hand))}
    for seat, name in enumerate(["Ann", "Ann Lee", "Bo (2)"]):
        fair = 105 * main[seat] + 80 * side[seat] - (75, 75, 35)[seat]
        assert 100 * float(rows[name]["net_adjusted"]) == pytest.approx(fair, abs=1.2)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("PRAGMA user_version = 99", "newer sevenstud"),
        ("PRAGMA application_id = 1", "another program's"),
    ],
)
def test_a_file_that_is_not_ours_to_change_is_left_alone(tmp_path, script, cause):
    path = tmp_path / schema.FILE_NAME
    with opened(path) as db:
        add(db, RAKED)
        db.execute(script)
    before = path.read_bytes()
    with pytest.raises(StudError, match=cause), opened(path):
        pass
    assert path.read_bytes() == before


def test_a_later_format_is_reached_by_its_migration_or_not_at_all(tmp_path, monkeypatch):
    path = tmp_path / schema.FILE_NAME
    with opened(path) as db:
        add(db, RAKED)
    first = list(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", [*first, "DELETE FROM hands; NONSENSE;"])
    with pytest.raises(StudError), opened(path):
        pass
    monkeypatch.setattr(schema, "MIGRATIONS", [*first, "CREATE TABLE later (x);"])
    with opened(path) as db:
        assert statuses(db) == ["verified"]
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(first) + 1,)
