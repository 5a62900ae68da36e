"""What is written reads back the same."""

from dataclasses import replace
from random import Random

from hypothesis import given, settings
from support.notation import NAMES, limit
from support.random_play import SEEDS, any_rules, random_move
from support.serving import fold, serving

from sevenstud import Deck
from sevenstud.engine import showdown
from sevenstud.money import Unit
from sevenstud.rules import VARIANT_NAMES
from sevenstud.server.games.game import new_game
from sevenstud.server.storage import formats
from sevenstud.stakes import Stakes
from sevenstud.table.rotation import Rotation


def reloaded(game):
    return formats.read_game(
        formats.LATEST, formats.write_game(game), [formats.write_table(game.table)]
    )


@settings(max_examples=60)
@given(any_rules(), SEEDS)
def test_any_game_reads_back_the_same_at_every_move(rules, seed):
    rng = Random(seed)
    stakes = Stakes(rules, Unit("€", 2), rng.choice([10, 60, 900]))
    mixes = [Rotation(variants=VARIANT_NAMES, dealers_choice=each) for each in (False, True)]
    game = new_game(
        stakes, "host", seats=8, timer=1.5, pause=2, rotation=rng.choice([None, *mixes])
    )
    for name in NAMES[: rng.randint(1, 7)]:
        game = game.join(name, name)
    game, folds = game.add_bot("caller"), rng.choice([0, 0.2])
    for _ in range(50):
        if game.table.playing:
            move = random_move(game.table.deal.hand.options, rng, folds)
            game = game.act(move, rng.choice([None] * 9 + ["timed_out"]))
        elif (who := game.cash.chooser) is not None:
            game = replace(game, cash=game.cash.choose_game(who, rng.choice(VARIANT_NAMES)))
        else:
            game = game.deal(Deck.shuffled(rng))
        assert reloaded(game) == game


def test_a_hand_keeps_its_own_stakes_and_a_finished_one_is_not_judged_again(tmp_path, monkeypatch):
    with serving(tmp_path) as site:
        over, live = (site.table("Ada", "Ben", pause=99, timer=0) for _ in range(2))
        over.finish_hand()
        live.move()
        for table in (over, live):
            game = table.room.game
            doubled = replace(game.table, rules=limit(small_bet=40, big_bet=80))
            table.room.game = replace(game, cash=replace(game.cash, table=doubled))
            table.do("host", "show_dead")
        before = over.view("Ada"), live.view("Ada"), over.get("Ada", "/log").json()
    monkeypatch.setattr(showdown, "settle", None)
    with serving(tmp_path) as site:
        over.site = live.site = site
        assert (over.view("Ada"), live.view("Ada"), over.get("Ada", "/log").json()) == before
    assert (before[0]["settings"]["ante"], before[0]["hand"]["pots"][0]["amount"]) == (10, 30)


def test_the_log_has_the_latest_thirty_hands_and_a_download_those_that_he_was_there_for(tmp_path):
    with serving(tmp_path) as site:
        table = site.table("Ada", "Ben")
        for number in range(1, 36):
            if number == 34:
                table.join("Noa")
            table.finish_hand(fold)
        hands = table.get("Ada", "/log").json()["hands"]
        assert [hand["number"] for hand in hands] == list(range(6, 36))
        assert all("??" not in hand["own_cards"] and hand["own_cards"] for hand in hands)
        assert len(table.get(None, "/log?first=34").json()["hands"]) == 2
        downloads = [table.get(name, "/hands.phhs").text for name in ("Ada", "Noa", None)]
        assert [text.count("variant = ") for text in downloads] == [35, 2, 35]
