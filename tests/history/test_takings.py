from support.histories import BOTH, LOWS, RAKED, replays

from sevenstud import history
from sevenstud.history.takings import as_paid


def awards(replay):
    view = as_paid(replay.hands[-1].view(None), replay)
    return [(award.seat, award.amount) for pot in view.result.pots for award in pot.awards]


def check_against_the_record(replay):
    by_the_rules = replay.hands[-1].view(None)
    paid, unit = as_paid(by_the_rules, replay), replay.record.unit
    pots = sum(pot.amount for pot in paid.result.pots)
    assert pots - sum(amount for _, amount in awards(replay)) == unit.chips(replay.record.rake)
    for seat, net in enumerate(replay.net):
        assert paid.seats[seat].stack - paid.starting_stacks[seat] == unit.chips(net)
    assert min(amount for _, amount in awards(replay)) > 0


def test_the_winner_gets_the_pot_less_the_rake():
    assert awards(replays(RAKED)[0]) == [(0, 1250)]


def test_a_disputed_hand_is_paid_by_the_rules_alone():
    assert awards(replays(RAKED.replace("Ann collected", "Bob collected"))[0]) == [(0, 1280)]


def test_side_pots_and_halves_add_up_to_what_each_player_took():
    verified = [each for each in replays(BOTH + "\n\n" + LOWS) if each.status == "verified"]
    assert sum(bool(each.record.rake) and len(awards(each)) > 1 for each in verified) >= 2
    for replay in verified:
        check_against_the_record(replay)


def test_real_hands_add_up_too(real_hands):
    paths = [
        path
        for site in ("pokerstars", "fulltilt", "razz-hilo")
        for path in (real_hands / site).glob("*.txt")
    ]
    played = [history.replay(record) for path in paths for record in history.read(path)]
    verified = [each for each in played if each.status == "verified"]
    assert len(verified) >= 28
    for replay in verified:
        check_against_the_record(replay)
