"""Every figure here was counted from the text of the hands in hands/, not by the code."""

import csv
import io
import json
import re
from decimal import Decimal

import pytest
from support.histories import BOTH, HAND, HANDS, LOW_HANDS, LOWS, TILT
from support.libraries import rows_of
from support.site_writers import played

from sevenstud import NoLimit, parse_cards
from sevenstud.history.phh.writer import phhs_entry
from sevenstud.history.recorder import record_hand
from sevenstud.money import Unit
from sevenstud.study.library.layout import COUNTED
from sevenstud.study.rates import SPLIT_RATES
from sevenstud.study.starting_hands import starting_hand


@pytest.fixture(scope="module")
def rows():
    return {(row["name"], row["currency"]): row for row in rows_of(BOTH + BOTH, joined=["Ann"])}


def test_currencies_and_tournament_chips_are_kept_apart(rows):
    ann = {
        money: (r["hands"], Decimal(r["net"])) for (name, money), r in rows.items() if name == "Ann"
    }
    assert ann == {
        "€": (2, Decimal("-5.5")),
        "£": (1, Decimal("0.03")),
        "tournament chips": (2, -550),
    }


def test_the_win_rate_weighs_each_hand_by_its_own_stakes(rows):
    # She won 400 at a big bet of 2,000, and lost 950 at 1,600.
    row, per_hand = rows["Ann", "tournament chips"], (20, -59.375)
    margin = 12.706 * (per_hand[0] - per_hand[1]) / 2
    assert row["big_bets_per_100"] == pytest.approx(-19.6875)
    assert row["ci95"] == pytest.approx((-19.6875 - margin, -19.6875 + margin))
    assert rows["Ann", "£"]["ci95"] is None


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        (
            ("Ann", "€"),
            "voluntary 2/2, completions 1/1, steals 1/1, aggression_third 1/3,"
            "aggression_fourth 0/2,"
            "aggression_fifth 1/1, aggression_sixth 0/1, aggression_seventh 1/1, folds_third 0/2,"
            "folds_fourth 1/2, folds_fifth 0/1, folds_sixth 0/1, folds_seventh 0/1, showdowns 1/2,"
            "showdowns_won 1/1",
        ),
        (
            ("Bo", "€"),
            "voluntary 1/2, completions 1/2, aggression_third 1/2, aggression_fourth 1/1,"
            "folds_third 1/2, folds_fourth 0/1, showdowns 0/2",
        ),
        (
            ("Ann", "tournament chips"),
            "voluntary 1/2, completions 1/2, aggression_third 1/2, folds_third 1/2, showdowns 0/2",
        ),
        (
            ("Cy", "tournament chips"),
            "voluntary 0/1, completions 0/1, steals 0/1, aggression_third 0/1, folds_third 1/1,"
            "showdowns 0/1",
        ),
        (
            ("Bo", "£"),
            "voluntary 0/1, folds_third 0/1, folds_fourth 0/1, folds_fifth 0/1, folds_sixth 0/1,"
            "folds_seventh 0/1, showdowns 1/1, showdowns_won 0/1",
        ),
    ],
)
def test_the_rates_and_their_sample_sizes(rows, who, expected):
    row = rows[who]
    found = {rate: f"{row[rate]['count']}/{row[rate]['of']}" for rate in COUNTED if row[rate]["of"]}
    assert found == dict(item.split() for item in expected.split(","))


def test_a_bring_in_is_defended_against_one_completion():
    text = TILT.replace(
        "Ann completes it to 800\nBo raises to 1,600",
        "Ann brings in for 200\nBo completes it to 800",
    )
    text = text.replace("of 800", "of 600").replace("1,900", "700")
    ann, bo = rows_of(text, tournament="true")
    assert (ann["defence"], ann["voluntary"]["count"]) == ({"count": 0, "of": 1, "rate": 0}, 0)
    assert bo["steals"] == {"count": 1, "of": 1, "rate": 1}


def test_starting_hands_count_only_cards_known_at_the_deal(rows):
    starts = rows["Ann", "€"]["starting_hands"]
    assert {kind: each["net"] for kind, each in starts.items()} == {
        "big_pair": "-3.00",
        "three_flush": "-2.50",
    }
    assert rows["Ann Lee", "€"]["starting_hands"] == {}
    kinds = [
        starting_hand(parse_cards(c), "high")
        for c in ("2c2d2h", "9c9dAh", "7c9d8h", "AcTdQh", "Ac9dQh")
    ]
    assert kinds == ["trips", "small_pair", "three_straight", "high_cards", "other"]


def test_a_converted_copy_counts_once_and_a_player_can_be_picked(sevenstud):
    sevenstud("convert", HANDS, "-o", "copy.phhs")
    done = sevenstud("stats", HANDS, "copy.phhs", "--json", "--player", "ann lee")
    (row,) = json.loads(done.stdout)["players"]
    assert (row["name"], row["hands"], row["net"]) == ("Ann Lee", 2, "-17.00")
    assert "10 verified, 1 skipped. 5 repeated" in done.stderr
    assert "50% of 2" in sevenstud("stats", HANDS, "--player", "Ann").stdout
    assert "Did you mean Ann Lee" in sevenstud("stats", HANDS, "--player=Ann Le", status=1).stderr


def test_names_stay_text_in_a_spreadsheet_and_a_terminal(sevenstud, tmp_path):
    text = TILT.replace("Ann", '=cmd|"x",1').replace("Bo", "[/b]\x1b[2J").replace("Cy", "007")
    (tmp_path / "a.txt").write_text(text, "utf-8")
    rows = list(csv.DictReader(io.StringIO(sevenstud("stats", "a.txt", "--csv").stdout)))
    assert {row["name"] for row in rows} == {'\'=cmd|"x",1', "[/b]?[2J", "'007", "Di"}
    assert all(None not in (*row, *row.values()) for row in rows)
    assert "[/b]?[2J" in sevenstud("stats", "a.txt").stdout


@pytest.mark.parametrize(
    ("variant", "groups"),
    [
        (
            "razz",
            "Ac2c5c three_to_five, 6cAd2h three_to_seven, 7c6d5h three_to_seven, "
            "8cAd2h three_to_eight, 9cAd2h three_to_nine, TcAd8h two_low, AcAd2h two_low, "
            "AcAdKh other, Ac9dTh other, 2c2d2h other",
        ),
        (
            "hilo",
            "2c2d2h trips, Ac2c3c suited_low, Ac2d3h connected_low, 6c8d7h connected_low, "
            "Ac8d3h ace_low, 2c8d3h three_low, AcAd2h aces, AcKdAh aces, 8c8dKh low_pair, "
            "2c2dAh low_pair, 9c9dAh high_pair, Ac2c9c suited_high, 7c8d9h other, AcKdQh other",
        ),
    ],
)
def test_each_game_has_its_own_starting_hands(variant, groups):
    expected = dict(item.split() for item in groups.split(","))
    assert {cards: starting_hand(parse_cards(cards), variant) for cards in expected} == expected


def test_the_games_are_kept_apart():
    rows = rows_of(LOWS, joined=["Ann"])
    ann = [row for row in rows if (row["name"], row["currency"]) == ("Ann", "$")]
    assert [(r["variant"], r["hands"], r["net"], list(r["starting_hands"])) for r in ann] == [
        ("hilo", 2, "-5.49", ["suited_low", "connected_low"]),
        ("razz", 1, "-4.25", ["three_to_five"]),
    ]


def test_the_same_cards_and_moves_in_another_game_are_another_hand():
    rows = rows_of(HAND + HAND.replace("'F7S'", "'F7S/8'"))
    assert [row["variant"] for row in rows if row["name"] == "Ada"] == ["high", "hilo"]


def test_scoops_and_halves_are_counted_in_hi_lo_alone():
    found = {
        (row["player"], row["variant"]): [row[rate]["count"] for rate in SPLIT_RATES]
        for row in rows_of(BOTH + LOWS, joined=["Ann"])
        if any(row[rate]["of"] for rate in SPLIT_RATES)
    }
    assert found == {
        ("Ann", "hilo"): [0, 0, 1],
        ("Bo (Full Tilt)", "hilo"): [0, 0, 0],
        ("Bo (PokerStars)", "hilo"): [0, 0, 1],
        ("Cy (Full Tilt)", "hilo"): [1, 0, 0],
        ("Cy (PokerStars)", "hilo"): [0, 1, 0],
    }


def test_one_game_can_be_picked(sevenstud):
    done = sevenstud("stats", HANDS, LOW_HANDS, "--json", "--variant", "Hi/Lo")
    assert {row["variant"] for row in json.loads(done.stdout)["players"]} == {"hilo"}
    assert "7 left out by --variant" in done.stderr
    told = sevenstud("stats", LOW_HANDS, "--player", "Cy").stdout
    hilo, razz = told.split("Cy (PokerStars). Razz, fixed limit")
    scoops = re.findall(r"Cy \((.*?)\). Stud hi-lo.*?scoops +(\d+% of \d)", hilo, re.S)
    assert scoops == [("Full Tilt", "100% of 1"), ("PokerStars", "0% of 1")]
    assert "scoops" not in razz
    absent = sevenstud("stats", LOW_HANDS, "--variant=razz", "--player=Di", status=1)
    assert "No hand of Razz has" in absent.stderr
    assert "not a game" in sevenstud("stats", HANDS, "--variant=omaha", status=2).stderr


def test_new_csv_columns_come_after_the_released_ones(sevenstud):
    reader = csv.DictReader(io.StringIO(sevenstud("stats", LOW_HANDS, "--csv").stdout))
    columns = reader.fieldnames
    assert (columns[3], columns[8], columns[56]) == ("hands", "voluntary_count", "trips_hands")
    assert columns[76:79] == ["other_big_bets_per_100", "variant", "scoops_count"]
    assert len(set(columns)) == len(columns)
    rows = {(row["player"], row["currency"], row["variant"]): row for row in reader}
    assert rows["Ann (PokerStars)", "$", "razz"]["three_to_five_net"] == "-4.25"
    assert rows["Ann (PokerStars)", "$", "hilo"]["three_to_five_net"] == ""
    cy = rows["Cy (Full Tilt)", "$", "hilo"]
    assert (cy["name"], cy["scoops_rate"]) == ("Cy", "1.0")


def test_in_no_limit_the_interval_allows_for_an_all_in_that_has_not_come_up():
    """He gives up 100 antes. To double his stack once in 100 hands would make him a winner."""
    rules = NoLimit(ante=5, bring_in=10)
    hand = played(None, "fold", stacks=(10_000, 10_000), rules=rules)
    records = [record_hand([hand.view(0)], ("Ann", "Bo"), Unit(), n) for n in range(1, 101)]
    (row,) = rows_of("".join(phhs_entry(n, r) for n, r in enumerate(records, 1)), player="Ann")
    low, high = row["ci95"]
    assert row["big_bets_per_100"] == -50 and low < -1050 and 950 < high < 4000
