"""The real server is killed again and again during one tournament."""

import threading
from itertools import count
from random import Random

import httpx
import pytest
from support.serving import at_random, server_process

from sevenstud import history
from sevenstud.history.formats import read_text

NAMES = [f"P{number}" for number in range(20)]
STACK = 400
KILLS = 24


class Witness:
    """It plays for everyone, and remembers all that it was told."""

    def __init__(self, table, rng):
        self.table, self.rng, self.choose = table, rng, at_random(rng)
        self.acknowledged, self.in_flight, self.ids = [], None, count()
        self.views, self.places = {}, {}

    def look(self, name):
        view, last = self.table.view(name), self.views.get(name)
        entrants = view["tournament"]["entrants"]
        assert sum(each["stack"] for each in entrants) == STACK * len(NAMES)
        places = {each["name"]: each["place"] for each in entrants if each["place"]}
        assert self.places.items() <= places.items()
        if last:
            assert view["turn"] >= last["turn"]
            assert view["tournament"]["level"] >= last["tournament"]["level"]
            if last["options"] and view["turn"] == last["turn"]:
                assert (view["hand"], view["options"]) == (last["hand"], last["options"])
        self.places, self.views[name] = places, view
        return view

    def send(self, name, type, **fields):
        self.in_flight = name, {"type": type, "id": str(next(self.ids))} | fields
        self.finish_sending()

    def finish_sending(self):
        """Whether or not it got through, sending it again counts it once."""
        if self.in_flight:
            name, command = self.in_flight
            answer = self.table.do(name, **command).json()
            self.acknowledged.append((name, command, answer))
            self.in_flight = None

    def step(self):
        """Return whether someone has just gone out, so that others are about to move."""
        name, out = self.rng.choice(NAMES), len(self.places)
        view = self.look(name)
        if self.rng.random() < 0.03:
            self.send(name, "chat", text=f"line {len(self.acknowledged)}")
        elif view["hand"] and view["hand"]["to_act"] is not None:
            name = NAMES[view["hand"]["to_act"]]
            if (view := self.look(name))["options"]:
                self.send(name, "act", turn=view["turn"], **self.choose(view["options"]))
                self.look(name)
        return len(self.places) > out

    def check_nothing_is_lost(self):
        for name, command, answer in self.acknowledged[-3:]:
            if command["type"] == "act":
                assert self.table.do(name, **command).json() == answer
        lines = [line["text"] for line in self.table.get(None, "/chat").json()["lines"]]
        said = [command["text"] for _, command, _ in self.acknowledged if "text" in command]
        assert lines[: len(said)] == said
        self.finish_sending()
        for name in NAMES:
            self.look(name)


@pytest.mark.slow
def test_no_chip_place_move_or_line_of_chat_is_lost(tmp_path):
    rng = Random(1)
    with server_process(tmp_path) as site:
        # The short pause leaves a moment between a knock-out and the moves that follow it.
        settings = {"timer": 0, "pause": 0.02, "seats": 4, "stack": STACK}
        table = site.table(*NAMES, tournament={"level_hands": 6}, **settings)
    witness, among_moves = Witness(table, rng), 0
    for kill in range(KILLS):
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
        records = list(read_text(table.get(None, "/hands.phhs").text, ""))
        entrants = table.view()["tournament"]["entrants"]

    places = sorted(each["place"] for each in entrants)
    assert all(place == places.index(place) + 1 for place in places)
    assert [record.hand for record in records] == list(range(1, len(records) + 1))
    stacks, stored, tables = dict.fromkeys(NAMES, STACK), {name: [] for name in NAMES}, set()
    for record in records:
        assert history.replay(record).status == "verified"
        assert record.starting_stacks == tuple(stacks[name] for name in record.players)
        stacks |= zip(record.players, record.finishing_stacks, strict=True)
        tables |= {(name, record.details["table"]) for name in record.players}
        for step in record.steps:
            if step.kind not in ("deal", "common", "show"):
                stored[record.players[step.seat]].append(step.kind)
    assert stacks == {each["name"]: each["stack"] for each in entrants}
    assert len(tables) > len(NAMES) + 4
    for name in NAMES:
        sent = [c["action"] for who, c, _ in witness.acknowledged if who == name and "action" in c]
        assert stored[name] == ["stay" if each in ("call", "check") else each for each in sent]
