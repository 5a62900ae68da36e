import re
import tomllib
from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.histories import HAND
from support.notation import LIMIT, NAMES, NO_LIMIT
from support.random_play import ANY_STACKS, SEEDS, any_rules, fewer_examples, random_hand

from sevenstud import StudError, history
from sevenstud.engine.view import at_showdown
from sevenstud.history.formats import read_text
from sevenstud.history.phh.writer import phh_text
from sevenstud.history.recorder import record_hand
from sevenstud.money import Unit

NET = (50, -45, -5)
UNPAID = HAND.replace("finishing_stacks = [550, 455, 495]\n", "")
# Both players end with two pair, aces and nines, and a seven.
TIED = UNPAID.replace("8h", "9c").replace("8s", "9d").replace("KdKc", "AhAs")
TIED = TIED.replace("'p1 cbr 20', 'p2 cc'", "'p2 cbr 20', 'p1 cc'")
TIED = TIED.replace("'p1 cc', 'p2 cc'", "'p2 cc', 'p1 cc'")


def replays(text):
    return [history.replay(record) for record in read_text(text, "test.phh")]


def verdict(text):
    (only,) = replays(text)
    return only


def edited(old, new, text=HAND):
    assert old in text
    return verdict(text.replace(old, new))


def test_the_payout_is_worked_out_and_not_copied():
    for text in (HAND, UNPAID):
        assert (verdict(text).status, verdict(text).net) == ("verified", NET)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("'p1 pb'", "'p1 cbr 10'"),
        ("'p2 sm KdKc3c8h8s5d7s'", "'p2 sm'"),
        ("'p2 sm KdKc3c8h8s5d7s', 'p1 sm -'", "'p1 sm -', 'p2 sm 7s5d8s8h3cKcKd'"),
        ("'d dh p1 AcAd2c'", "'d dh p1 Ac', 'd dh p1 Ad 2c'"),
        ("'p2 cc',\n  'd dh p1 9s', 'd dh p2 8s'", "' P2  CC ', 'd dh p2 8S', 'd dh p1 9♠'"),
        ("'F7S'", "'f7s'\nunheard_of = {a = 1}"),
        ("[500, 500, 500]", "[500.0, inf, 5e2]"),
        ("finishing_stacks = [550, 455, 495]", "winnings = [95, 0, 0]"),
        ("antes", "# " + ". " * 40 + "\nantes"),
        ("variant", "My best hand, June\n\nvariant"),
        ("495]\n", "495]\n[_notes]\nmood = 'good'\n"),
        ("bring_in = 10", "bring_in = 10\n_cap = 0x" + "f" * 5000),
    ],
    ids=lambda value: value[:30],
)
def test_other_ways_to_write_the_hand_give_the_same_result(old, new):
    assert (edited(old, new).status, edited(old, new).net) == ("verified", NET)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_any_usual_encoding_is_read(tmp_path, encoding, line_end):
    (tmp_path / "hand.phh").write_text(HAND, encoding, newline=line_end)
    (record,) = history.read(tmp_path / "hand.phh")
    assert (record.players, history.replay(record).net) == (("Ada", "Bén", "Noa"), NET)


@pytest.mark.parametrize(
    ("old", "new", "status", "cause"),
    [
        ("[550, 455,", "[455, 550,", "disputed", "Ada takes 95 by the rules but 0"),
        ("[550, 455,", "[549, 456,", "disputed", "payout differs"),
        ("[550,", "[540,", "disputed", "payout differs"),
        ("[550, 455,", "[550, 454,", "disputed", "payout differs"),
        ("= [550, 455, 495]", "= [549, 455, 495]\n_rake = 0", "disputed", "payout differs"),
        ("= [550, 455, 495]", "= [549, 455, 495]\n_tournament = true", "disputed", "differs"),
        ("finishing", "winnings = [0, 95, 0]\nfinishing", "disputed", "payout differs"),
        ("'p3 f'", "'p1 f'", "disputed", "action 6: Ada acts, but it is Noa's turn"),
        ("cbr 20 #", "cbr 30 #", "disputed", "Bén cannot raise to 30"),
        ("'p1 pb'", "'p1 f'", "disputed", "the low card must open"),
        ("p2 8h", "p2 Ac", "disputed", "Ac appears twice"),
        ("p2 8h", "p3 8h", "disputed", "Noa is dealt cards when none is due"),
        ("'d dh p2 8h',", "", "disputed", "cards are due"),
        ("KdKc", "KdAc", "disputed", "Ac appears twice"),
        ("'p1 sm -'", "'p1 sm AhAs2c9h9s4d7h'", "disputed", "not the cards dealt"),
        ("'p1 sm -'", "'p1 cc'", "disputed", "the betting is over"),
        ("'p3 f'", "'p3 sm'", "disputed", "betting is not over"),
        ("bring_in = 10", "bring_in = 30", "disputed", "bring-in"),
        ("'p2 sm KdKc3c8h8s5d7s',", "", "unverified", "never shown"),
        ("p2 ????3c", "p2 ??????", "unverified", "unknown up card"),
        ("'p2 cc',\n  'p2 sm KdKc3c8h8s5d7s', 'p1 sm -',", "", "unverified", "stops before"),
        ("[5, 5, 5]", "[5, 0, 5]", "unverified", "antes differ"),
        ("'F7S'", "'FT'", "skipped", "hold'em"),
        ("'F7S'", "'FR'", "disputed", "Ada acts, but it is Noa's turn"),
        ("'F7S'", "'FO/8'", "skipped", "Omaha hi/lo"),
        ("bring_in = 10", "", "unreadable", "'bring_in' is missing"),
        ("bring_in = 10", "bring_in = = 10", "unreadable", "line 3"),
        ("bring_in = 10", "bring_in = nan", "unreadable", "plain numbers"),
        ("bring_in = 10", "bring_in = 1e999999999", "unreadable", "plain numbers"),
        ("bring_in = 10", "bring_in = " + "9" * 5000, "unreadable", "too long"),
        ("bring_in = 10", "x = " + "[" * 5000, "unreadable", "nested"),
        ("bring_in = 10", "a." * 50_000 + "a = 1", "unreadable", "nested"),
        ("bring_in = 10", '",".' * 50_000 + "a = 1", "unreadable", "nested"),
        ("bring_in = 10", "[1" + " " * 200_000 + "x", "unreadable", "not valid TOML"),
        ("bring_in = 10", '["' + '\\"' * 100_000, "unreadable", "not valid TOML"),
        ("[5, 5, 5]", "[5, 5]", "unreadable", "2 entries for 3 players"),
        ("p2 8h", "p2 8x", "unreadable", "Action 10, 'd dh p2 8x'"),
        ("'p3 f'", "'p4 f'", "unreadable", "p1 to p3"),
        ("'p3 f'", "'p3 sd'", "unreadable", "no such action"),
        ("'p3 f'", "3", "unreadable", "not text"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_reported_with_its_cause(old, new, status, cause):
    result = edited(old, new)
    assert result.status == status
    assert cause in result.reason


@pytest.mark.parametrize(
    ("stacks", "net"),
    [
        ("502, 503", (2, 3, -5)),
        ("503, 502", (3, 2, -5)),
        ("502.5, 502.5", (2.5, 2.5, -5)),
        ("504, 501", None),
    ],
)
def test_the_odd_chip_may_go_to_either_winner(stacks, net):
    result = verdict(TIED + f"finishing_stacks = [{stacks}, 495]")
    assert result.status == ("verified" if net else "disputed")
    assert net is None or result.net == net


def test_either_equal_board_may_open_unless_the_file_says():
    by_suit = """
        variant = 'F7S'
        antes = [5, 5]
        bring_in = 10
        small_bet = 20
        big_bet = 40
        starting_stacks = [500, 500]
        actions = ['d dh p1 ????9c', 'd dh p2 ????9s', 'p1 pb', 'p2 cc',
                   'd dh p1 8c', 'd dh p2 8s', 'p2 cbr 20', 'p1 f']
    """
    assert verdict(by_suit).net == (-15, 15)
    assert verdict(by_suit + "_board_tie = 'position'").status == "disputed"


def test_a_short_ante_that_wins_needs_ante_trimming():
    text = """
        variant = 'N7S'
        antes = [5, 5]
        bring_in = 10
        starting_stacks = [2, 500]
        actions = ['d dh p1 ????2c', 'd dh p2 ????3c', 'p1 sm AcAd2c', 'p2 sm KcKd3c',
                   'd dh p1 9h', 'd dh p2 8h', 'd dh p1 9s', 'd dh p2 8s',
                   'd dh p1 4d', 'd dh p2 5d', 'd dh p1 7h', 'd dh p2 7s']
    """
    assert verdict(text).status == "unverified"
    assert verdict(text + "ante_trimming_status = true").net == (2, -2)


@pytest.mark.parametrize("joint", ["", "\n", "\n\ufeff"])
def test_files_joined_end_to_end_are_all_read(joint):
    assert [r.net for r in replays(joint.join([HAND.strip()] * 3))] == [NET] * 3


def test_a_bad_hand_costs_only_itself():
    text = f"Friday\n[1]\n{HAND}\n[2]\n{HAND[:150]}\n\n['3'\n{HAND}hand = 77\n[1]\n{HAND}"
    results = replays(text)
    assert [(r.record.hand, r.record.line, r.status) for r in results] == [
        (1, 2, "verified"),
        (2, 21, "unreadable"),
        (77, 31, "verified"),
        (1, 50, "verified"),
    ]


@pytest.mark.parametrize(("mark", "faults"), [("", ["unreadable"]), ("# ", [])])
def test_a_first_hand_that_lost_its_beginning_is_reported(mark, faults):
    end = "".join(mark + line for line in HAND[HAND.index("'d dh p1 9h'") :].splitlines(True))
    assert [each.status for each in replays(f"{end}[2]\n{HAND}")] == [*faults, "verified"]


@pytest.mark.parametrize("header", ["[{}]", "[hand-{}]", '["a, {}"]', "[hands.{}]", "[[hands]]"])
def test_hands_may_have_any_header_and_a_string_left_open_swallows_none(header):
    hands = [HAND + '_story = """\ncut', HAND, HAND + '_story = """\nwhole\n"""']
    text = "\n".join(f"{header.format(number)}\n{hand}" for number, hand in enumerate(hands))
    found = [(each.record.line, each.status) for each in replays(text)]
    assert found == [(1, "unreadable"), (21, "verified"), (40, "verified")]


@fewer_examples
@given(any_rules(), ANY_STACKS, SEEDS, st.sampled_from([Unit(), Unit("€", 2), Unit("", 2)]))
def test_a_saved_hand_replays_to_the_same_result(rules, stacks, seed, unit):
    hand = random_hand(rules, stacks, Random(seed))[1][-1]
    record = record_hand([hand.view(0)], NAMES[: len(stacks)], unit, 1)
    for saved in (record, replace(record, finishing_stacks=None)):
        result = verdict(phh_text(saved))
        assert (result.status, result.record.unit) == ("verified", unit)
        assert result.net == tuple(map(unit.value, hand.result.net))
        assert result.hands[-1].view(0) == as_recorded(hand.view(0))


def as_recorded(view):
    """In a record, a player who mucks at the showdown has given up as though he had folded."""
    mucked = set(at_showdown(view)) - set(view.result.shown)
    seats = [replace(s, folded=True) if n in mucked else s for n, s in enumerate(view.seats)]
    return replace(view, seats=tuple(seats))


@pytest.mark.parametrize(
    ("variant", "fixed_limit", "no_limit"),
    [("high", "F7S", "N7S"), ("hilo", "F7S/8", "N7S/8"), ("razz", "FR", "NR")],
)
def test_each_game_has_its_code(variant, fixed_limit, no_limit):
    for rules, code in [(LIMIT, fixed_limit), (NO_LIMIT, no_limit)]:
        hand = random_hand(replace(rules, variant=variant), [500] * 2, Random(1))[1][-1]
        text = phh_text(record_hand([hand.view(0)], NAMES[:2], Unit(), 1))
        assert text.startswith(f'variant = "{code}"\n')
        assert verdict(text).record.variant == variant


@fewer_examples
@given(st.lists(st.tuples(st.integers(0, len(HAND)), st.integers(0, 9), st.text(max_size=3))))
def test_garbled_text_never_gives_a_traceback(damage):
    text = HAND
    for place, length, junk in damage:
        text = text[:place] + junk + text[place + length :]
    assert all(r.status == "verified" or r.reason for r in replays(text))


def test_writing_keeps_details_and_awkward_names(tmp_path):
    names = ("a'b\"c", "[2]\n[3]", "דנה")
    record = replace(verdict(HAND + "event = 'Friday'").record, players=names)
    assert history.write([record, record], tmp_path / "out.phhs") == 2
    again = list(history.read(tmp_path))
    assert [(r.players, r.details) for r in again] == [(names, {"event": "Friday"})] * 2


@pytest.mark.parametrize(
    "field",
    [
        "_m = [\n[1],\n[2]\n]",
        "_m = [\n" + "[1]\n,\n" * 2000 + "]",
        '_story = """\n[intro]\n[2]\nvariant = "x"\n"""',
        "_source = '''\nPokerStars Hand #1:  7 Card Stud Limit (1/2)\nSeat 1: A (5)\n'''",
        "# see [1]variant = x",
        "_rake = '5%'",
        "_cap = 3000000.0",
        "_Chip = 'red'\n_chip = [1]\n_revealed = 7\n_open_pair = 'yes'\n_contradiction = 1",
        "_nested = {a = [{b = 1}], c = {d = 2.5}}",
        "[{table}_source]\nvariant = 'stud'\n[[{table}_log]]\nat = 1\n[[{table}_log]]\nat = 2",
    ],
    ids=lambda field: field[:20],
)
@pytest.mark.parametrize("count", [0, 3], ids=["phh", "phhs"])
def test_valid_toml_is_read_as_the_library_reads_it_and_is_kept(tmp_path, field, count):
    tables = [f"[{n}]\n{HAND}{field}\n".replace("{table}", f"{n}.") for n in range(1, count + 1)]
    text = "".join(tables) or HAND + field.replace("{table}", "")
    results = replays(text)
    assert [(each.status, each.net) for each in results] == [("verified", NET)] * (count or 1)
    history.write([each.record for each in results], tmp_path / "out.phhs")
    written = tomllib.loads((tmp_path / "out.phhs").read_text("utf-8"))["1"]
    theirs = tomllib.loads(text).get("1") or tomllib.loads(text)
    assert all(written[name] == value for name, value in theirs.items() if name.startswith("_"))


def test_comments_on_actions_are_kept():
    text = HAND.replace("'', ", "'# He thinks for a while.', ").replace("sm -'", "sm -#at last'")
    actions = tomllib.loads(phh_text(verdict(text).record))["actions"]
    commented = [action for action in actions if "#" in action]
    assert commented == ["p2 cbr 20 # completes", "# He thinks for a while.", "p1 sm - #at last"]


@pytest.mark.parametrize("paid", ["finishing_stacks = [541, 455, 495]", "winnings = [86, 0, 0]"])
def test_a_rake_that_is_not_stated_is_worked_out(sevenstud, tmp_path, paid):
    result = verdict(UNPAID + paid)
    assert (result.status, result.net, result.record.rake) == ("verified", (41, -45, -5), 9)
    (tmp_path / "hand.phh").write_text(UNPAID + paid, "utf-8")
    assert "The house rakes 9" in sevenstud("replay", "hand.phh").stdout


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    history.write([verdict(HAND).record], tmp_path / "one.phh")
    old = (tmp_path / "one.phh").read_bytes()
    with pytest.raises(StudError, match="holds one hand"):
        history.write([verdict(HAND).record] * 2, tmp_path / "one.phh")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [old]


def test_an_empty_file_gets_our_message_alone(sevenstud, tmp_path):
    (tmp_path / "empty.txt").touch()
    done = sevenstud("replay", "empty.txt", status=1)
    assert ("No hands were found" in done.stdout, done.stderr) == (True, "")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.phh").open("wb") as file:
        file.truncate(50_000_001)
    assert "at most 50 MB" in next(history.read(tmp_path)).reason


@pytest.mark.parametrize(("files", "count"), [("phh/*", 9), ("*/F7S-8-*", 4), ("*/FR-*", 5)])
def test_the_real_final_table_pays_out_to_the_chip(real_hands, files, count):
    paths = list(real_hands.glob(files))
    assert len(paths) == count
    for path in paths:
        text = path.read_text("utf-8")
        paid, unpaid = verdict(text), verdict(re.sub(r"finishing_stacks.*", "", text))
        stacks = zip(paid.record.starting_stacks, paid.record.finishing_stacks, strict=True)
        assert paid.status == unpaid.status == "verified"
        assert unpaid.record.finishing_stacks is None
        assert paid.net == unpaid.net == tuple(Decimal(end - start) for start, end in stacks)


def test_a_lists_last_item_is_not_taken_for_a_header():
    assert verdict(HAND + "_notes = [\n[1] # one\n# and no more\n]\n").status == "verified"
