"""A game whose server is killed again and again."""

from itertools import count

from sevenstud import history
from sevenstud.history.formats import read_text
from support.serving import at_random, eventually


def places_in(view):
    return {each["name"]: each["place"] for each in view["tournament"]["entrants"] if each["place"]}


class Witness:
    """It plays for everyone, and remembers all that it was told."""

    def __init__(self, table, rng, stack):
        self.names, self.stack = [name for name in table.tokens if name != "host"], stack
        self.table, self.rng, self.choose = table, rng, at_random(rng)
        self.acknowledged, self.in_flight, self.ids = [], None, count()
        self.views, self.places = {}, {}

    def look(self, name):
        view, last = eventually(lambda: self.view_with_known_places(name)), self.views.get(name)
        assert sum(self.stacks_in(view).values()) == self.stack * len(self.names)
        if view["tournament"]:
            places = places_in(view)
            assert all(self.places.get(who, place) == place for who, place in places.items())
            assert not last or view["tournament"]["level"] >= last["tournament"]["level"]
            self.places |= places
        if last:
            assert view["turn"] >= last["turn"]
            if last["options"] and view["turn"] == last["turn"]:
                assert (view["hand"], view["options"]) == (last["hand"], last["options"])
        self.views[name] = view
        return view

    def view_with_known_places(self, name):
        """While one table is shown an all-in, the others are told no new place, of any player.

        So a place that one table knows may be late at another, but it must come.
        """
        view = self.table.view(name)
        is_late = view["tournament"] and not self.places.keys() <= places_in(view).keys()
        return None if is_late else view

    def stacks_in(self, view):
        if view["tournament"]:
            return {each["name"]: each["stack"] for each in view["tournament"]["entrants"]}
        return {row["name"]: self.stack + row["net"] for row in view["standings"]}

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
        name, out = self.rng.choice(self.names), len(self.places)
        view = self.look(name)
        if self.rng.random() < 0.03:
            self.send(name, "chat", text=f"line {len(self.acknowledged)}")
        elif view["hand"] and view["hand"]["to_act"] is not None:
            name = self.names[view["hand"]["to_act"]]
            if (view := self.look(name))["options"]:
                self.send(name, "act", turn=view["turn"], **self.choose(view["options"]))
                self.look(name)
        return len(self.places) > out

    def check_nothing_is_lost(self):
        moves = [each for each in self.acknowledged if each[1]["type"] == "act"]
        if moves:  # before it is sent again, which would make it anew
            name, _, answer = moves[-1]
            assert self.table.view(name)["turn"] >= answer["turn"]
        for name, command, answer in moves[-3:]:
            assert self.table.do(name, **command).json() == answer
        lines = [line["text"] for line in self.table.get(None, "/chat").json()["lines"]]
        said = [command["text"] for _, command, _ in self.acknowledged if "text" in command]
        assert lines[: len(said)] == said
        self.finish_sending()
        for name in self.names:
            self.look(name)

    def audit(self):
        """Hold an ended game's stored hands against all that was acknowledged, and return them."""
        records = list(read_text(self.table.get(None, "/hands.phhs").text, ""))
        assert [record.hand for record in records] == list(range(1, len(records) + 1))
        stacks, stored = dict.fromkeys(self.names, self.stack), {name: [] for name in self.names}
        for record in records:
            assert history.replay(record).status == "verified"
            assert record.starting_stacks == tuple(stacks[name] for name in record.players)
            stacks |= zip(record.players, record.finishing_stacks, strict=True)
            for step in record.steps:
                if step.kind not in ("deal", "common", "show"):
                    stored[record.players[step.seat]].append(step.kind)
        assert stacks == self.stacks_in(self.table.view())
        for name in self.names:
            sent = [c["action"] for who, c, _ in self.acknowledged if who == name and "action" in c]
            assert stored[name] == ["stay" if each in ("call", "check") else each for each in sent]
        places = sorted(self.places.values())
        assert all(place == places.index(place) + 1 for place in places)
        return records
