import json
import os
import re
import signal
import subprocess
import sys
from io import StringIO

import pytest
from support.listening import listeners
from support.notation import LIMPED, NO_LIMIT, limit, play

from sevenstud import Action, StudError, history
from sevenstud.cli.console.game import TerminalGame
from sevenstud.cli.console.prompts import _meaning
from sevenstud.money import Unit
from sevenstud.stakes import parse_stakes

CALLS = "c\n" * 400


@pytest.fixture
def sevenstud(sevenstud):
    """Leave the sharks out, which take a second to load, unless a test asks for them."""

    def run(command, *flags, **options):
        return sevenstud(command, *["--bots=rookie"] * (command == "play"), *flags, **options)

    return run


def nets(output):
    rows = output.rpartition("Standings")[2].splitlines()[2:]
    return {re.match(r" (.+?)  ", row)[1]: int(row.split()[-1].replace(",", "")) for row in rows}


@pytest.mark.parametrize(
    "flags",
    [["--no-limit"], pytest.param(["--cap", "none", "--open-pair"], marks=pytest.mark.slow)],
)
def test_the_saved_hands_replay_to_the_standings(sevenstud, flags):
    game = ["--players", 8, "--bots", "rookie,random,caller,shark,pro", "--stack", 200, "--seed", 1]
    output = sevenstud(
        "play", *game, *flags, "--hands", 6, "--save", "a.phhs", typed="c\ny\n" * 400
    )
    replayed = {}
    for line in sevenstud("replay", "--json", "a.phhs").stdout.splitlines():
        hand = json.loads(line)
        assert hand["status"] == "verified"
        for name, net in zip(hand["players"], hand["net"], strict=True):
            replayed[name] = replayed.get(name, 0) + int(net)
    assert "Standings after 6 hands" in output.stdout
    assert replayed == nets(output.stdout)


def test_each_bot_is_an_instance_of_its_own_and_is_told_of_each_hand(monkeypatch):
    Listener = listeners("rookie")
    monkeypatch.setattr("sevenstud.cli.console.game.create", lambda kind: Listener())
    monkeypatch.setattr("sys.stdin", StringIO(CALLS))
    TerminalGame(parse_stakes(), 4, ["rookie"], seed=1).run(hands=3)
    for who, bot in enumerate(Listener.made, 1):
        assert [players[view.seat] for view, players in bot.ended] == [f"Rookie {who}"] * 3
        assert all(view.result for view, _ in bot.ended)
    assert who == 3


def test_a_seed_repeats_a_game(sevenstud):
    def game(seed, **how):
        return sevenstud("play", "--seed", seed, "--hands", 2, typed=CALLS, **how).stdout

    assert game(1) == game(1, afresh=True) != game(2)


def test_the_game_opens_with_its_stakes(sevenstud):
    output = sevenstud("play", "--stakes", "37 € / 100").stdout
    assert "fixed limit €37.00/€100.00, ante €9.30, bring-in €18.50" in output.splitlines()[0]


def test_a_typo_asks_again_and_the_end_of_input_calls_the_hand_off(sevenstud):
    output = sevenstud("play", "--seed", 3, typed="cal\n\n[bold]\x1b[2J\nr 7\n").stdout
    assert "'cal' is not a move" in output
    assert "Cannot complete to 7: it must be 20." in output
    assert "\x1b" not in output
    assert "called off" in output
    assert set(nets(output).values()) == {0}


def test_a_busted_player_is_offered_a_rebuy(sevenstud):
    output = sevenstud("play", "--seed", 1, "--stack", 5, "--players", 8, typed="y\nn\n" * 9).stdout
    assert output.count("Rebuy for 5?") == 2
    assert re.search(r"You +10 +0 +-10", output)


def test_only_shown_cards_reach_the_screen_or_the_file(sevenstud, tmp_path):
    output = sevenstud("play", "--seed", 2, "--hands", 5, "--save", "a.phhs", typed=CALLS).stdout
    for hand in output.split("Hand ")[1:]:
        assert not re.search(r"(Rookie|Shark|Caller) \d +\[[^?]", hand.partition("Showdown")[0])
    for record in history.read(tmp_path):
        for step in record.steps:
            if step.kind == "deal" and len(step.cards) == 3:
                assert (step.cards[0] is not None) == (record.players[step.seat] == "You")


def test_saving_again_adds_to_the_file(sevenstud, tmp_path):
    for _ in range(2):
        done = sevenstud("play", "--hands", 2, "--stack", 9000, "--save", "a.phhs", typed=CALLS)
    assert "The file ends with hand 2" in done.stdout
    assert [record.hand for record in history.read(tmp_path)] == [1, 2, 3, 4]


def test_saving_never_spoils_another_file(sevenstud, tmp_path):
    (tmp_path / "notes.txt").write_text("milk")
    assert "exists" in sevenstud("play", "--save", "notes.txt", status=1).stderr
    assert "Cannot write" in sevenstud("play", "--save", "no/folder.phhs", status=1).stderr
    assert (tmp_path / "notes.txt").read_text() == "milk"


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_leaves_with_the_standings_and_the_hands_saved(tmp_path):
    command = [
        sys.executable,
        "-um",
        "sevenstud",
        "play",
        "--bots=rookie",
        "--seed=1",
        "--save=a.phhs",
    ]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as game:
        second_hand = False
        for line in game.stdout:
            second_hand |= line.startswith(b"Hand 2")
            if line.startswith(b"[c]"):
                if second_hand:
                    break
                game.stdin.write(b"c\n")
                game.stdin.flush()
        assert len(list(history.read(tmp_path))) == 1
        game.send_signal(signal.SIGINT)
        assert b"Standings after 1 hand" in game.stdout.read()
    assert game.returncode == 0


@pytest.mark.slow
def test_colour_can_be_turned_off_and_ascii_is_enough(sevenstud):
    def screen(**environment):
        return sevenstud(
            "play", "--seed", 1, "--stakes", "1/2 €", TERM="xterm", **environment
        ).stdout

    colour = re.compile(r"\x1b\[[\d;]*[39]\dm")
    assert colour.search(screen(FORCE_COLOR="1"))
    assert not colour.search(screen(FORCE_COLOR="1", NO_COLOR="1"))
    assert re.search(r"You +\[\w[cdhs] \w[cdhs]\]", screen(PYTHONIOENCODING="ascii"))


@pytest.mark.parametrize(
    "flags",
    ["--stakes 40/20", "--players 9", "--cap x", "--bots wizard", "--stack 0", "--save a.phh"],
)
def test_wrong_usage_is_status_2(sevenstud, flags):
    assert sevenstud("play", *flags.split(), status=2).stderr


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("c", Action.call()),
        ("call 0.20", Action.call()),
        ("fold", Action.fold()),
        ("r", Action.raise_to(40)),
        ("r1", Action.raise_to(100)),
        ("raise to $1.50", Action.raise_to(150)),
        ("1,50", Action.raise_to(150)),
        ("all-in", Action.raise_to(485)),
    ],
)
def test_moves_are_read_as_people_type_them(typed, move):
    view = play(NO_LIMIT, LIMPED + "Ada bets 20").view(1)
    assert _meaning(typed, view, view.options, Unit("$", 2)) == move


@pytest.mark.parametrize("typed", ["call 50", "raise lots", "r 1.5", "to", "r -20"])
def test_a_doubtful_move_is_not_guessed(typed):
    view = play(limit(), LIMPED + "Ada bets 20").view(1)
    with pytest.raises(StudError):
        _meaning(typed, view, view.options, Unit())


@pytest.mark.parametrize(
    ("typed", "title", "rule", "holding"),
    [
        ("RAZZ", "Razz", "The lowest hand wins", r"You have three to "),
        ("stud8", "Stud hi-lo", "splits the pot", r"You have .*, and no low"),
    ],
)
def test_a_low_game_is_named_and_explained(sevenstud, typed, title, rule, holding):
    output = sevenstud("play", "--variant", typed, "--seed", 1, "--hands", 3, typed=CALLS).stdout
    assert output.startswith(f"{title}, fixed limit 20/40") and rule in output.splitlines()[1]
    assert f"Hand 3, {title}" in output and re.search(holding, output)
    assert sum(nets(output).values()) == 0


def test_sharks_are_said_to_play_a_low_game_as_rookies_and_do(sevenstud):
    def game(*flags):
        return sevenstud("play", "--variant=razz", "--seed=1", "--hands=3", *flags, typed=CALLS)

    notice = "Sharks do not know this game, and play it as rookies."
    sharks, rookies = game("--bots=shark").stdout, game("--bots=rookie,shark", "--players=2").stdout
    assert notice in sharks and notice not in rookies
    assert list(nets(sharks).values()) == list(nets(game().stdout).values())


def test_an_unknown_game_is_refused_with_the_choices(sevenstud):
    assert "high, hilo or razz" in sevenstud("play", "--variant", "holdem", status=2).stderr
