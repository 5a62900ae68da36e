"""WPN, KingsClub, Winamax, Bovada and iPoker."""

import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.histories import replays
from support.notation import LIMIT
from support.random_play import SEEDS, fewer_examples, random_hand
from support.site_writers import NAMES, WRITERS, played, written

from sevenstud import Deck, Hand, history
from sevenstud.history.phh.writer import phh_text
from sevenstud.history.record import first_cards, hero_of
from sevenstud.history.times import played_at
from sevenstud.study.review import review

STACKS = st.lists(st.integers(1, 150) | st.integers(500, 200_000), min_size=2, max_size=8)
NEW_SITES = [site for site in WRITERS if site != "pokerstars"]


RAISED = played(None, 20, None, 20, None, 40, 80)


def only(text):
    (result,) = replays(text)
    return result


def edited(text, old, new):
    assert old in text
    return only(text.replace(old, new))


@pytest.mark.parametrize("site", WRITERS)
@fewer_examples
@given(STACKS, SEEDS, st.sampled_from(["high", "hilo", "razz"]), st.booleans())
def test_any_hand_is_read_back_with_its_result(site, stacks, seed, variant, is_tournament):
    variant = "high" if (site, variant) == ("bovada", "razz") else variant
    rules = replace(LIMIT, variant=variant, open_pair=True)
    hand = random_hand(rules, stacks, Random(seed))[1][-1]
    result = only(written(site, hand, is_tournament=is_tournament))
    record, cents = result.record, 1 if is_tournament else 100
    assert (result.status, result.reason) == ("verified", None)
    assert tuple(net * cents for net in result.net) == hand.result.net
    assert (record.variant, "_tournament" in record.details) == (variant, is_tournament)
    assert hero_of(first_cards(record)) == 0
    for again in (only(phh_text(record)), only(record.text)):
        assert (again.status, again.net) == ("verified", result.net)


@pytest.mark.parametrize("site", WRITERS)
def test_a_common_card_is_read(site):
    deck = Deck.shuffled(Random(1))
    hand = deck.deal(Hand.start(LIMIT, [500] * 8))
    while hand.options:
        hand = deck.deal(hand.act(hand.options.stay))
    assert hand.view(None).common
    assert only(written(site, hand, is_tournament=True)).net == hand.result.net


@pytest.mark.parametrize("site", NEW_SITES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_the_site_is_told_by_content_in_any_encoding(tmp_path, site, encoding):
    text = "".join(written(site, RAISED, n, names=("Zoë", "Bo")) for n in (1, 2))
    (tmp_path / "hands.phh").write_text(f"My hands\n\n{text}", encoding, newline="\r\n")
    results = [history.replay(record) for record in history.read(tmp_path)]
    assert [each.status for each in results] == ["verified"] * 2
    assert results[0].record.players[0] == ("[ME]" if site == "bovada" else "Zoë")


def test_one_file_may_join_several_sites_end_to_end():
    sites = [site for site in WRITERS if site != "ipoker"]
    text = "".join(written(site, RAISED).strip() for site in sites)
    venues = [each.record.details["venue"] for each in replays(text) if each.net]
    assert venues == ["PokerStars", "WPN", "Winamax", "KingsClub", "Bovada"]


@pytest.mark.parametrize("site", NEW_SITES)
def test_a_hand_cut_off_anywhere_gives_no_wrong_result_and_spoils_no_other(site):
    first, second = written(site, RAISED, 1), written(site, RAISED, 2)
    right = only(second).net
    for end in range(0, len(first), 19):
        *cut, last = replays(f"{first[:end]}\n\n{second}")
        assert (last.status, last.net) == ("verified", right)
        assert all(each.net == right for each in cut if each.status == "verified")


@pytest.mark.parametrize("site", NEW_SITES)
def test_a_changed_bet_or_winner_is_disputed(site):
    text = written(site, RAISED, is_tournament=True)
    bets = list(
        re.finditer(r'(?i)(?:calls?|bets|to|raises|type="(?:3|5|23)" sum=) ?"?(\d0)\b', text)
    )
    assert len(bets) >= 7
    for bet in bets:
        changed = f"{text[: bet.start(1)]}{int(bet[1]) + 3}{text[bet.end(1) :]}"
        assert only(changed).status == "disputed", bet
    loser = RAISED.result.net.index(min(RAISED.result.net))
    flipped = replace(RAISED.result, net=RAISED.result.net[::-1])
    awards = tuple(replace(award, seat=loser) for award in flipped.pots[0].awards)
    flipped = replace(flipped, pots=(replace(flipped.pots[0], awards=awards),))
    result = only(written(site, replace(RAISED, _result=flipped)))
    assert (result.status, result.cause.kind) == ("disputed", "wrong_payout")


@pytest.mark.parametrize(
    ("site", "old", "new", "game"),
    [
        ("wpn", "7Stud (Fixed", "Holdem (No", "Holdem"),
        ("kingsclub", "Seven Card Stud", "2-7 Razz", "2-7 Razz"),
        ("kingsclub", "Limit Seven Card Stud", "Pot Limit Big O", "Big O"),
        ("winamax", "7-Card Stud fixed", "Omaha pot", "Omaha"),
        ("bovada", "7CARD Fixed", "HOLDEM No", "HOLDEM"),
        ("ipoker", "7 Card Stud L", "5 Card Stud L", "5 Card Stud"),
    ],
)
def test_another_game_is_skipped_by_name(site, old, new, game):
    result = edited(written(site, RAISED), old, new)
    assert result.status == "skipped" and game in result.reason


@pytest.mark.parametrize(
    ("site", "hour"),
    [("wpn", 12), ("winamax", 12), ("kingsclub", 12), ("ipoker", 12), ("bovada", 17)],
)
def test_each_site_has_its_own_clock(site, hour):
    when = played_at(only(written(site, RAISED)).record)
    assert when.moment == datetime(2026, 3, 4, hour, tzinfo=UTC)


def test_wpns_jackpot_fee_is_taken_beside_the_rake():
    text = written("wpn", RAISED).replace("$2.50", "$2.35")
    result = edited(text, "Total pot $2.35", "Total pot $2.35 | Rake $0.10 | JP Fee $0.05")
    assert (result.status, result.record.rake) == ("verified", Decimal("0.15"))


def test_winamaxs_own_ways_to_write_a_completion_and_a_short_all_in():
    text = written("winamax", RAISED)
    assert edited(text, "raises 0.10€ to 0.20€", "raises 0.20€ to 0.20€").status == "verified"
    text = written("winamax", played(None, 20, 24, stacks=(29, 29)))
    result = edited(text, "raises 0.04€ to 0.24€", "raises -0.06€ to 0.14€")
    assert (result.status, result.net) == ("verified", only(text).net)


def test_an_onlookers_winamax_hand_is_checked_by_the_boards_that_are_shown():
    hand = played(None, None, None, 20, None, "fold", stacks=(500,) * 3)
    text = re.sub(r"Dealt to .*\n", "", written("winamax", hand, is_tournament=True))
    result = only(text)
    assert (result.status, result.net) == ("verified", hand.result.net)
    assert only(phh_text(result.record)).net == result.net
    assert review(result)[-1].hand.result
    # On fifth street both boards are known, so the order is too.
    swapped = re.sub(r"(5th STREET \*\*\*\n)(.*\n)(.*\n)", r"\1\3\2", text)
    assert only(swapped).cause.kind == "out_of_turn"


def test_kingsclub_alone_may_raise_from_the_bring_in():
    result = only("""#1: Limit Razz - 20/40
        2026-03-04 12:00:00
        Seat 1: Ann (500)
        Seat 2: Bo (500)
        Ann: posts ante 5
        Bo: posts ante 5
        Dealt to Ann: [As 2s Kd]
        Dealt to Bo: [X X 3c]
        Ann brings in for 15
        Bo bets 20
        Ann raises to 35
        Bo raises to 55
        Ann folds
        *** SUMMARY ***
        Seat 1: Ann (460) -40
        Seat 2: Bo (540) +40
        Bo wins pot (80)
    """)
    assert (result.status, sorted(result.net)) == ("verified", [-40, 40])
    converted = phh_text(result.record)
    assert only(converted).net == result.net and review(result)
    assert edited(converted, "_raises_from_bring_in = true\n", "").cause.kind == "illegal_move"


def test_kingsclub_never_gives_the_last_card_of_a_loser_who_showed_early():
    hand = played(None, 20, stacks=(25, 25))
    text = re.sub(r"(shows \[.*) \w\w\]", r"\1]", written("kingsclub", hand, is_tournament=True))
    assert only(text).net == hand.result.net


@pytest.mark.parametrize("site", ["bovada", "ipoker"])
def test_stakes_that_the_play_does_not_show_come_from_a_neighbour(site):
    rules = replace(LIMIT, bring_in=6)
    quiet, lively = played(None, "fold", rules=rules), played(None, 20, rules=rules)
    texts = [written(site, hand, n, is_tournament=True) for n, hand in enumerate([quiet, lively])]
    assert only(texts[0]).record.limits == (12, 24)
    assert [each.record.limits for each in replays("".join(texts))] == [(20, 40)] * 2


@pytest.mark.parametrize("site", ["bovada", "ipoker"])
def test_stakes_that_an_all_in_hides_are_found_by_the_rules(site):
    cards = ("Ac Ad 2c 2h 3s 7d Jh", "Kc Kd 8c 4h 5s Td Ks", "Qc Qd 9c 6h 9s 3d 4c")
    hand = played(
        None, 14, 20, stacks=(500, 19, 500), cards=cards, rules=replace(LIMIT, bring_in=5)
    )
    result = only(written(site, hand, is_tournament=True))
    assert (result.net, result.record.limits) == (hand.result.net, (20, 40))


def test_an_unstated_rake_is_at_most_a_tenth():
    for site, old in [("bovada", "result $2.50"), ("ipoker", 'win="$2.50')]:
        text = written(site, RAISED)
        assert edited(text, old, old.replace("2.50", "2.25")).record.rake == Decimal("0.25")
        assert edited(text, old, old.replace("2.50", "2.24")).status == "disputed"


def test_a_move_that_the_site_made_is_marked_so():
    text = written("bovada", played(None, "fold"))
    assert edited(text, ": Folds", ": Fold(timeout)").record.details["_forced"] == [1]
    text = written("pokerstars", played(None, "fold"))
    late = re.sub(r"(?m)^(.*): folds", r"\1 has timed out\n\g<0>", text)
    assert only(late).record.details["_forced"] == [1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<nickname>Ann", "<nickname>&secret;", "undefined entity"),
        ("<players>", "<a>" * 5000, "nested too deeply"),
        ("<players>", "<players>" + " " * 250_000, "at most 250,000"),
        ('type="16"', 'type="99"', "no action of type '99'"),
        ('round no="2"', 'round no="x"', "<round> has 'x'"),
    ],
    ids=range(5),
)
def test_ipokers_xml_has_no_entities_and_has_limits(tmp_path, old, new, cause):
    (tmp_path / "secret").write_text("Ann")
    doctype = f'<!DOCTYPE session [<!ENTITY secret SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    result = edited(written("ipoker", RAISED).replace("<session", f"{doctype}<session"), old, new)
    assert result.status == "unreadable" and cause in result.reason


@pytest.mark.parametrize(("cards", "cause"), [("[2c]", "none is due"), ("[]", "has no cards")])
def test_a_deal_too_many_is_disputed_though_its_cards_are_hidden(cards, cause):
    text = written("bovada", played())
    last = [line for line in text.splitlines() if re.match(r"Seat\+\d : Card dealt", line)][-1]
    result = edited(text, last, f"{last}\n{last.partition('[')[0]}{cards}")
    assert result.status == "disputed" and cause in result.reason


def test_bytes_that_are_no_text_get_a_verdict_and_no_warning(tmp_path, caplog):
    for name, data in ("empty.txt", b""), ("noise.txt", bytes(range(128, 256))):
        (tmp_path / name).write_bytes(data)
    assert [each.status for each in history.read(tmp_path)] == ["unreadable"] * 2
    assert not caplog.records


HARMS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 60), st.text(max_size=3)), max_size=4)


@pytest.mark.parametrize("site", NEW_SITES)
@fewer_examples
@given(HARMS)
def test_garbled_text_always_gets_a_verdict(site, harms):
    text = written(site, RAISED, names=NAMES)
    for share, length, junk in harms:
        at = int(share * len(text))
        text = text[:at] + junk + text[at + length :]
    assert all((each.status == "verified") == (each.reason is None) for each in replays(text))


@pytest.mark.slow
def test_every_real_hand_is_verified(real_hands):
    results = [history.replay(record) for record in history.read(real_hands / "more-sites")]
    assert {each.status for each in results} == {"verified"}
    venues = Counter(each.record.details["venue"] for each in results)
    assert venues == {"iPoker": 15, "Bovada": 10, "KingsClub": 3, "Winamax": 3, "WPN": 2}
    for result in results:
        assert sum(result.net) == -result.record.rake
        assert only(phh_text(result.record)).net == result.net
        assert review(result)[-1].hand.result
