"""Real servers on loopback, and a program's way of using one."""

import asyncio
import json
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from random import Random
from types import SimpleNamespace

import httpx
import uvicorn
from websockets.sync.client import connect

from sevenstud import Deck
from sevenstud.server.addresses import Urls
from sevenstud.server.app import create_app
from sevenstud.server.people.owner import new_link
from sevenstud.server.serving import Server, listen
from sevenstud.server.storage.database import Database
from support.commands import note_run
from support.workers import ThreadAsProcess

_ids = count()
_routes = []
_HURRIED = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 20)})


def seeded(seed):
    rng = Random(seed)
    return lambda: Deck.shuffled(rng)


def eventually(check, seconds=20):
    give_up = time.monotonic() + seconds
    while not (outcome := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return outcome


class QuickServer(Server):
    """Uvicorn takes a fifth of a second to stop, which adds up over hundreds of tests."""

    async def main_loop(self):
        ticks = asyncio.create_task(super().main_loop())
        while not self.should_exit:
            await asyncio.sleep(0.01)
        ticks.cancel()

    async def shutdown(self, sockets=None):
        uvicorn.server.asyncio = _HURRIED
        try:
            await super().shutdown(sockets)
        finally:
            uvicorn.server.asyncio = asyncio


@contextmanager
def serving(folder, shuffle=None, port=0, shared_url=None, nearby_url=None):
    """Serve from a thread, so that a test can stack the deck and reach inside."""
    with listen("127.0.0.1", port) as listener, Database(folder) as database:
        app = create_app(
            database, Urls(shared_url, nearby_url), shuffle or seeded(1), ThreadAsProcess.start
        )
        # FastAPI works out each app's routes anew, which takes longer than most tests.
        app.router.routes = _routes[:] = _routes or app.router.routes
        server = QuickServer(app)
        thread = threading.Thread(target=server.run, args=[[listener]])
        with Site(f"http://127.0.0.1:{listener.getsockname()[1]}") as site:
            site.parts, site.listener, site.server = app.state.parts, listener, server
            site.lobby = site.parts.lobby
            thread.start()
            try:
                yield site
            finally:
                server.should_exit = True
                thread.join()


@contextmanager
def server_process(folder, port=0, *flags, python=sys.executable, **details):
    """Run `sevenstud serve`, and kill it without warning at the end."""
    command = [python, "-um", "sevenstud", "serve", "--no-browser", *flags]
    command += [f"--data={folder}", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **details) as process:
        try:
            with Site(re.search(r"http://\S+", process.stdout.readline())[0]) as site:
                site.process = process
                note_run("serve")
                yield site
        finally:
            process.kill()


class Site(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=f"{url}/api/v1", trust_env=False, timeout=60, verify=False)
        self.url, self.port = url, int(url.rpartition(":")[2])

    def table(self, *names, start=True, host=None, **settings):
        made = self.post("/tables", json={"pause": 0} | settings, headers=bearer(host))
        assert made.is_success, made.text
        table = Table(self, **made.json())
        for name in names:
            table.join(name).raise_for_status()
        if names and start:
            table.do("host", "start")
        return table

    def profile(self, code=None, device=None):
        """Return the token of a new device, which comes with a code or begins a profile."""
        return self.arrive(code, device).raise_for_status().json()["token"]

    def become_owner(self):
        token = self.profile()
        self.ask(token, "/owner", token=self.owners_token()).raise_for_status()
        return token

    def owners_token(self):
        self.call(self.parts.owner.note_address(self.url))
        return new_link(self.lobby.database.folder).token

    def call(self, work):
        """Run it on the server's own loop."""
        self.get("/server")  # It has started.
        return asyncio.run_coroutine_threadsafe(work, self.server.servers[0].get_loop()).result(20)

    def arrive(self, code, device=None, secret=None):
        body = {"secret": secret or f"secret number {next(_ids):010}", "code": code}
        return self.post("/arrivals" if code else "/profiles", json=body, headers=bearer(device))

    def ask(self, token, route, /, **body):
        return self.post(route, json=body, headers=bearer(token))

    def read(self, token, route):
        return self.get(route, headers=bearer(token))


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Table:
    def __init__(self, site, table, host_token):
        self.site, self.id, self.path = site, table, f"/tables/{table}"
        self.tokens = {"host": host_token}

    def _as(self, name):
        return bearer(name and self.tokens[name])

    def join(self, name, device=None, **fields):
        body = json.dumps({"name": name} | fields)
        answer = self.site.post(f"{self.path}/seats", content=body, headers=bearer(device))
        if answer.is_success:
            self.tokens[name] = answer.json()["token"]
        return answer

    def sign_in(self, device, name, **held):
        """Keep a device's seat token under `name`, and return both of its tokens."""
        tokens = self.site.ask(device, f"{self.path}/tokens", **held).raise_for_status().json()
        self.tokens[name] = tokens["token"]
        return tokens

    def code_for(self, player):
        answer = self.site.ask(self.tokens["host"], f"{self.path}/codes", player=player)
        return answer.raise_for_status().json()["code"]

    def get(self, name=None, route=""):
        return self.site.get(self.path + route, headers=self._as(name))

    def view(self, name=None):
        return self.get(name).raise_for_status().json()

    def seat(self, name):
        return next((seat for seat in self.view()["seats"] if seat["name"] == name), None)

    def send(self, name, type, **fields):
        body = json.dumps({"id": f"c{next(_ids)}", "type": type} | fields)
        return self.site.post(f"{self.path}/commands", content=body, headers=self._as(name))

    def do(self, name, type, **fields):
        answer = self.send(name, type, **fields)
        assert answer.is_success, answer.text
        return answer

    def to_act(self, watch=1):
        return _in_turn(self.get(None, f"?watch={watch}").json())

    def entrant(self, name):
        return next(each for each in self.view()["tournament"]["entrants"] if each["name"] == name)

    def next_move(self, choose=None, watch=1):
        """Return whose turn it is, and the fields of a move for him."""
        return self._move_for(self.to_act(watch), choose)

    def _move_for(self, name, choose):
        view = self.view(name)
        return name, {"turn": view["turn"]} | (choose or stay)(view["options"])

    def move(self, choose=None, watch=1):
        name, move = self.next_move(choose, watch)
        return self.do(name, "act", **move)

    def finish_hand(self, choose=None):
        view = self.view()
        number = view["hand"]["number"]
        while view["hand"]["number"] == number and not view["hand"]["over"]:
            name, move = self._move_for(_in_turn(view), choose)
            self.do(name, "act", **move)
            view = self.view()

    @property
    def room(self):
        self.view()
        return self.site.lobby.rooms[self.id]

    def start_with(self, stacks):
        """Start as if the players had bought in for these."""

        def bought_in(game):
            cash = game.contest
            accounts = [replace(a, bought=n) for a, n in zip(cash.players, stacks, strict=True)]
            for who, stack in enumerate(stacks):
                cash = replace(cash, tables=(cash.table.set_stack(who, stack),))
            return game.with_contest(replace(cash, players=tuple(accounts)))

        # Under the room's lock, or a page's request that is being saved would undo it.
        self.site.call(self.room.change(bought_in))
        self.do("host", "start")

    def skip_time(self, seconds=10_000):
        """Move each table's clock on."""
        for clock in self.room.clocks:
            clock.since -= seconds
            clock.asked -= seconds
            clock.announced_until -= seconds
            if clock.run_out:
                clock.run_out.ends -= seconds
        self.do("host", "show_dead")  # Any change makes the table look at its clock.

    def time_out(self):
        turn = self.view()["turn"]
        self.skip_time()
        eventually(lambda: self.view()["turn"] > turn)

    def next_hand(self):
        number = self.view()["hand"]["number"]
        self.skip_time()
        eventually(lambda: self.view()["hand"]["number"] > number)

    @contextmanager
    def socket(self, name=None, *, hello=True, query="", **options):
        url = f"ws://127.0.0.1:{self.site.port}/api/v1{self.path}/live{query}"
        with connect(url, proxy=None, **options) as socket:
            if hello:
                socket.send(json.dumps({"token": self.tokens.get(name)}))
            yield socket


def _in_turn(view):
    return next((s["name"] for s in view["seats"] if s["player"] == view["hand"]["to_act"]), None)


def stay(options):
    passive = "call" if options["to_call"] else "check"
    return {"action": "bring_in" if options["must_open"] else passive}


def fold(options):
    return {"action": "fold"} if options["may_fold"] else stay(options)


def at_random(rng):
    def choose(options):
        roll = rng.random()
        if roll < 0.25 and options["raise_to"]:
            return {"action": "raise", "to": options["raise_to"][0]}
        return fold(options) if roll > 0.88 else stay(options)

    return choose


def refused(answer):
    return answer.status_code, answer.json()["code"]


def all_in(options):
    return (
        {"action": "raise", "to": options["raise_to"][-1]} if options["raise_to"] else stay(options)
    )


def uneven_table(site, names, **settings):
    """Four players whose all-in makes three pots."""
    table = site.table(*names, start=False, no_limit=True, timer=0, **settings)
    table.start_with([100, 200, 300, 400])
    return table


def saved_table(site, saved):
    """A table of a stored fixture, from its id and its tokens."""
    table = Table(site, saved["id"], None)
    table.tokens = saved["tokens"]
    return table
