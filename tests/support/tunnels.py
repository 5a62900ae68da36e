"""Stand-ins for `tailscale` and `cloudflared`: HTTPS proxies on loopback, which print what the real
programs print and add the same headers. To play through one by hand:

    python tests/support/tunnels.py FOLDER PORT

A guest who connects from 127.0.0.N seems to come from 203.0.113.N. Nothing leaves this computer.
"""

import asyncio
import os
import re
import shlex
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

PROGRAMS = "tailscale", "cloudflared"
FUNNEL = "stud-laptop.tail1234.ts.net"
_EXPIRED = 'Register tunnel error from server side error="Unauthorized: Tunnel not found"'
_TIMED_OUT = 'Serve tunnel error error="timeout: no recent network activity"'


class StandIns:
    """Put `folder` on the PATH. Whatever its name, the public address is then served at `port`."""

    def __init__(self, folder, port=0, programs=PROGRAMS):
        self.folder = Path(folder).resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        with socket.create_server(("127.0.0.1", port)) as free:
            self.port = free.getsockname()[1]
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=x"
        files = ["-keyout", self.folder / "key.pem", "-out", self.folder / "certificate.pem"]
        subprocess.run(["openssl", *request.split(), *files], check=True, capture_output=True)
        for name in programs:
            command = [sys.executable, "-I", str(Path(__file__).resolve()), str(self.folder)]
            script = f'#!/bin/sh\nexec {shlex.join(command)} {self.port} {name} "$@"\n'
            (self.folder / name).write_text(script, "utf-8")
            (self.folder / name).chmod(0o755)

    @property
    def environment(self):
        """With nothing else on the PATH, a real program is never run."""
        return os.environ | {"PATH": str(self.folder)}

    @property
    def chromium_flags(self):
        there = f"127.0.0.1:{self.port}"
        rules = f"MAP *.trycloudflare.com {there}, MAP *.ts.net {there}"
        return [f"--host-resolver-rules={rules}", "--ignore-certificate-errors"]

    @property
    def started(self):
        """The process id of each run so far."""
        return [int(each) for each in _read(self.folder / "started").split()]

    def have_trouble(self, name):
        """See `_tailscale` and `_cloudflared` for the names. With "", all is well again."""
        (self.folder / "next trouble").write_text(name, "utf-8")
        (self.folder / "next trouble").replace(self.folder / "trouble")

    def crash(self):
        os.kill(self.started[-1], signal.SIGKILL)


def _read(path):
    return path.read_text("utf-8").strip() if path.exists() else ""


class _Proxy:
    def __init__(self, folder, port, target, forwarding):
        self.folder, self.port, self.target = folder, port, urlsplit(target)
        self.forwarding = forwarding
        self.guests = set()

    @property
    def trouble(self):
        return _read(self.folder / "trouble")

    async def until_trouble(self, is_wanted):
        while not is_wanted(self.trouble):
            await asyncio.sleep(0.05)

    async def open(self, name):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.folder / "certificate.pem", self.folder / "key.pem")
        self.name = name
        self.server = await asyncio.start_server(self._serve, "127.0.0.1", self.port, ssl=tls)

    def close(self):
        self.server.close()
        for guest in self.guests:
            guest.transport.abort()

    async def _serve(self, reader, guest):
        """One request, or one WebSocket, to a connection."""
        self.guests.add(guest)
        with suppress(OSError, asyncio.IncompleteReadError):
            head = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip()
            request, *lines = head.split("\r\n")
            headers = {k.lower(): v for k, _, v in (line.partition(": ") for line in lines)}
            if headers.get("host") != self.name:
                guest.write(b"HTTP/1.1 530 No such tunnel\r\ncontent-length: 0\r\n\r\n")
            else:
                address = re.sub(r".*\.", "203.0.113.", guest.get_extra_info("peername")[0])
                headers |= self.forwarding(headers, address)
                if "upgrade" not in headers:
                    headers["connection"] = "close"
                lines = [request, *[f"{k}: {v}" for k, v in headers.items()], "", ""]
                await self._forward("\r\n".join(lines).encode("latin-1"), reader, guest)
        self.guests.discard(guest)
        guest.close()

    async def _forward(self, head, reader, guest):
        answers, server = await asyncio.open_connection(self.target.hostname, self.target.port)
        server.write(head)
        sending = asyncio.create_task(_copy(reader, server))
        await _copy(answers, guest)
        sending.cancel()
        server.close()


async def _copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


def _tailscales_headers(headers, address):
    """It replaces any that the guest sent."""
    return {
        "x-forwarded-for": address,
        "x-forwarded-host": headers["host"],
        "x-forwarded-proto": "https",
        "tailscale-funnel-request": "?1",
    }


def _cloudflares_headers(headers, address):
    """It appends to the guest's own X-Forwarded-For."""
    return {
        "x-forwarded-for": ",".join(filter(None, [headers.get("x-forwarded-for"), address])),
        "x-forwarded-proto": "https",
        "cf-connecting-ip": address,
        "cf-visitor": '{"scheme":"https"}',
    }


async def _tailscale(folder, port, arguments):
    verb, target = arguments
    assert verb == "funnel" and target.startswith("http://127.0.0.1:")
    proxy = _Proxy(folder, port, target, _tailscales_headers)
    if proxy.trouble == "not operator":
        sys.exit(
            "sending serve config: Access denied: serve config denied\n\n"
            f"Use 'sudo tailscale funnel {target}'.\n"
            "To not require root, use 'sudo tailscale set --operator=$USER' once."
        )
    if proxy.trouble == "not enabled":
        print("\nFunnel is not enabled on your tailnet.\nTo enable, visit:")
        print("\n         https://login.tailscale.com/f/funnel?node=n1234\n", flush=True)
        await proxy.until_trouble(lambda name: not name)
        print("Success.")
    await proxy.open(FUNNEL)
    print(f"Available on the internet:\n\nhttps://{FUNNEL}/\n|-- proxy {target}\n")
    print("Press Ctrl+C to exit.", flush=True)
    await asyncio.Event().wait()


def _log(line):
    print(time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), line, file=sys.stderr, flush=True)


async def _cloudflared(folder, port, arguments):
    assert arguments[0] == "tunnel"
    proxy = _Proxy(folder, port, arguments[arguments.index("--url") + 1], _cloudflares_headers)
    if "--config" in arguments:
        _log(f"ERR Configuration file {arguments[arguments.index('--config') + 1]} was empty")
    _log("INF Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    _log("INF Requesting new quick Tunnel on trycloudflare.com...")
    if proxy.trouble == "offline":
        sys.exit(
            'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": '
            "dial tcp: lookup api.trycloudflare.com: no such host"
        )
    name = f"some-random-words-{os.getpid()}.trycloudflare.com"
    await proxy.open(name)
    news = (
        "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    )
    edge = f"+{'-' * (len(news) + 4)}+"
    for line in (edge, f"|  {news}  |", f"|  {f'https://{name}':{len(news)}}  |", edge):
        _log(f"INF {line}")
    while True:
        _log("INF Registered tunnel connection connIndex=0 event=0 location=tlv01 protocol=quic")
        await proxy.until_trouble(bool)
        proxy.close()
        while proxy.trouble:
            _log(f"ERR {_EXPIRED if proxy.trouble == 'expired' else _TIMED_OUT} connIndex=0")
            _log("INF Retrying connection in up to 1s connIndex=0")
            await asyncio.sleep(0.1)
        await proxy.open(name)


def _main(folder, port, program=None, *arguments):
    if program is None:
        flags = shlex.join(StandIns(folder, int(port)).chromium_flags)
        print(f"PATH={Path(folder).resolve()}:$PATH sevenstud serve --share\nchromium {flags}")
        return
    with Path(folder, "started").open("a", encoding="utf-8") as started:
        print(os.getpid(), file=started)
    run = _tailscale if program == "tailscale" else _cloudflared
    asyncio.run(run(Path(folder), int(port), arguments))


if __name__ == "__main__":
    _main(*sys.argv[1:])
