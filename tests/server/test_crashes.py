"""The real server is killed again and again. `SEVENSTUD_KILLS` says how often among many games."""

import os
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random

import httpx
import pytest
from support.serving import server_process
from support.witness import Witness

NAMES = [f"P{number}" for number in range(20)]
STACK = 400
KILLS = int(os.environ.get("SEVENSTUD_KILLS", "6"))
GAMES = [
    (6, {"stack": 100_000}),
    (9, {"stack": STACK, "seats": 4, "tournament": {"level_hands": 4}}),
    (8, {"stack": 100_000, "variant": "hilo"}),
    (5, {"stack": STACK, "seats": 3, "tournament": {"level_hands": 4}, "no_limit": True}),
    (2, {"stack": 100_000, "variant": "razz", "no_limit": True}),
    (12, {"stack": STACK, "seats": 6, "tournament": {"level_hands": 4}, "variant": "hilo"}),
]


@pytest.mark.slow
def test_no_chip_place_move_or_line_of_chat_is_lost_in_a_tournament(tmp_path):
    rng = Random(1)
    with server_process(tmp_path) as site:
        # The short pause leaves a moment between a knock-out and the moves that follow it.
        settings = {"timer": 0, "pause": 0.02, "seats": 4, "stack": STACK}
        table = site.table(*NAMES, tournament={"level_hands": 6}, **settings)
    witness, among_moves = Witness(table, rng, STACK), 0
    for kill in range(24):
        with server_process(tmp_path) as table.site:
            witness.check_nothing_is_lost()
            assert table.view()["status"] == "running"
            # Every other kill waits for a knock-out, while there are tables to balance.
            awaits_one = kill % 2 and len(witness.places) < 12
            killer = threading.Timer(rng.uniform(0, 0.05), table.site.process.kill)
            steps_left = rng.randint(3, 12)
            with pytest.raises(httpx.TransportError):
                while not (witness.step() or (steps_left <= 0 and not awaits_one)):
                    steps_left -= 1
                among_moves += bool(awaits_one)
                killer.start()
                while True:
                    witness.step()
    assert among_moves >= 3

    with server_process(tmp_path) as table.site:
        witness.check_nothing_is_lost()
        while table.view()["status"] != "ended":
            witness.step()
        witness.check_nothing_is_lost()
        records = witness.audit()

    assert len(witness.places) == len(NAMES)
    tables = {(name, record.details["table"]) for record in records for name in record.players}
    assert len(tables) > len(NAMES) + 4


def play_until_killed(witness):
    with pytest.raises(httpx.TransportError):
        while True:
            witness.step()


def finish(witness, counts):
    if witness.table.view()["status"] != "ended":
        witness.send("host", "end")
    while witness.table.view()["status"] != "ended":
        witness.step()
    witness.check_nothing_is_lost()
    counts.update(games=1, hands=len(witness.audit()), commands=len(witness.acknowledged))


@pytest.mark.slow
def test_nothing_is_lost_among_cash_tables_and_tournaments_at_once(tmp_path):
    rng, games, witnesses, counts = Random(2), cycle(GAMES), [], Counter()
    for kill in range(KILLS + 1):
        with server_process(tmp_path) as site, ThreadPoolExecutor(4) as pool:
            for witness in list(witnesses):
                witness.table.site = site
                counts.update(cut_off=witness.in_flight is not None)
                witness.check_nothing_is_lost()
                view = witness.table.view()
                has_had_enough = not view["tournament"] and len(witness.acknowledged) > 400
                if kill == KILLS or view["status"] == "ended" or has_had_enough:
                    finish(witness, counts)
                    witnesses.remove(witness)
            print(f"after {kill} kills: {dict(counts)}")
            if kill == KILLS:
                break
            while len(witnesses) < 4:
                players, settings = next(games)
                table = site.table(*NAMES[:players], timer=0, pause=0.02, **settings)
                witnesses.append(Witness(table, Random(rng.random()), settings["stack"]))
            playing = pool.map(play_until_killed, witnesses)
            time.sleep(rng.uniform(0.05, 0.5))
            site.process.kill()
            list(playing)
    assert counts["games"] >= 4 and counts["commands"] > KILLS
