"""Secrets, origins and limits."""

import json
import re
import socket
import threading
from random import Random

import pytest
from support.random_play import deck_changed_but_for
from support.serving import at_random, eventually, refused, server_process, serving
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sevenstud import Deck, StudError
from sevenstud.bots.caller import CallingStation
from sevenstud.server import addresses, limits


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), shared_url="https://stud.example.org") as site:
        yield site


def all_that_reaches(viewer, folder, deck, seed, variant):
    """Play one hand, and return every text that a viewer gets by any route."""
    with serving(folder, lambda: deck) as site:
        table = site.table("Ada", "Ben", "Noa", "Eli", timer=0, pause=99, variant=variant)
        choose, texts = at_random(Random(seed)), []
        with table.socket(viewer) as live:
            texts.append(live.recv(20))
            while not json.loads(texts[-1])["hand"]["over"]:
                table.move(choose)
                with table.socket(viewer) as reconnected:
                    texts += [table.get(viewer).text, reconnected.recv(20), live.recv(20)]
        texts.insert(0, table.get(viewer, "/log").text)
        assert '"over":true' in texts[0]
        download = table.get(viewer, "/hands.phhs").text
        assert "actions" in download
        return [*texts, re.sub(r"(?m)^(table|year|month|day|time) = .*", "", download)]


@pytest.mark.parametrize(
    ("viewer", "seed", "variant"),
    [
        ("Ada", 1, "high"),
        ("Ben", 2, "hilo"),
        ("Ada", 1, "razz"),
        ("host", 3, "razz"),
        (None, 5, "high"),
        (None, 5, "hilo"),
    ],
)
def test_changing_the_cards_that_a_player_cannot_see_changes_nothing_he_gets(
    tmp_path, viewer, seed, variant
):
    deck = Deck.shuffled(Random(seed))
    texts = all_that_reaches(viewer, tmp_path / "one", deck, seed, variant)
    # Worked out from the deck and the rules, so that a leak cannot excuse itself.
    hand = json.loads(texts[-2])["hand"]
    order = [each["player"] for each in hand["players"]]
    entitled = {*hand["shown"], {"Ada": 0, "Ben": 1}.get(viewer)}
    cards, visible = iter(deck.cards), set()
    for event in hand["events"]:
        if event["kind"] == "fold":
            order.remove(event["player"])
        elif event["kind"] == "street":
            for is_up in {3: (False, False, True), 7: (False,)}.get(event["street"], (True,)):
                dealt = [(player, next(cards)) for player in order]
                visible |= {card for player, card in dealt if is_up or player in entitled}
    other_deck = deck_changed_but_for(deck, visible)
    assert other_deck.cards[:8] != deck.cards[:8]
    assert all_that_reaches(viewer, tmp_path / "other", other_deck, seed, variant) == texts


def test_tokens_are_not_stored(tmp_path):
    with serving(tmp_path) as site:
        table = site.table("Ada", "Ben")
        table.join("Noa", secret="a secret of Noa's own")
        stored = b"".join(file.read_bytes() for file in tmp_path.glob("*.sqlite3*"))
    assert table.id.encode() in stored and b"a secret" not in stored
    assert not any(token.encode() in stored for token in table.tokens.values())


@pytest.mark.parametrize(
    ("origin", "host", "is_ours"),
    [
        ("http://192.168.1.7:7777", "192.168.1.7:7777", True),
        ("http://localhost:7777", "localhost:7777", True),
        ("https://stud.example.org", "127.0.0.1:7777", True),
        ("https://other.example", "127.0.0.1:7777", False),
        ("http://127.0.0.1:8000", "127.0.0.1:7777", False),
        ("http://rebound.example:7777", "rebound.example:7777", False),
        ("null", "127.0.0.1:7777", False),
    ],
)
def test_only_our_own_page_may_call(site, origin, host, is_ours):
    answer = site.post("/tables", headers={"Origin": origin, "Host": host})
    assert answer.is_success if is_ours else refused(answer) == (403, "bad_origin")


def test_another_sites_socket_is_refused(site):
    with pytest.raises(InvalidStatus), site.table().socket(origin="https://other.example"):
        pass


def test_pages_carry_a_strict_policy(site):
    policy = site.get(site.url).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert site.table().get().headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    "name",
    [
        "",
        "  ",
        "x" * 25,
        "a\x1b[2J",
        "\u200b\u202e",
        "\ud800",
        "\u0301",
        "\u3164",
        "\u2800",
        "\uffa0\u200d",
    ],
)
def test_a_name_must_be_short_and_printable(site, name):
    assert site.table().join(name).status_code in (400, 422)


@pytest.mark.parametrize(
    "twin",
    ["A\u200dnn", "Ａｎｎ", "ANN", "Ann\u2800", "\u3164Ann", "An\u034fn", "Ann\ufe0f", "𝐀𝐧𝐧"],
)
def test_a_name_cannot_pass_for_another(site, twin):
    assert refused(site.table("Ann", start=False).join(twin)) == (409, "name_taken")


@pytest.mark.parametrize("name", ["👩\u200d🚀", "❤\ufe0f", "דנה Dana", "Zoë", "Änn"])
def test_an_ordinary_name_is_kept_as_typed(site, name):
    assert site.table("Ann", name, start=False).seat(name)


def test_a_name_cannot_be_taken_twice_nor_a_seat_found_at_a_full_table(site):
    table = site.table("Ada", start=False, seats=2)
    assert refused(table.join(" a\u200bDA ")) == (409, "name_taken")
    assert table.join("<b>בן</b>").is_success
    assert refused(table.join("Noa")) == (409, "table_full")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", "bad_request"),
        (b"\xff\xfe\x00", "bad_request"),
        (b"[" * 4000, "bad_request"),
        (b'{"stakes": "40/20"}', "bad_rules"),
        (b'{"stakes": "\\ud800"}', "bad_stakes"),
        (b'{"stack": 0}', "bad_amount"),
        (b'{"stack": 999999999999999}', "bad_amount"),
        (b'{"stack": true}', "bad_request"),
        (b'{"pause": NaN}', "bad_request"),
        (b'{"seats": 9}', "bad_request"),
        (b'{"steaks": "1/2"}', "bad_request"),
        (b" " * 5000, "too_large"),
        ([b" " * 3000] * 2, "too_large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_a_code(site, body, code):
    answer = site.post("/tables", content=body)
    assert (answer.is_client_error, answer.json()["code"]) == (True, code)


@pytest.mark.parametrize("start", [b"GET /", b"GET / HTTP/1.1\r\nX: "])
def test_endless_headers_are_refused(site, start):
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as client:
        client.sendall(start + b"x" * limits.HEADER_BYTES)
        assert client.recv(100).startswith(b"HTTP/1.1 400")


def test_an_unknown_table_or_route_is_a_404(site):
    assert refused(site.get("/tables/%00%ff")) == (404, "no_such_table")
    assert refused(site.get("/nothing")) == (404, "not_found")


def closing_reason(live):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            live.recv(20)
    return closed.value.rcvd.code, closed.value.rcvd.reason


@pytest.mark.parametrize(
    ("messages", "reason"),
    [(['{"token": "x"}'], "bad_token"), (["["], "bad_request"), (["{}"] * 22, "too_fast")],
)
def test_a_bad_socket_is_closed_with_a_code(site, messages, reason):
    with site.table().socket(hello=False) as live:
        for message in messages:
            live.send(message)
        assert closing_reason(live) == (1008, reason)


def test_a_huge_socket_message_is_refused(site):
    with site.table().socket(hello=False) as live:
        live.send(" " * 5000)
        assert closing_reason(live)[0] == 1009


def test_spectators_cannot_crowd_out_a_player(site, monkeypatch):
    monkeypatch.setattr(limits, "SPECTATORS", 1)
    table = site.table("Ada", "Ben")
    with table.socket() as first:
        first.recv(20)
        with table.socket() as second, table.socket("Ada") as ada:
            assert closing_reason(second) == (1008, "too_many_connections")
            assert json.loads(ada.recv(20))["you"] == 0


def test_a_flood_of_commands_is_refused_but_a_legal_move_never_is(site, monkeypatch):
    monkeypatch.setattr(limits, "COMMANDS", (3, 0))
    table = site.table("Ada", "Ben")
    codes = [table.send("Ada", "sit_in").status_code for _ in range(4)]
    assert codes == [200, 200, 200, 429]
    table.finish_hand()


@pytest.mark.parametrize(
    ("limit", "value", "code"),
    [("NEW_TABLES", (1, 0), "too_fast"), ("STORED_TABLES", 1, "too_many_tables")],
)
def test_tables_are_limited(tmp_path, monkeypatch, limit, value, code):
    monkeypatch.setattr(limits, limit, value)
    with serving(tmp_path) as site:
        site.table()
        assert refused(site.post("/tables")) == (429, code)


def test_a_thinking_bot_holds_nobody_up(site, monkeypatch):
    thinking, done = threading.Event(), threading.Event()

    def ponder(self, view, rng):
        thinking.set()
        done.wait(60)
        raise RuntimeError("a broken bot")

    monkeypatch.setattr(CallingStation, "act", ponder)
    table = site.table("Ada", start=False)
    table.do("host", "add_bot", bot="caller")
    table.do("host", "start")
    if table.to_act() == "Ada":
        table.move()
    assert thinking.wait(20)
    turn = table.view()["turn"]
    assert table.join("Ben").is_success
    site.table("Noa", "Eli").finish_hand()
    assert table.view()["turn"] == turn
    done.set()
    eventually(lambda: table.view()["turn"] > turn)
    table.do("host", "pause")


def test_a_client_that_does_not_read_holds_nobody_up(site):
    table = site.table("Ada", "Ben", stack=10**6)
    site.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    deaf.connect(("127.0.0.1", site.port))
    with table.socket("Ada", sock=deaf, max_queue=1, close_timeout=0), table.socket("Ben") as ben:
        ben.recv(20)
        for turn in range(1, 80):
            table.move()
            while json.loads(ben.recv(20))["turn"] < turn:
                pass
        backlogs = [len(each._views) for each in site.lobby.rooms[table.id].audience.watchers]
        assert max(backlogs) == 16


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Stud.Example.org:443/", "https://stud.example.org"),
        ("stud.example.org:8443", "https://stud.example.org:8443"),
    ],
)
def test_a_public_url_is_read_as_a_browser_would_send_it(typed, origin):
    assert addresses.origin_of(typed) == origin


@pytest.mark.parametrize("typed", ["ftp://x", "https://x/stud", "https://", "https://x:y", "a b"])
def test_a_bad_public_url_is_refused(typed):
    with pytest.raises(StudError):
        addresses.origin_of(typed)


@pytest.mark.slow
def test_the_command_gives_the_address_for_friends_and_a_qr_code(tmp_path):
    with server_process(tmp_path, 0, "--public-url=stud.example.org") as site:
        assert site.url.startswith("http://127.0.0.1:")
        assert site.get("/server").json()["url"] == "https://stud.example.org"
        site.process.kill()
        output = site.process.stdout.read()
    assert "Friends join at https://stud.example.org" in output
    assert "█" in output or "\x1b[7m" in output
