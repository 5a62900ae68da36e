"""Wording and sums that a site uses only now and then."""

import json
import re
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from random import Random
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.histories import RAKED, TILT, replays
from support.notation import LIMIT
from support.random_play import SEEDS, fewer_examples, random_hand
from support.site_writers import NOON, WRITERS, Told, played, written

from sevenstud import history
from sevenstud.history.phh.writer import phh_text
from sevenstud.history.times import played_at

ALL_IN = RAKED.replace("Bob ($40", "Bob ($6.10").replace(
    "Bob: calls $2\n*** SHOW", "Bob: calls $2 and is all-in\n*** SHOW"
)
LOSER_CASHES_OUT = ALL_IN.replace(
    "*** SUMMARY", "Bob cashed out the hand for $2.40 | Cash Out Fee $0.02\n*** SUMMARY"
).replace("with a pair of Queens", "with a pair of Queens (cashed out).")
WINNER_CASHES_OUT = ALL_IN.replace(
    "Ann collected $12.50 from pot", "Ann cashed out the hand for $9.90 | Cash Out Fee $0.10"
).replace("with a pair of Aces", "with a pair of Aces (pot not awarded as player cashed out)")
BET_AND_FOLD = played(None, 20, None, 20, "fold")


def nets(text):
    """They must be the same once the hand has been converted."""
    (result,) = replays(text)
    (again,) = replays(phh_text(result.record))
    assert (result.reason, again.reason, again.net) == (None, None, result.net)
    assert again.record.unit == result.record.unit
    return [float(net) for net in result.net]


def edited(text, old, new):
    assert old in text
    return text.replace(old, new)


def test_a_player_who_cashes_out_gets_that_amount_whoever_wins():
    assert nets(LOSER_CASHES_OUT) == [6.4, -3.7, -0.6]
    assert nets(WINNER_CASHES_OUT) == [3.8, -6.1, -0.6]


def test_a_cash_out_with_no_amount_is_not_verified():
    (result,) = replays(re.sub("Bob cashed out.*\n", "", LOSER_CASHES_OUT))
    assert (result.status, "cashed out" in result.reason) == ("disputed", True)


def test_a_cash_out_in_the_chat_is_only_chat():
    chat = 'Cat said, "Bob cashed out the hand for $9"\n*** SUMMARY'
    assert nets(edited(RAKED, "*** SUMMARY", chat)) == nets(RAKED)


def test_replay_tells_who_won_the_pot_and_who_cashed_out(sevenstud, tmp_path):
    (tmp_path / "hand.txt").write_text(WINNER_CASHES_OUT, "utf-8")
    said = sevenstud("replay", "hand.txt").stdout
    assert all(part in said for part in ("$12.50", "Ann cashed out for $9.90", "Ann +$3.80"))


@fewer_examples
@given(st.lists(st.integers(1, 2000), min_size=2, max_size=5), SEEDS, st.booleans())
def test_an_uncalled_bet_at_ipoker_is_never_taken_for_rake(stacks, seed, is_left_out):
    hand = random_hand(replace(LIMIT, open_pair=True), stacks, Random(seed))[1][-1]
    told = Told(hand, when=NOON.replace(year=2023 if is_left_out else 2012))
    lines = WRITERS["ipoker"](told)
    for back in told.returned if is_left_out else ():
        row = next(n for n, line in enumerate(lines) if f' name="{told.names[back.seat]}"' in line)
        lines[row] = re.sub('win="[^"]*"', f'win="{told.money(told.won[back.seat])}"', lines[row])
    (result,) = replays("\n".join(lines))
    assert (result.reason, result.record.rake) == (None, 0)
    assert tuple(100 * net for net in result.net) == hand.result.net


@pytest.mark.parametrize(("version", "net", "rake"), [("19.2", 0.35, 0.05), ("21.4", 0.4, 0)])
def test_where_it_could_be_either_the_clients_version_decides(version, net, rake):
    hand = played(None, 20, None, None, 20, stacks=(500, 40))
    text = edited(written("ipoker", hand), 'win="$0.85"', 'win="$0.80"')
    text = edited(text, "<nickname>", f"<client_version>{version}</client_version><nickname>")
    assert (max(nets(text)), float(replays(text)[0].record.rake)) == (net, rake)


def test_an_ipoker_tournament_may_count_a_raisers_ante_twice():
    text = written("ipoker", BET_AND_FOLD, is_tournament=True)
    assert nets(edited(text, 'bet="45"', 'bet="50"')) == nets(text)
    assert replays(edited(text, 'bet="45"', 'bet="51"'))[0].status == "disputed"


def test_an_ipoker_session_may_be_inside_a_root():
    text = written("ipoker", BET_AND_FOLD)
    assert nets(edited(text, "<session", "<root><session") + "</root>") == nets(text)


@pytest.mark.parametrize(("word", "code"), [("kr", "NOK"), (" kr", "SEK"), (" RSD", "RSD")])
def test_ipokers_amounts_may_be_in_crowns_or_dinars(word, code):
    dollars = written("ipoker", BET_AND_FOLD)
    text = re.sub(r"\$([\d.]+)", rf"\1{word}", dollars)
    text = edited(text, "<nickname>", f"<currency>{code}</currency><nickname>")
    assert nets(text) == nets(dollars)
    assert replays(text)[0].record.unit.symbol.strip() == code


@pytest.mark.parametrize(
    ("site", "old", "new"),
    [
        ("pokerstars", "Stud Limit", "Stud Fixed Limit"),
        ("pokerstars", "PokerStars Hand", "Full Tilt Rush Hand"),
        ("kingsclub", "*** SUMMARY ***", "*** SUMMARY * **"),
        ("bovada", "Fixed Limit- Level", "Turbo- Level"),
    ],
)
def test_other_wording_gives_the_same_result(site, old, new):
    text = written(site, BET_AND_FOLD, is_tournament=True)
    assert nets(edited(text, old, new)) == nets(text)


def test_a_third_draw_is_no_third_street():
    draws = [f"*** {each} DRAW ***\nAnn stands pat" for each in ("FIRST", "SECOND", "THIRD")]
    lines = [
        "Full Tilt Poker Game #7: Table Elm - $2/$4 - Limit 2-7 Triple Draw - 9:00 ET - 2011/01/05",
        "Seat 1: Ann ($90)\nSeat 2: Bo ($90)\n*** HOLE CARDS ***",
        *draws,
        "*** SUMMARY ***\nTotal pot $4 | Rake $0\n\n",
    ]
    draw, *rest = replays("\n".join(lines) + TILT)
    assert draw.status == "skipped"
    assert [each.net for each in rest] == [each.net for each in replays(TILT)]


@pytest.mark.parametrize(
    "summary",
    [
        "PokerStars Tournament #55, 7 Card Stud Limit\nBuy-In: $5.00/$0.50 USD\n",
        "Full Tilt Poker Tournament Summary $5 + $0.50 Sit & Go (55) Razz Limit\n",
        "Winamax Poker - Tournament summary : Stud(55)\nPlayer : Ann\n",
    ],
)
def test_a_tournament_summary_beside_the_hands_is_no_fault(tmp_path, summary):
    files = {"hands.txt": RAKED, "summary.txt": summary}
    with ZipFile(tmp_path / "both.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
            (tmp_path / name).write_text(text, "utf-8")
    assert [history.replay(each).status for each in history.read(tmp_path)] == ["verified"] * 2


def test_the_files_that_come_with_their_results(real_hands):
    folder = real_hands / "made-up" / "faults"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        results = list(map(history.replay, history.read(folder / name)))
        (good,) = [each for each in results if each.status == "verified"]
        (net,) = expected["verified"]
        found = dict(zip(good.record.players, good.net, strict=True))
        assert found == {player: Decimal(amount) for player, amount in net.items()}, name
        assert not {"disputed", "unreadable"} & {each.status for each in results}, name
        if "time" in expected:
            stated = datetime.fromisoformat(expected["time"])
            assert played_at(good.record).moment.timestamp() == stated.timestamp(), name
