import json
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import fmean, stdev

import pytest
from support import ROOT
from support.notation import LIMIT, NO_LIMIT, limit
from support.random_play import all_cards, random_move

from sevenstud import Action, Deck, Hand, StudError, arena, history, parse_cards
from sevenstud.arena.called_down import shares
from sevenstud.arena.duplicate import deal_by_seat

FAULTY = """
from sevenstud import Action

class Faulty:
    def act(self, view, rng):
        print("thinking")
        if view.street == 5 and rng.random() < 0.02:
            {}
        return view.options.stay
"""


@pytest.mark.parametrize("variant", ["high", "razz", "hilo"])
@pytest.mark.parametrize("count", [2, 5, 8])
def test_duplicate_deals_cancel_the_luck_between_bots_that_play_alike(count, variant):
    rules = limit(variant=variant)
    match = arena.run(["rookie"] * count, hands=3 * count - 1, seed=1, rules=rules)
    assert match.hands == 3 * count
    assert {won for each in match.standings for _, won in each.curve} == {0}


@pytest.mark.parametrize("count", range(2, 9))
def test_a_seat_gets_the_same_cards_whoever_folds_and_none_twice(count):
    rng = Random(count)
    deck = Deck.shuffled(rng).cards
    dealt, sevenths = {}, set()
    for _ in range(150):
        hand, fold = deal_by_seat(deck, Hand.start(LIMIT, [900] * count)), rng.random() / 5
        while hand.options:
            hand = deal_by_seat(deck, hand.act(random_move(hand.options, rng, fold, 0)))
        cards = [card for each in all_cards(hand) for card in each] + [hand.view(None).common]
        assert len(set(cards)) == len(cards)
        sevenths.add(hand.street == 7 and bool(cards[-1]))
        for seat, own in enumerate(all_cards(hand)):
            # Eight players have only four seventh cards to call their own.
            for place, card in enumerate(own[: 6 if count == 8 and seat > 3 else 7]):
                assert dealt.setdefault((seat, place), card) == card
    assert (True in sevenths) == (count == 8)


@pytest.mark.parametrize("bot", ["rookie", pytest.param("shark", marks=pytest.mark.slow)])
def test_one_seed_gives_one_result_however_the_work_is_shared(bot):
    def match(**options):
        return arena.run(["random", bot], **{"hands": 110, "seed": 5} | options)

    with ThreadPoolExecutor(3) as threads:
        assert match() == match(jobs=2) == match(jobs=3, executor=threads) != match(seed=6)


def test_the_rates_and_intervals_are_those_of_the_saved_hands(tmp_path):
    path = tmp_path / "match.phhs"
    match = arena.run(["random", "caller"], hands=60, seed=2, rules=NO_LIMIT, save=path)
    replays = [history.replay(record) for record in history.read(path)]
    assert [each.status for each in replays] == ["verified"] * 60
    nets = [float(each.net[each.record.players.index("random")]) for each in replays]
    deals = [100 * (nets[n] + nets[n + 1]) / 2 / NO_LIMIT.bring_in for n in range(0, 60, 2)]
    margin = 2.0452 * stdev(deals) / 30**0.5
    standing = match.standings[0]
    stack = 100 * 100 / 2  # It is 100 bring-ins, won in one of a deal's two hands.
    low, high = standing.ci95
    assert (low + high) / 2 == pytest.approx(fmean(deals))
    # At the edge, the variance is greater by the stacks that it would take to get there.
    edge = (high - low) / 2
    assert edge**2 == pytest.approx(margin**2 + 1.96**2 * edge * stack / 30, rel=1e-3)
    assert standing.big_bets_per_100 == pytest.approx(-match.standings[1].big_bets_per_100)
    assert standing.curve[-1] == pytest.approx((60, sum(nets) / NO_LIMIT.bring_in))


@pytest.mark.slow
def test_memory_does_not_grow_with_the_match():
    class Folder:
        def act(self, view, rng):
            return Action.fold() if view.options.may_fold else view.options.stay

    peaks = []
    for hands in (100, 1000, 6000):
        tracemalloc.start()
        arena.run([Folder, Folder], hands=hands, seed=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.5 * peaks[1]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("return Action.raise_to(7)", "Cannot raise to 7"),
        ("return 'call'", "not an Action"),
        ("raise SystemExit", "SystemExit"),
        ("self.hand_ended = lambda view, players: 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_faulty_bot_stops_the_match(tmp_path, fault, cause):
    (tmp_path / "bot.py").write_text(FAULTY.format(fault))
    with pytest.raises(
        arena.BotFault, match=rf"bot.py:Faulty failed in hand \d+ of seed 3.*{cause}"
    ):
        arena.run([f"{tmp_path / 'bot.py'}:Faulty", "caller"], seed=3, save=tmp_path / "a.phhs")
    assert not list(tmp_path.glob("*.p[ha][hr]*"))


@pytest.mark.slow
def test_the_command_says_how_to_repeat_a_fault(sevenstud, tmp_path):
    (tmp_path / "mine.py").write_text(FAULTY.format("1 / 0"))
    command = ["arena", "mine:Faulty", "caller", "--json"]
    done = sevenstud(*command, "--jobs", 2, status=1)
    *_, fault, advice = done.stderr.splitlines()
    again = sevenstud(*command, *advice.partition("add ")[2].split(), status=1)
    assert (done.stdout, again.stderr.splitlines()[-1]) == ("", fault)
    assert again.stderr.count("thinking") <= 3
    assert 'mine.py", line 8' in again.stderr


@pytest.mark.parametrize(
    "line_up",
    [
        ["rookie"],
        ["rookie"] * 9,
        ["rookie", "wizard"],
        ["rookie", "no.py:X"],
        ["lbr"] * 2,
        "rookie",
    ],
)
def test_a_bad_line_up_is_refused(line_up):
    with pytest.raises(StudError):
        arena.run(line_up)


def test_the_command_reports_and_saves(sevenstud, tmp_path):
    command = "arena", f"{ROOT / 'examples' / 'my_bot.py'}:MyBot", "random", "--hands=40"
    result = json.loads(sevenstud(*command, "--json", "--save=a.phhs").stdout)
    assert result["hands"] == len(list(history.read(tmp_path / "a.phhs"))) == 40
    fields = ["bot", "big_bets_per_100", "ci95", "too_few_hands"]
    assert [list(each) for each in result["standings"]] == [fields] * 2


@pytest.mark.slow
def test_the_command_plots(sevenstud, tmp_path):
    done = sevenstud("arena", "caller", "random", "--hands=40", "--no-limit", "--plot=a.png")
    assert "Bring-ins (10) per 100 hands" in done.stdout
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_without_its_library_is_refused_before_the_match(sevenstud, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import sys\nsys.modules['matplotlib'] = None\nclass Unplayable: pass", "utf-8"
    )
    refused = sevenstud("arena", "bot.py:Unplayable", "caller", "--plot=a.png", status=1)
    assert refused.stderr == "--plot needs Matplotlib: pip install matplotlib\n"


@pytest.mark.slow
def test_the_best_response_folds_to_a_bot_that_only_bets_the_best_and_robs_it_otherwise():
    class Honest:
        def act(self, view, rng):
            options = view.options
            if view.ranking(view.seat).category >= 2:
                return Action.raise_to(options.raise_to[0]) if options.raise_to else options.stay
            return Action.fold() if options.may_fold and options.to_call else options.stay

    low, _ = arena.run(["lbr", Honest], hands=600, seed=1).standings[0].ci95
    assert low > 5


@pytest.mark.parametrize("variant", ["razz", "hilo"])
def test_the_shark_is_refused_in_a_game_that_it_does_not_know(sevenstud, variant):
    with pytest.raises(StudError, match=r"shark cannot play .* knows only high\. Choose .*rookie"):
        arena.run(["rookie", " Shark"], rules=limit(variant=variant))
    refused = sevenstud("arena", "lbr", "shark", "--variant", variant, status=2)
    assert "knows only high" in refused.stderr


def test_the_command_plays_and_names_the_game(sevenstud):
    command = ["arena", "rookie", "caller", "--hands=20", "--seed=1", "--jobs=1"]
    result = json.loads(sevenstud(*command, "--variant=Hi/Lo", "--json").stdout)
    match = arena.run(["rookie", "caller"], hands=20, seed=1, rules=limit(variant="hilo"))
    assert result["variant"] == "hilo"
    assert result["standings"][0]["big_bets_per_100"] == match.standings[0].big_bets_per_100
    assert sevenstud(*command, "--variant=razz").stdout.startswith("20 hands of Razz, fixed limit")


@pytest.mark.parametrize(
    ("variant", "expected"), [("high", [0, 0, 1]), ("razz", [1, 0.5, 1]), ("hilo", [0.5, 0.25, 1])]
)
def test_the_best_response_values_a_showdown_by_the_game(variant, expected):
    deck = parse_cards("As ?? 2s ?? 3d 3h 4d 4h 7c 7h Kc Kh Ks ??")
    hand, cards = Hand.start(limit(variant=variant), [500, 500]), iter(deck)
    while hand.street < 7:
        due = hand.cards_due
        hand = hand.deal([next(cards) for _ in range(due)]) if due else hand.act(hand.options.stay)
    # Three queens with no low, a flush with the same low, and nothing.
    guesses = [parse_cards(text) for text in ("Qh Qd Qc", "Ah 2h Qh", "Js Td 9c")]
    assert list(shares(hand.view(0), 1, guesses, Random(1))) == expected


def test_a_bot_that_is_not_found_says_what_there_is(tmp_path):
    (tmp_path / "tight.py").write_text(FAULTY.format("pass"), "utf-8")
    with pytest.raises(StudError, match=r"tight\.py has no 'tight'\. Its classes: Faulty\.$"):
        arena.run([f"{tmp_path / 'tight.py'}:tight", "rookie"])
    with pytest.raises(StudError, match=r"pro, master, lbr\. .*file\.py:Class"):
        arena.run(["tight.py", "rookie"])


def test_a_repeated_fault_does_not_say_how_to_repeat_it(sevenstud, tmp_path):
    (tmp_path / "empty.py").write_text("class Empty: pass", "utf-8")
    said = sevenstud("arena", "empty.py:Empty", "caller", "--only-hand", 1, status=1).stderr
    assert "AttributeError" in said and "--only-hand" not in said
