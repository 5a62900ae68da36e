"""Following a tunnel's program, and starting it again."""

import sys
from queue import SimpleQueue

import psutil
import pytest
from support.serving import eventually
from support.tunnels import FUNNEL, StandIns

from sevenstud.plumbing import tunnel
from sevenstud.plumbing.tunnel_programs import PROGRAMS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")


class News(SimpleQueue):
    """A listener that queues each call."""

    def __getattr__(self, name):
        return lambda *details: self.put((name, *details))

    def until(self, wanted):
        heard = [self.get(timeout=60)]
        while heard[-1][0] != wanted:
            heard.append(self.get(timeout=60))
        return heard


@pytest.fixture
def news(monkeypatch):
    monkeypatch.setattr(tunnel, "WAITS", (0.01, 0.02, 0.03))
    monkeypatch.setattr(tunnel, "PATIENCE", 600)
    monkeypatch.setattr(tunnel, "STEADY_AFTER", 600)
    return News()


@pytest.fixture
def stand_ins(tmp_path):
    return StandIns(tmp_path)


def opened(name, folder, news):
    return tunnel.Tunnel(PROGRAMS[name], str(folder / name), "http://127.0.0.1:8739", news)


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n", "utf-8")
    path.chmod(0o755)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_good_start_and_a_stop_give_no_news_but_the_address(stand_ins, news, name):
    with opened(name, stand_ins.folder, news):
        heard = news.until("is_up")
    (pid,) = stand_ins.started
    host = FUNNEL if name == "tailscale" else f"some-random-words-{pid}.trycloudflare.com"
    assert heard == [("is_up", f"https://{host}")]
    assert news.empty() and has_ended(pid)


def test_the_waits_grow_while_it_fails_and_begin_afresh_once_it_has_worked(
    stand_ins, news, monkeypatch
):
    monkeypatch.setattr(tunnel, "STEADY_AFTER", 0)
    stand_ins.have_trouble("offline")
    with opened("cloudflared", stand_ins.folder, news):
        tries = [news.until("has_ended") for _ in range(4)]
        assert [ended[1] for _, ended in tries] == [0.01, 0.02, 0.03, 0.03]
        assert all("api.trycloudflare.com: no such host" in said[1] for said, _ in tries)
        stand_ins.have_trouble("")
        news.until("is_up")
        stand_ins.crash()
        assert news.until("has_ended") == [("has_dropped",), ("has_ended", 0.01)]


def test_a_program_that_waits_for_the_host_is_heard_and_left_to_wait(stand_ins, news):
    stand_ins.have_trouble("not enabled")
    with opened("tailscale", stand_ins.folder, news):
        assert [news.until("has_said")[0][1] for _ in range(3)] == [
            "Funnel is not enabled on your tailnet.",
            "To enable, visit:",
            "https://login.tailscale.com/f/funnel?node=n1234",
        ]
        stand_ins.have_trouble("")
        assert news.until("is_up")[-1] == ("is_up", f"https://{FUNNEL}")
    assert len(stand_ins.started) == 1


def test_a_silent_program_is_reported_and_what_it_launched_ends_too(tmp_path, news, monkeypatch):
    monkeypatch.setattr(tunnel, "PATIENCE", 0)
    script(tmp_path / "tailscale", f"sleep 600 &\necho $! > '{tmp_path}/child'\nwait")
    (child := tmp_path / "child").touch()
    with opened("tailscale", tmp_path, news):
        assert news.until("is_slow") == [("is_slow",)]
        pid = int(eventually(lambda: child.read_text("utf-8")))
    eventually(lambda: has_ended(pid))


def test_a_program_that_cannot_be_run_is_reported(tmp_path, news):
    with opened("tailscale", tmp_path, news):
        (_, said), _ = news.until("has_ended")
    assert said.startswith("Cannot run") and "No such file" in said


def test_a_lost_connection_keeps_its_address_and_an_expired_one_is_replaced(stand_ins, news):
    with opened("cloudflared", stand_ins.folder, news):
        first = news.until("is_up")[-1]
        stand_ins.have_trouble("offline")
        dropped, (_, why) = news.until("has_said")
        assert dropped == ("has_dropped",) and "no recent network activity" in why
        for _ in range(2 * tunnel.REFUSALS):
            news.until("has_said")
        stand_ins.have_trouble("")
        assert news.until("is_up")[-1] == first
        stand_ins.have_trouble("expired")
        news.until("has_ended")
        stand_ins.have_trouble("")
        assert news.until("is_up")[-1] != first


def test_a_guests_request_in_the_output_is_not_shown_or_taken_for_the_address(tmp_path, news):
    lines = [
        "12:00 INF |  https://ours.trycloudflare.com  |",
        "12:01 ERR Request failed dest=https://ours.trycloudflare.com/t/SECRET type=http",
        "12:02 ERR Request failed dest=https://x.example/?https://theirs.trycloudflare.com type=ws",
    ]
    script(tmp_path / "cloudflared", "\n".join(f"echo '{line}'" for line in lines))
    with opened("cloudflared", tmp_path, news):
        heard = news.until("has_ended")
    assert heard[:-1] == [("is_up", "https://ours.trycloudflare.com"), ("has_dropped",)]
