"""PokerStars and Full Tilt text."""

import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.histories import BOTH, HANDS, LOW_HANDS, LOWS, RAKED, STARS, TILT, replays
from support.random_play import fewer_examples

from sevenstud import history
from sevenstud.cards import DECK
from sevenstud.history.phh.writer import phh_text

# Worked out by hand from the text.
NETS = {
    101: {"Ann": "-3", "Ann Lee": "-16.5", "J. [Zoë] (x)": "19.5", "Bo": "-1.5"},
    102: {"Ann": "400", "Bo": "-200", "Cy": "-200"},
    103: "skipped",
    104: {"Ann": "-2.5", "Ann Lee": "-0.5", "Bo": "2.75"},
    201: {"Ann": "0.03", "Bo": "-0.35", "Cy": "0.02", "Di": "-0.2"},
    202: {"Ann": "-950", "Bo": "950"},
}
LOW_NETS = {
    301: {"Ann": "-3.24", "Bo": "0.58", "Cy": "1.96", "Di": "-0.25"},
    302: {"Ann": "-4.25", "Bo": "5.05", "Cy": "-1.25"},
    401: {"Ann": "-2.25", "Bo": "-2.25", "Cy": "4.2"},
    402: {"Ann": "950", "Bo": "-950"},
}


def outcomes(results):
    def outcome(result):
        if result.status != "verified":
            return result.status
        nets = zip(result.record.players, result.net, strict=True)
        return {name: f"{net.normalize():f}" for name, net in nets}

    return {result.record.hand: outcome(result) for result in results}


def reason_after_edit(text, old, new, nets, hand, status):
    """Check that an edit gives one hand this status and spoils no other, and return its reason."""
    assert old in text
    results = replays(text.replace(old, new))
    assert outcomes(results) == nets | {hand: status}
    return next(result.reason for result in results if result.record.hand == hand)


def test_the_hands_pay_out_as_the_sites_say():
    results = replays(BOTH)
    assert outcomes(results) == NETS
    assert "Hold'em" in results[2].reason
    assert [r.record.bring_in for r in results if r.net] == [1, 300, 1, Decimal("0.25"), 400]


def test_a_file_may_mix_the_three_games():
    results = replays(TILT + LOWS + STARS)
    assert outcomes(results) == NETS | LOW_NETS
    games = [result.record.variant for result in results[:7]]
    assert games == ["high", "high", "hilo", "razz", "hilo", "razz", "high"]


@pytest.mark.parametrize(
    ("old", "new", "hand", "status", "cause"),
    [
        ("Stud Hi/Lo Limit", "Stud Limit", 301, "disputed", "payout differs"),
        ("Limit Stud H/L", "Limit Stud Hi", 401, "disputed", "payout differs"),
        ("(Razz Limit", "(7 Card Stud Limit", 302, "disputed", "Ann's turn"),
        ("As 2s 3c", "As 6s 3c", 301, "disputed", "payout differs"),
        ("3h Jd 3s]", "3h Jd 4s]", 402, "disputed", "Bo takes 1,900"),
        ("Bo wins the high side pot", "Bo wins the high main pot", 401, "disputed", "it held"),
        ("(Razz Limit", "(2-7 Razz Limit", 302, "skipped", "is 2-7 Razz,"),
        ("(Razz Limit", "(Razz 2-7 Limit", 302, "skipped", "is Razz 2-7,"),
        ("(Razz Limit", "(5 Card Razz Limit", 302, "skipped", "is 5 Card Razz,"),
        ("(Razz Limit", "(Razzdugi Limit", 302, "skipped", "is Razzdugi,"),
        ("7 Card Stud Hi/Lo", "5 Card Stud Hi/Lo", 301, "skipped", "is 5 Card Stud Hi/Lo,"),
        ("7 Card Stud Hi/Lo", "Super Stud Hi/Lo", 301, "skipped", "is Super Stud Hi/Lo,"),
        ("7 Card Stud Hi/Lo", "Mexican Stud", 301, "unreadable", "header"),
        ("Limit Stud H/L", "Limit Omaha H/L", 401, "skipped", "is Omaha H/L,"),
        ("Limit Razz", "Limit 2-7 Razz", 402, "skipped", "is 2-7 Razz,"),
        ("Limit Razz", "Limit Hold'em", 402, "skipped", "is Hold'em,"),
        ("Limit Razz", "Limit Five Card Razz", 402, "skipped", "is Five Card Razz,"),
    ],
)
def test_each_hand_is_judged_as_the_game_that_its_header_names(old, new, hand, status, cause):
    assert cause in reason_after_edit(LOWS, old, new, LOW_NETS, hand, status)


def test_razz_and_hi_lo_are_converted(sevenstud, tmp_path):
    sevenstud("convert", LOW_HANDS, "-o", "out.phhs")
    text = (tmp_path / "out.phhs").read_text("utf-8")
    assert re.findall('variant = "(.*)"', text) == ["F7S/8", "FR"] * 2
    assert outcomes(replays(text)) == LOW_NETS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_encoding_is_read_whatever_the_file_is_called(tmp_path, encoding, line_end):
    (tmp_path / "razz.phh").write_text(BOTH, encoding, newline=line_end)
    assert outcomes(map(history.replay, history.read(tmp_path))) == NETS


@pytest.mark.parametrize(
    "text",
    [
        "My hands\n*********** # 1 **************\n" + BOTH,
        BOTH.replace("\n", " \n\n"),
        re.sub(r"\n+", "\n", BOTH),
        STARS.strip() + TILT,
        BOTH.replace(" ", "\xa0"),
        BOTH.replace(" - ", "\xa0\u2013\xa0"),
        STARS + "\ufeff" + TILT,
        re.sub(r"(?m)^(PokerStars|Full Tilt).*", lambda header: header[0].upper(), BOTH),
        re.sub(r"€([\d.,]*\d)", r"\1 €", BOTH),
        BOTH.replace("Bo has timed out", 'Bo said, "PokerStars Hand #5:  7 Card Stud Limit (1/2)"'),
        BOTH.replace("Bo has timed out", 'Bo said, "*** SUMMARY ***"\nAnn: calls said, "€2"'),
        BOTH.replace(
            "Di: folds", "Di: Ann wins the pot (£9)\nAnn bets (Observer): £1\nAnn: *** 4TH"
        ),
    ],
    ids=range(12),
)
def test_titles_blank_lines_joins_and_chat_change_nothing(text):
    assert outcomes(replays(text)) == NETS


@pytest.mark.parametrize(
    ("old", "new", "number", "symbol"),
    [
        ("PokerStars Hand #260000000001", "Full Tilt Hand #7", 7, "$"),
        ("PokerStars Hand #260000000001", "Phenom Poker Hand #0a1b", "0a1b", "$"),
        ("260000000001", "9" * 20, "9" * 20, "$"),
        (r"\$(.*?) USD", r"$\1 CAD", 260000000001, "CAD "),
        (r"\$| USD", lambda found: {"$": "Rs. ", " USD": " INR"}[found[0]], 260000000001, "₹"),
        (r"\$| USD", lambda found: {"$": "¥", " USD": " CNY"}[found[0]], 260000000001, "CNY "),
        ("brings in for", "brings in low for", 260000000001, "$"),
        ("Bob: checks", "Bob: checks (disconnect)", 260000000001, "$"),
        ("Bob", " Bob", 260000000001, "$"),
        ("Cat: folds", 'Cat: folds\nCat said, "Hand cancelled"', 260000000001, "$"),
    ],
    ids=range(10),
)
def test_other_wordings_of_one_hand(old, new, number, symbol):
    assert re.search(old, RAKED)
    (result,) = replays(re.sub(old, new, RAKED))
    for each in (result, *replays(phh_text(result.record))):
        assert outcomes([each]) == {number: {"Ann": "6.4", "Bob": "-6.1", "Cat": "-0.6"}}
        assert each.record.unit.symbol == symbol


def test_full_tilts_thousands_and_returned_antes():
    text = """Full Tilt Poker Game #1: X (7), Table 1 - 50K/100K Ante 10K - Limit Razz - 9:00:00 ET
        Seat 1: A (4,000)
        Seat 2: Cy (1.5K)
        Seat 3: B (900K)
        A antes 4,000, and is all in
        Cy antes 150
        Ante of 150 returned to Cy
        B antes 10K
        Ante of 6,000 returned to B
        *** 3RD STREET ***
        Dealt to A [9c]
        Dealt to B [2c]
        A mucks
        B wins the pot (8,000)
        *** SUMMARY ***
        Total pot 8,000 | Rake 0
    """
    assert outcomes(replays(text)) == {1: {"A": "-4000", "B": "4000"}}


@pytest.mark.parametrize(
    ("text", "words"), [(RAKED, "Hand cancelled"), (TILT, "Hand #201 has been canceled")]
)
def test_a_hand_may_be_cancelled_at_any_point(text, words):
    lines = text[: text.index("*** SUMMARY")].splitlines()
    for end in range(1, len(lines)):
        for rest in ([], ["*** SUMMARY ***", "Seat 1: Ann collected ($0)"]):
            (result,) = replays("\n".join([*lines[:end], words, *rest]))
            assert (result.status, result.reason) == ("skipped", "The site cancelled this hand.")


def test_eight_players_share_a_common_card():
    names = [f"P{seat}" for seat in range(8)]
    cards = {name: DECK[seat:48:8] for seat, name in enumerate(names)}
    lines = ["PokerStars Hand #1:  7 Card Stud Limit (20/40) - 2026/01/01"]
    lines += [f"Seat {n}: {name} (5 in chips)" for n, name in enumerate(names, 1)]
    lines += [f"{name}: posts the ante 5 and is all-in" for name in names]
    for place, street in enumerate(["3rd", "4th", "5th", "6th"], 2):
        lines += [f"*** {street} STREET ***", *(f"Dealt to {n} [{cards[n][place]}]" for n in names)]
    lines += ["*** RIVER *** [As]", "*** SHOW DOWN ***"]
    lines += [f"{name}: shows [{' '.join(map(str, cards[name]))}]" for name in names]
    lines += ["P7 collected 40 from pot", "*** SUMMARY ***", "Total pot 40 | Rake 0", "Board [As]"]
    assert replays("\n".join(lines))[0].net == (-5,) * 7 + (35,)


def test_a_bring_in_that_nobody_can_call_is_passed_over():
    text = """PokerStars Hand #1:  7 Card Stud Limit (20/40) - 2026/01/01
        Seat 1: A (3 in chips)
        Seat 2: B (90 in chips)
        A: posts the ante 3 and is all-in
        B: posts the ante 5
        *** 3rd STREET ***
        Dealt to A [9c]
        Dealt to B [2c]
        B: brings in for 10
        Uncalled bet (12) returned to B
        A: mucks hand
        B collected 6 from pot
        *** SUMMARY ***
        Total pot 6 | Rake 0
    """
    assert outcomes(replays(text)) == {1: {"A": "-3", "B": "3"}}


def each_amount_changed(hand):
    """Yield the hand with a digit changed in each amount that is not a stack or in the header."""
    verbs = "posts|antes|calls|bets|raises|compl|collec|won|wins|ties"
    for line in re.finditer(
        rf"(?m)^.*( ({verbs})|Total pot|Uncalled).*",
        hand,
    ):
        if "***" not in line[0] and "said" not in line[0] and "Seat 2: Ann calls" not in line[0]:
            amounts = re.sub(r"\d,\d,\d,\d,[\dA]$", "", line[0])  # That is the name of a low.
            for amount in re.finditer(r"(?<=[$€£( ])\d(?=[\d,.]*(?: |\)|,|$))", amounts):
                at = line.start() + amount.start()
                if not hand[:at].endswith(("Seat ", "#")):
                    yield hand[:at] + str(int(hand[at]) % 8 + 1) + hand[at + 1 :]


def test_changing_any_amount_makes_a_hand_disputed():
    statuses = Counter(
        replays(changed)[0].status
        for hand in re.split(r"\n\n+", f"{BOTH}\n{LOWS}".replace("\nFull", "\n\nFull"))
        for changed in each_amount_changed(hand)
    )
    assert statuses.keys() == {"disputed"}
    assert statuses["disputed"] > 60


@pytest.mark.parametrize(
    ("old", "new", "hand", "status", "cause"),
    [
        ("Ann collected €13.50", "Ann Lee collected €13.50", 101, "disputed", "what Ann won"),
        ("Bo wins the pot", "Ann wins the pot", 202, "disputed", "what Ann won"),
        ("Ann Lee: calls €2\nLate", "Ann Lee: checks\nLate", 101, "disputed", "checks after"),
        ("Ann Lee: calls €2\nLate", "Ann Lee: calls €1\nLate", 101, "disputed", "not the amount"),
        ("Ann Lee: calls €2\nLate", "Ann Lee: calls €3\nLate", 101, "disputed", "not the amount"),
        ("€29. Side pot €13.50", "€30. Side pot €12.50", 101, "disputed", "than it held"),
        ("Bo collected (1,900), mucked", "Bo folded on 3rd St.", 202, "disputed", "what Bo won"),
        ("Kh 3d Kd", "Jd 3d Kd", 101, "disputed", "Ann takes"),
        ("Ann Lee: checks", "", 101, "disputed", "dealt cards when none is due"),
        ("[Qs Qh 7d] [3s]", "[Qs Qh 7d] [of]", 101, "unreadable", "line 28"),
        ("Ann Lee: calls €2\nLate", "Ann Lee: calls €x\nLate", 101, "unreadable", "line 20"),
        ("Ann: calls €4", "Ann: calls $4", 101, "unreadable", "currency"),
        ("Stud Limit (€2/€4 EUR)", "Stud Limit (€2", 101, "unreadable", "header"),
        ("7 Card Stud Limit (€2", "7 Card Stud Hi/Lo Limit (€2", 101, "disputed", "cannot raise"),
        ("150 - Limit Stud Hi", "150 - Limit 5 Card Stud", 202, "skipped", "5 Card Stud"),
    ],
)
def test_a_fault_costs_only_its_own_hand(old, new, hand, status, cause):
    assert cause in reason_after_edit(BOTH, old, new, NETS, hand, status)


def test_a_hand_cut_off_anywhere_is_never_verified_and_spoils_no_other():
    for end in range(STARS.index("Table"), STARS.index("Seat 1: Ann showed"), 13):
        found = outcomes(replays(STARS[:end] + TILT))
        assert found.pop(101) in ("unverified", "unreadable")
        assert found == {hand: NETS[hand] for hand in (201, 202)}


@pytest.mark.parametrize("hand", [101, 102, 202])
def test_a_hand_that_lost_its_header_is_still_reported(hand):
    found = outcomes(replays(BOTH.replace(f" #{hand}:", " %")))
    assert found == {n: net for n, net in NETS.items() if n != hand} | {None: "unreadable"}


def test_phh_inside_a_sites_text_is_not_dropped_silently():
    assert "has PHH" in replays(TILT + phh_text(replays(STARS)[0].record))[-1].reason


def test_another_sites_file_names_the_formats():
    (result,) = replays("***** 888poker Hand History for Game 1 *****\nSeat 1: A ( $5 )")
    assert result.status == "unreadable"
    assert all(name in result.reason for name in ("PHH", "PokerStars", "Full Tilt"))


LINES = BOTH.splitlines()
PLACES = st.integers(0, len(LINES) - 1)
HARM = st.tuples(
    st.sampled_from(["cut", "swap", "copy", "garble"]), PLACES, PLACES, st.text(max_size=4)
)


@fewer_examples
@given(st.lists(HARM, max_size=8))
def test_cut_shuffled_and_garbled_lines_always_get_a_verdict(harms):
    lines = list(LINES)
    for kind, one, other, junk in harms:
        line, at = lines[one], other % 40
        new = {"cut": line[:at], "garble": line[:at] + junk + line[at + 1 :]}.get(
            kind, lines[other]
        )
        lines[one], lines[other] = new, line if kind == "swap" else lines[other]
    for result in replays("\n".join(lines)):
        assert (result.status == "verified") == (result.reason is None)
        if isinstance(result.record, history.Record):
            (again,) = replays(phh_text(result.record))
            assert (again.status == "verified") == (result.status == "verified")
            assert again.status != "verified" or again.net == result.net


def test_convert_keeps_the_nets_and_the_rake(sevenstud, tmp_path):
    done = sevenstud("convert", HANDS, "-o", "out.phhs")
    assert "hand 103: skipped" in done.stderr
    assert "5 verified, 1 skipped. Wrote 5 hands" in done.stderr
    again = list(map(history.replay, history.read(tmp_path / "out.phhs")))
    assert outcomes(again) == {hand: net for hand, net in NETS.items() if hand != 103}
    assert again[2].record.rake == Decimal("1.5")
    assert None not in again[2].hands[-1].view(1).seats[1].cards, "the mucked cards were lost"


def test_convert_never_overwrites_its_input_or_writes_nothing_over_a_file(sevenstud, tmp_path):
    (tmp_path / "in.txt").write_text(TILT, "utf-8")
    sevenstud("convert", "in.txt", "-o", "old.phhs")
    old = (tmp_path / "old.phhs").read_text("utf-8")
    assert "inputs" in sevenstud("convert", ".", "-o", tmp_path / "in.txt", status=1).stderr
    assert "Nothing" in sevenstud("convert", "missing.txt", "-o", "old.phhs", status=1).stderr
    sevenstud("convert", "in.txt", "-o", "two.phh", status=1)
    assert {f.name: f.read_text("utf-8") for f in tmp_path.iterdir()} == {
        "in.txt": TILT,
        "old.phhs": old,
    }


def test_the_real_site_hands(real_hands):
    def results(*folders):
        return [history.replay(r) for folder in folders for r in history.read(real_hands / folder)]

    found = results("pokerstars", "fulltilt")
    assert Counter(result.status for result in found) == {"verified": 28, "unreadable": 1}
    (damaged,) = [result for result in found if result.reason]
    assert (damaged.record.hand, damaged.record.line) == (91733835979, 46)
    for path in (
        real_hands / "fulltilt" / "cash-one-hand.txt",
        real_hands / "pokerstars" / "cash-side-pot.txt",
    ):
        changed = each_amount_changed(path.read_text("utf-8-sig"))
        assert {replays(text)[0].status for text in changed} == {"disputed"}


def test_the_real_razz_and_hi_lo_hands(real_hands):
    records = [*history.read(real_hands / "razz-hilo"), *history.read(real_hands / "other-games")]
    others = [record for record in records if isinstance(record, history.Unread)]
    assert [record.status for record in others] == ["skipped"] * 3
    assert all(re.search("hold'em|5 card stud", record.reason.lower()) for record in others)
    ours = [record for record in records if record not in others]
    assert Counter(record.variant for record in ours) == {"razz": 16, "hilo": 13}
    for record in ours:
        stacks = zip(record.starting_stacks, record.finishing_stacks, strict=True)
        net = tuple(end - start for start, end in stacks)
        # Without the file's payout, the engine must come to the same one by itself.
        for copy in (record, replace(record, finishing_stacks=None)):
            for result in (history.replay(copy), *replays(phh_text(copy))):
                assert (result.status, result.net) == ("verified", net)
