"""The docs' Caddy set-up, for real, on loopback and with a certificate of its own."""

import json
import os
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
from support import ROOT
from support.serving import Site, bearer, eventually, refused, server_process
from websockets.sync.client import connect

from sevenstud.server import limits

pytestmark = pytest.mark.slow
ONLY_HERE = """{
    admin off
    local_certs
    skip_install_trust
    default_bind 127.0.0.1
    auto_https disable_redirects
    storage file_system FOLDER
}
"""


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("SEVENSTUD_NEEDS_BROWSER") else pytest.skip)("no Caddy")
    folder = tmp_path_factory.mktemp("caddy")
    with socket.create_server(("127.0.0.1", 0)) as free:
        name = f"localhost:{free.getsockname()[1]}"
    with server_process(folder / "data", 0, f"--public-url=https://{name}") as site:
        config = (ROOT / "deploy" / "Caddyfile").read_text("utf-8")
        config = config.replace(":7777", f":{site.port}").replace("stud.example.org", name)
        (folder / "Caddyfile").write_text(
            ONLY_HERE.replace("FOLDER", str(folder)) + config, "utf-8"
        )
        homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
        with subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | homes) as caddy:
            try:
                yield eventually(lambda: answering(f"https://{name}"), 60)
            finally:
                caddy.kill()


def answering(url):
    with Site(url) as site, suppress(httpx.TransportError):
        return site.get("/health").is_success and url


def test_a_hand_is_played_through_it_with_sockets(proxy):
    with Site(proxy) as site:
        site.headers["Origin"] = proxy
        assert site.get("/server").json()["url"] == proxy
        assert (
            "Secure" in site.post("/keepsake", headers=bearer(site.profile())).headers["set-cookie"]
        )
        table = site.table("Ada", "Ben", timer=0, pause=99)
        trusting = ssl.create_default_context()
        trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
        url = f"{proxy.replace('https', 'wss')}/api/v1{table.path}/live"
        with connect(url, ssl=trusting, origin=proxy, proxy=None) as live:
            live.send(json.dumps({"token": table.tokens["Ada"]}))
            assert json.loads(live.recv(20))["you"] == 0
            table.finish_hand()
            eventually(lambda: json.loads(live.recv(20))["hand"]["over"])
        foreign = site.post("/tables", headers={"Origin": "https://other.example.org"})
        assert refused(foreign) == (403, "bad_origin")


def test_limits_by_address_count_each_guest_whatever_he_says_of_himself(proxy):
    def guesses(address, count):
        transport = httpx.HTTPTransport(local_address=address, verify=False)
        with httpx.Client(transport=transport, trust_env=False, timeout=60) as guest:
            for number in range(count):
                yield guest.post(
                    f"{proxy}/api/v1/arrivals",
                    json={"secret": "s" * 16, "code": "A GUESS"},
                    headers={"X-Forwarded-For": f"127.0.1.{number}"},
                ).json()["code"]

    assert "too_fast" in guesses("127.0.0.2", 3 * limits.WRONG_CODES[0])
    assert list(guesses("127.0.0.3", 3)) == ["bad_code"] * 3
