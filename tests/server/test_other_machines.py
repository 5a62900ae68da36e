"""What differs on Windows, on macOS and on other networks, as far as it can be shown here."""

import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import httpx
import ifaddr
import psutil
import pytest
from support.serving import bearer, serving

from sevenstud.server import addresses, limits
from sevenstud.server.serving import listen
from sevenstud.server.storage.database import FILE_NAME

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's signals and limits")


def with_adapters(monkeypatch, *cards):
    def adapter(name, address):
        ip, _, prefix = address.partition("/")
        ip = (ip, 0, 0) if ":" in ip else ip
        return ifaddr.Adapter(name, name, [ifaddr.IP(ip, int(prefix), name)])

    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*card) for card in cards])


def bound_to(host, *, v6_only=False):
    """A stand-in, so that no test listens beyond loopback."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return SimpleNamespace(
        family=family, getsockname=lambda: (host, 7777), getsockopt=lambda *_: v6_only
    )


@pytest.mark.parametrize("home", [("wlan0", "10.0.0.23/24"), ("Wi-Fi", "172.20.10.2/28")])
@pytest.mark.parametrize(
    "other",
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"),
        ("Ethernet 3", "192.168.56.1/24"),
        ("vEthernet (WSL)", "192.168.80.7/20"),
        ("bridge100", "192.168.64.1/24"),
        ("virbr0", "192.168.122.1/24"),
        ("docker0", "172.17.0.1/16"),
        ("utun4", "192.168.200.6/24"),
        ("office", "192.168.9.2/32"),
        ("mesh", "100.101.102.103/10"),
    ],
)
def test_the_homes_network_comes_before_a_vpn_or_a_virtual_machine(monkeypatch, home, other):
    with_adapters(monkeypatch, ("lo", "127.0.0.1/8"), other, ("eth1", "169.254.3.4/16"), home)
    assert addresses.urls_nearby(bound_to("0.0.0.0")) == [
        (f"http://{address.partition('/')[0]}:7777", name) for name, address in (home, other)
    ]


@pytest.mark.parametrize(
    ("listener", "hosts"),
    [
        (bound_to("0.0.0.0"), ["127.0.0.1", "10.0.0.2"]),
        (bound_to("::"), ["127.0.0.1", "10.0.0.2", "[fd00::2]"]),
        (bound_to("::", v6_only=True), ["[::1]", "[fd00::2]"]),
        (bound_to("::1", v6_only=True), ["[::1]"]),
        (bound_to("10.0.0.2"), ["10.0.0.2", "10.0.0.2"]),
    ],
)
def test_only_addresses_that_are_listened_on_are_given(monkeypatch, listener, hosts):
    with_adapters(monkeypatch, ("a", "fd00::2/64"), ("a", "fe80::2/64"), ("a", "10.0.0.2/24"))
    urls = [addresses.url_here(listener), *(url for url, _ in addresses.urls_nearby(listener))]
    assert urls == [f"http://{host}:7777" for host in hosts]


def test_an_invitation_uses_the_address_by_which_the_host_came(tmp_path):
    guess = "http://192.168.56.1:7777"
    with serving(tmp_path, nearby_url=guess) as site:
        for host, url in [("localhost:7777", guess), ("10.0.0.2:7777", "http://10.0.0.2:7777")]:
            assert site.get("/server", headers={"Host": host}).json()["url"] == url
        assert site.get("/server").json()["url"] == guess


def test_a_home_counts_as_one_address():
    same = [("::ffff:10.0.0.2", "10.0.0.2"), ("2001:db8:0:1::5", "2001:db8:0:1:aa::6")]
    others = [("::ffff:10.0.0.2", "::ffff:10.0.0.3"), ("2001:db8:0:1::5", "2001:db8:0:2::5")]
    counts = [len(set(map(addresses.household_of, pair))) for pair in same + others]
    assert counts == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("number", "words"), [(10048, "in use"), (10013, "keeps that port"), (10049, "not an address")]
)
def test_windows_numbers_for_a_bad_port_have_words(monkeypatch, number, words):
    def refuse(*_, **__):
        raise OSError(number, "Unknown error")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(ValueError, match=words):
        listen("127.0.0.1", 7777)


@on_linux
@pytest.mark.slow
def test_ctrl_break_closes_the_database_and_the_limit_on_open_files_is_raised(tmp_path):
    script = (
        "import resource, signal; signal.SIGBREAK = signal.SIGUSR1;"
        "most = resource.getrlimit(resource.RLIMIT_NOFILE)[1];"
        "resource.setrlimit(resource.RLIMIT_NOFILE, (256, most));"
        "from sevenstud.cli import main; main()"
    )
    command = [sys.executable, "-uc", script, "serve", "--no-browser", "--port=0"]
    with subprocess.Popen([*command, f"--data={tmp_path}"], stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().split()[-1].decode()
            httpx.post(f"{url}/api/v1/tables", trust_env=False, timeout=60).raise_for_status()
            allowed, most = psutil.Process(server.pid).rlimit(psutil.RLIMIT_NOFILE)
            server.send_signal(signal.SIGUSR1)
            assert server.wait(60) == 0
        finally:
            server.kill()
    assert allowed == min(most, limits.OPEN_FILES)
    assert [path.name for path in tmp_path.glob("*.sqlite3*")] == [FILE_NAME]


def test_a_cookie_brings_a_profile_back_and_opens_nothing_else(tmp_path):
    with serving(tmp_path) as site:
        assert site.post("/keepsake").json() == {"token": None, "name": None}
        phone = site.profile()
        site.ask(phone, "/profile", name="Ada")
        cookie = site.post("/keepsake", headers=bearer(phone)).headers["set-cookie"]
        assert {"HttpOnly", "Path=/api/v1/keepsake", "SameSite=lax"} <= set(cookie.split("; "))
        assert site.post("/keepsake").json() == {"token": phone, "name": "Ada"}
        assert site.get("/profile", headers={"Cookie": cookie.split(";")[0]}).status_code == 401
        assert site.post("/keepsake", headers={"Origin": "http://127.0.0.1:1"}).status_code == 403
        laptop = site.profile(site.ask(phone, "/profile/codes").json()["code"])
        site.ask(laptop, "/profile/sign-out")
        assert site.post("/keepsake").json()["token"] is None
