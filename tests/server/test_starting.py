"""What `serve` prints, and the page that it opens."""

import os
import re
import sys
from contextlib import contextmanager
from subprocess import Popen

import pytest
from support.serving import Site
from support.tunnels import StandIns

from sevenstud.server.log import FILE_NAME

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="it uses a pseudo-terminal"),
]


@contextmanager
def started(folder, *flags, in_terminal):
    """Yield all that was printed, by the server and by a browser that only says its address."""
    ours, theirs = os.openpty() if in_terminal else os.pipe()
    command = [sys.executable, "-m", "sevenstud", "serve", "--port=0", f"--data={folder}", *flags]
    environment = os.environ | {"BROWSER": "echo opened %s", "NO_COLOR": "1", "TERM": "dumb"}
    with Popen(command, stdout=theirs, stderr=theirs, env=environment) as server:
        try:
            os.close(theirs)
            printed = ""
            while not re.search(r"opened \S+\s", printed):
                more = os.read(ours, 9999)
                assert more, printed
                printed += more.decode()
            yield printed
        finally:
            server.kill()
            os.close(ours)


def test_output_that_is_kept_holds_no_token(tmp_path):
    with started(tmp_path, in_terminal=False) as printed:
        assert "sevenstud owner" in printed and "#" not in printed
        assert "has started" in (tmp_path / FILE_NAME).read_text("utf-8")


def test_the_browser_that_is_opened_becomes_the_owner_only_if_there_is_none(tmp_path):
    with started(tmp_path, in_terminal=True) as printed:
        url, token = re.search(r"opened (\S+)/#owner=(\S+)", printed).groups()
        assert f"{url}/owner#token={token}" in printed
        with Site(url) as site:
            assert site.ask(site.profile(), "/owner", token=token).is_success
    with started(tmp_path, in_terminal=True) as printed:
        assert "/owner#token=" in printed and "#owner=" not in printed


def test_the_browser_that_a_shared_server_opens_always_becomes_the_owner(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{StandIns(tmp_path / 'programs').folder}:{os.environ['PATH']}")
    for _ in range(2):
        with started(tmp_path, "--share", in_terminal=True) as printed:
            url, token = re.search(r"opened (\S+)/#owner=(\S+)", printed).groups()
            assert url.startswith("http://127.0.0.1:") and f"{url}/owner#token={token}" in printed
            with Site(url) as site:
                host = site.profile()
                assert site.ask(host, "/owner", token=token).is_success
                assert site.ask(host, "/tables").is_success
