"""The arena's interval must hold the truth, however rare a bot's big pots are."""

from random import Random
from statistics import fmean

import pytest
from support.notation import LIMIT, NO_LIMIT, limit

from sevenstud import Action, Deck, Hand, arena
from sevenstud.arena.plan import MatchPlan
from sevenstud.arena.scores import SESSION, Scorecard, most_at_stake
from sevenstud.money import Unit
from sevenstud.plumbing.intervals import Mean

DEEP = 100_000


class Waiter:
    def act(self, view, rng):
        first, second = (str(card)[0] for card in view.seats[view.seat].cards[:2])
        options = view.options
        if first == second and first in "KA":
            return Action.raise_to(options.raise_to[-1]) if options.raise_to else options.stay
        return Action.fold() if options.may_fold else options.stay


def standing_after(wins, rules=NO_LIMIT, stack=DEEP, players=2, session=SESSION):
    plan = MatchPlan(["caller"] * players, rules, Unit(), stack, seed=1, session=session)
    score = Scorecard(plan, deals=len(wins))
    for won in wins:
        score.add_deal(won)
    return score.standing("bot")


def holds(standing, truth):
    return standing.ci95[0] <= truth <= standing.ci95[1]


def test_a_single_value_has_no_interval():
    mean = Mean()
    mean.add(3)
    assert mean.ci95_within(0, 0) is None
    mean.add(5)
    assert mean.ci95_within(0, 0) == pytest.approx((4 - 12.706, 4 + 12.706))
    alone = standing_after([10])
    assert (alone.ci95, alone.too_few_hands) == (None, True)


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("chance", [0.002, 0.01, 0.03, 0.1, 0.5])
@pytest.mark.parametrize("share_won", [0, 0.65, 1])
def test_95_in_100_hold_a_known_truth_however_rare_the_all_ins(players, chance, share_won):
    rng, outcomes = Random(1), (-15, DEEP * (players - 1), -DEEP)
    weights = 1 - chance, chance * share_won, chance * (1 - share_won)
    truth = 100 * fmean(outcomes, weights) / NO_LIMIT.bring_in / players
    matches = [rng.choices(outcomes, weights, k=100) for _ in range(400)]
    assert fmean(holds(standing_after(wins, players=players), truth) for wins in matches) >= 0.95


@pytest.mark.parametrize(("session", "sessions"), [(5, 100), (25, 40), (25, 3), (100, 2), (200, 4)])
def test_95_in_100_hold_the_truth_for_a_bot_that_keeps_one_mood_while_it_lives(session, sessions):
    rng = Random(1)

    def standing():
        moods = [rng.gauss(0, 60) for _ in range(sessions)]
        wins = [round(rng.gauss(mood, 80)) for mood in moods for _ in range(session)]
        return standing_after(wins, LIMIT, 1000, session=session)

    assert fmean(holds(standing(), 0) for _ in range(200)) >= 0.94


def test_a_long_match_has_little_more_than_students_interval():
    rng, students = Random(1), Mean()
    wins = [round(rng.gauss(0, 80)) for _ in range(20_000)]
    for won in wins:
        students.add(100 * won / LIMIT.big_bet / 2)
    standing = standing_after(wins, LIMIT, 1000)
    assert 1 < (standing.ci95[1] - students.mean) / students.margin < 1.1
    assert not standing.too_few_hands


def test_a_bot_that_waits_for_kings_is_not_called_a_loser_before_they_come():
    options = {"hands": 200, "rules": NO_LIMIT, "stack": DEEP}
    results = (arena.run([Waiter, "caller"], seed=n, **options).standings[0] for n in range(40))
    unlucky = next(each for each in results if -200 < each.big_bets_per_100 < 0)
    assert unlucky.too_few_hands and holds(unlucky, 5000)


@pytest.mark.parametrize("rules", [LIMIT, limit(cap=2), limit(cap=None), NO_LIMIT])
def test_the_most_at_stake_is_what_two_raisers_put_in(rules):
    deck = Deck.shuffled(Random(1))
    hand = deck.deal(Hand.start(rules, [2000, 3000]))
    while options := hand.options:
        move = Action.raise_to(options.raise_to[0]) if options.raise_to else options.stay
        hand = deck.deal(hand.act(move))
    assert -min(hand.result.net) == most_at_stake(rules, [2000, 3000])


@pytest.mark.slow
def test_95_in_100_hold_zero_between_equal_bots():
    matches = [arena.run(["random"] * (2 + n % 2), hands=120, seed=n) for n in range(60)]
    assert fmean(holds(match.standings[0], 0) for match in matches) >= 0.95


def test_the_command_says_when_there_are_too_few_hands(sevenstud):
    command = "arena", "random", "caller", "--seed=1", "--jobs=1"
    assert "Too few hands" in sevenstud(*command, "--hands=20").stdout
    assert "Too few hands" not in sevenstud(*command, "--hands=600", "--stack=100").stdout
