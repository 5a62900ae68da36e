"""`sevenstud serve --share`, through stand-ins for the tunnels' programs."""

import json
import re
import socket
import ssl
import sys
from contextlib import contextmanager
from subprocess import STDOUT

import httpx
import psutil
import pytest
from support.serving import Site, Table, bearer, eventually, refused, server_process, serving
from support.tunnels import FUNNEL, PROGRAMS, StandIns
from websockets.sync.client import connect

from sevenstud.cli.console.sharing import TunnelNews, find_tunnel_program
from sevenstud.errors import StudError
from sevenstud.plumbing.tunnel_programs import TAILSCALE
from sevenstud.server import limits
from sevenstud.server.addresses import Urls, reach_of
from sevenstud.server.people.owner import new_link

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="guests come from 127.0.0.N")


@pytest.fixture
def stand_ins(tmp_path):
    return StandIns(tmp_path / "programs")


@contextmanager
def shared(stand_ins, *flags, **environment):
    data, environment = stand_ins.folder.parent / "data", stand_ins.environment | environment
    with server_process(data, 0, "--share", *flags, env=environment, stderr=STDOUT) as site:
        site.data = data
        yield site


def printed_until(site, wanted):
    printed = ""
    for line in site.process.stdout:
        printed += line
        if wanted in line:
            return printed
    pytest.fail(printed)


def next_address(site):
    return printed_until(site, "Friends anywhere join at").split()[-1]


def outside(stand_ins, url):
    """A guest whose page is at that address."""
    guest = Site(f"https://127.0.0.1:{stand_ins.port}")
    guest.headers.update({"Host": url.removeprefix("https://"), "Origin": url})
    return guest


def owner_of(site):
    owner = site.profile()
    site.ask(owner, "/owner", token=new_link(site.data).token).raise_for_status()
    return owner


def about(site):
    answer = site.get("/server").json()
    return answer["url"], answer["reach"], answer["tunnel"]


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.slow
@pytest.mark.parametrize("program", PROGRAMS)
def test_a_friend_plays_through_the_tunnel_and_cannot_choose_his_address(stand_ins, program):
    def guesses(address, count):
        transport = httpx.HTTPTransport(local_address=address, verify=False)
        with httpx.Client(transport=transport, trust_env=False, timeout=60) as guesser:
            for number in range(count):
                forged = dict.fromkeys(("X-Forwarded-For", "CF-Connecting-IP"), f"10.0.0.{number}")
                yield guesser.post(
                    f"{guest.url}/api/v1/arrivals",
                    json={"secret": "s" * 16, "code": "A GUESS"},
                    headers=forged | {"Host": guest.headers["Host"]},
                ).json()["code"]

    with shared(stand_ins, f"--tunnel={program}", FORWARDED_ALLOW_IPS="*") as site:
        url = next_address(site)
        assert "█" in printed_until(site, "traffic")
        assert about(site) == (url, "internet", "up")
        assert new_link(site.data).address == site.url
        hosted = site.table("Ada", start=False, host=owner_of(site), timer=0, pause=99)
        with outside(stand_ins, url) as guest:
            table = Table(guest, hosted.id, None)
            table.tokens = hosted.tokens
            table.join("Ben", guest.profile()).raise_for_status()
            hosted.do("host", "start")
            trusting = ssl.create_default_context()
            trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
            path = f"{url.replace('https', 'wss')}/api/v1{table.path}/live"
            line = socket.create_connection(("127.0.0.1", stand_ins.port))
            with connect(path, sock=line, ssl=trusting, origin=url, proxy=None) as live:
                live.send(json.dumps({"token": table.tokens["Ben"]}))
                table.finish_hand()
                eventually(lambda: json.loads(live.recv(20))["hand"]["over"])
        assert "too_fast" in guesses("127.0.0.2", 3 * limits.WRONG_CODES[0])
        assert list(guesses("127.0.0.3", 3)) == ["bad_code"] * 3


@pytest.mark.slow
def test_after_a_drop_the_new_address_takes_the_old_ones_place(stand_ins):
    with shared(stand_ins, "--tunnel=cloudflared") as site:
        old = next_address(site)
        stand_ins.have_trouble("offline")
        printed_until(site, "The tunnel has dropped")
        assert about(site) == (None, "computer", "down")
        stand_ins.crash()
        printed_until(site, "cloudflared says: failed to request quick Tunnel")
        stand_ins.have_trouble("")
        printed_until(site, "Old links no longer work")
        new = next_address(site)
        assert new != old and "█" in site.process.stdout.readline()
        with outside(stand_ins, new) as guest:
            assert about(guest) == (new, "internet", "up")
        assert site.ask(site.profile(), "/profile/codes").json()["url"].startswith(new)
        assert refused(site.get("/server", headers={"Origin": old})) == (403, "bad_origin")


@pytest.mark.slow
def test_a_stranger_gets_no_game_work_or_room_until_the_owner_says_so(stand_ins, tmp_path):
    def codes(token):
        routes = "/tables", "/clubs", "/odds", "/histories", "/board/steps", "/library/files"
        return [guest.ask(token, route).json().get("code") for route in routes]

    def is_open():
        return site.get("/server").json()["open_to_all"]

    with serving(tmp_path / "data") as site:
        owner = site.become_owner()
        site.ask(owner, "/owner/settings", open_to_all=True).raise_for_status()
    with shared(stand_ins) as site:
        assert refused(site.post("/tables")) == (403, "owner_opens")
        with outside(stand_ins, next_address(site)) as guest:
            stranger, friend = guest.profile(), guest.profile()
            assert codes(None) == codes(stranger) == ["owner_opens", *["players_only"] * 5]
            club = guest.ask(owner, "/clubs", name="Ours").json()["club"]
            assert guest.get(f"/clubs/{club}").is_success
            assert site.ask(stranger, "/clubs", name="At home").is_success
            site.table(host=owner).join("Ben", friend).raise_for_status()
            assert codes(friend)[0] == "owner_opens" and "players_only" not in codes(friend)
            site.ask(owner, "/owner/settings", open_to_all=True).raise_for_status()
            assert {"owner_opens", "players_only"}.isdisjoint(codes(stranger))
    with shared(stand_ins) as site:
        assert not is_open()
        site.post("/owner/settings", json={"open_to_all": False}, headers=bearer(owner))
    with serving(tmp_path / "data") as site:
        assert is_open()


@pytest.mark.slow
@pytest.mark.parametrize("how", ["stopped", "killed", "killed with its children"])
def test_the_tunnel_ends_with_the_server(stand_ins, how):
    with shared(stand_ins) as site:
        assert next_address(site) == f"https://{FUNNEL}"
        program = psutil.Process(*stand_ins.started)
        if how == "stopped":
            site.process.terminate()
            assert "dropped" not in site.process.stdout.read()
            assert site.process.wait(60) == 0 and not is_running(program)
        elif how == "killed with its children":
            psutil.Process(site.process.pid).suspend()  # or it would start another
            program.parent().kill()
    eventually(lambda: not is_running(program))


@pytest.mark.slow
def test_the_host_reads_what_the_program_needs_and_it_works_once_he_has_done_it(stand_ins):
    stand_ins.have_trouble("not operator")
    with shared(stand_ins) as site:
        printed = printed_until(site, "tailscale has stopped")
        assert "tailscale says: To not require root, use 'sudo tailscale set --operator" in printed
        assert "--tunnel cloudflared" in printed
        assert about(site) == (None, "computer", "starting")
        stand_ins.have_trouble("")
        assert next_address(site) == f"https://{FUNNEL}"


def test_the_programs_words_are_plain_text_and_are_not_repeated(capsys):
    news = TunnelNews(TAILSCALE, Urls(tunnel="starting"))
    for second in range(3):
        news.has_said(f"12:00:0{second} [red]no\x1b]0;title\x07")
    assert capsys.readouterr().out == "tailscale says: 12:00:00 [red]no?]0;title?\n"
    for _ in range(2):
        news.is_up(f"https://{FUNNEL}")
        news.has_dropped()
        news.has_said("12:00:00 [red]no\x1b]0;title\x07")
    printed = capsys.readouterr().out
    counts = [printed.count(each) for each in ("says", "join at", "same address")]
    assert counts == [2, 1, 1]


@pytest.mark.parametrize(
    ("system", "way"), [("win32", "winget"), ("darwin", "brew"), ("linux", "pkg.cloudflare.com")]
)
def test_with_neither_program_it_says_how_to_get_one(monkeypatch, system, way):
    monkeypatch.setattr("shutil.which", lambda _: None)
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(StudError, match=f"tailscale.com/download.*{re.escape(way)}"):
        find_tunnel_program(None)


def test_the_program_that_was_chosen_is_never_swapped_for_the_other(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(StandIns(tmp_path, programs=["cloudflared"]).folder))
    assert find_tunnel_program(None).program.name == "cloudflared"
    with pytest.raises(StudError, match="tailscale is not on the PATH"):
        find_tunnel_program("tailscale")


@pytest.mark.parametrize(
    ("flags", "blamed"),
    [
        ("--share --public-url=https://stud.example.org", "--public-url"),
        ("--tunnel=tailscale --public-url=https://stud.example.org", "--public-url"),
        ("--tunnel=ngrok", "tailscale or cloudflared"),
        ("--share --host=127.0.0.2", "--host"),
    ],
)
def test_flags_that_cannot_work_are_wrong_usage(sevenstud, stand_ins, monkeypatch, flags, blamed):
    monkeypatch.setenv("PATH", str(stand_ins.folder))
    command = "serve", "--port=0", "--no-browser", "--data=data", *flags.split()
    assert blamed in sevenstud(*command, status=2).stderr
    assert stand_ins.started == []


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("computer", "127.0.0.1:7777 localhost [::1]:7777"),
        ("network", "192.168.1.5:7777 100.101.1.2 [fd00::5]:7777 [fd00::5] pi:7777 mac.local:80"),
        ("internet", "stud.example.org stud.example.org:8443 8.8.8.8:7777 [2600::5]:7777"),
    ],
)
def test_an_address_shows_who_can_open_it(reach, hosts):
    assert {reach_of(f"http://{host}") for host in hosts.split()} == {reach}


def test_the_reach_is_that_of_the_link_which_the_caller_would_hand_out(tmp_path):
    nearby, public = "http://192.168.1.5:7777", "https://stud.example.org"
    with serving(tmp_path) as site:
        assert about(site) == (None, "computer", None)
        site.headers["Host"] = "192.168.1.6:7777"
        assert about(site) == (None, "network", None)
    with serving(tmp_path, nearby_url=nearby) as site:
        assert about(site) == (nearby, "network", None)
    with serving(tmp_path, shared_url=public, nearby_url=nearby) as site:
        assert about(site) == (public, "internet", None)
        site.parts.urls.tunnel = "down"
        assert about(site) == (nearby, "network", "down")
