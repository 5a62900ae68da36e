"""What is written reads back the same."""

from dataclasses import replace
from random import Random

from hypothesis import given
from support.notation import NAMES, limit
from support.random_play import SEEDS, any_rules, fewer_examples, random_move
from support.serving import fold, serving

from sevenstud import Deck
from sevenstud.engine import showdown
from sevenstud.money import Unit
from sevenstud.rules import VARIANT_NAMES
from sevenstud.server.games.game import InClub, new_game
from sevenstud.server.games.hosting import apply_for_host
from sevenstud.server.games.joining import TokenIssuer, add_bot
from sevenstud.server.games.results import summary_of
from sevenstud.server.games.tokens import Device
from sevenstud.server.storage import formats
from sevenstud.stakes import Stakes
from sevenstud.table.rotation import Rotation
from sevenstud.table.structure import Level, Structure
from sevenstud.wire.commands import Switch


def reloaded(game):
    tables = [formats.write_table(table).encode() for table in game.tables]
    return formats.read_game(formats.LATEST, formats.write_game(game).encode(), tables)


def next_step(game, rng):
    at, contest = rng.randrange(len(game.tables)), game.contest
    who, table = rng.choice(contest.people), game.tables[at]
    if rng.random() < 0.1:
        profiles = [game.access.profiles[who], f"profile {rng.random()}"]
        devices = [Device(f"device {rng.random()}", profile, "token") for profile in profiles]
        asides = [
            lambda: game.use_bank(who, 1.5),
            lambda: game.give_back(who, rng.choice(devices)),
            lambda: replace(game, chat=game.chat.mute(who, True), locked=True, next_game="next"),
            lambda: replace(game, access=game.access.with_host(who), club=InClub("club", 2)),
        ]
        return rng.choice(asides)()
    if table.playing:
        move = random_move(table.deal.hand.options, rng, 0.1)
        return game.act(move, rng.choice([None] * 9 + ["timed_out"]), at)
    if contest.must_clear(at):
        return game.with_contest(contest.clear(at, rng))
    if (chooser := contest.chooser(at)) is not None:
        return game.with_contest(contest.choose_game(chooser, rng.choice(VARIANT_NAMES)))
    return game.deal(Deck.shuffled(rng), at) if contest.ready(at) else game


@fewer_examples
@given(any_rules(), SEEDS)
def test_any_game_reads_back_the_same_at_every_move(rules, seed):
    rng = Random(seed)
    stakes = Stakes(rules, Unit("€", 2), rng.choice([10, 60, 900]))
    mixes = [Rotation(variants=VARIANT_NAMES, dealers_choice=each) for each in (False, True)]
    structure = Structure(levels=(Level.of(rules),), level_hands=2, break_every=4, prizes=(60, 40))
    game = new_game(
        stakes,
        seats=rng.choice([2, 3, 8]),
        timer=1.5,
        pause=2,
        rotation=rng.choice([None, *mixes]),
        structure=rng.choice([None, structure]),
    )
    game = add_bot(replace(game, time_bank=60), "caller")
    for name in NAMES[: rng.randint(1, 7)]:
        game, _ = TokenIssuer("id").join(game, name, device=Device(name, name, name), wait=True)
    game = apply_for_host(game, Switch(id="1", type="start"), is_on_show=False)
    for _ in range(50):
        game = game if game.status == "ended" else next_step(game, rng)
        assert reloaded(game) == game
        summary = summary_of(game)
        assert formats.read_summary(formats.write_summary(summary).encode()) == summary


def test_a_hand_keeps_its_own_stakes_and_a_finished_one_is_not_judged_again(tmp_path, monkeypatch):
    with serving(tmp_path) as site:
        over, live = (site.table("Ada", "Ben", pause=99, timer=0) for _ in range(2))
        over.finish_hand()
        live.move()
        for table in (over, live):
            game = table.room.game
            doubled = replace(game.tables[0], rules=limit(small_bet=40, big_bet=80))
            table.room.game = game.with_contest(replace(game.contest, tables=(doubled,)))
            table.do("host", "show_dead")
        before = over.view("Ada"), live.view("Ada"), over.get("Ada", "/log").json()
    monkeypatch.setattr(showdown, "settle", None)
    with serving(tmp_path) as site:
        over.site = live.site = site
        assert (over.view("Ada"), live.view("Ada"), over.get("Ada", "/log").json()) == before
    assert (before[0]["settings"]["ante"], before[0]["hand"]["pots"][0]["amount"]) == (10, 30)
    assert (before[0]["hand"]["stakes"]["ante"], before[1]["hand"]["stakes"]) == (5, None)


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
        earlier = table.get("Ada", "/log?last=5").json()["hands"]
        assert [hand["number"] for hand in earlier] == [1, 2, 3, 4, 5]
        assert len(table.get(None, "/log?first=34").json()["hands"]) == 2
        downloads = [table.get(name, "/hands.phhs").text for name in ("Ada", "Noa", None)]
        assert [text.count("variant = ") for text in downloads] == [35, 2, 35]
