"""How long a newcomer waits, with nothing installed or compiled.

For each way of installing, it makes a new environment. It times the install, and then the first
turn and the first hint, both from the start of `sevenstud serve`. The first solution is timed in a
terminal, again with nothing compiled.
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import httpx

ROOT = Path(__file__).resolve().parents[1]
BOTS = "rookie", "shark", "caller", "rookie", "shark"  # as "Play against bots" has them


def run(*command: object, **variables: str) -> float:
    began = time.monotonic()
    words = [*map(str, command)]
    subprocess.run(words, check=True, capture_output=True, env=os.environ | variables)
    return time.monotonic() - began


def install(way: str, folder: Path) -> tuple[float, Path]:
    """Return the seconds that it took, and the command."""
    venv = folder / ".venv"
    if way == "clone":
        seconds = run("git", "clone", ROOT, folder) + run("make", "-C", folder, ".venv/product")
        return seconds, venv / "bin" / "sevenstud"
    source = f"git+{ROOT.as_uri()}"
    if way == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, source)
        source = str(next(folder.glob("*.whl")))
    seconds = run(sys.executable, "-m", "venv", venv) + run(venv / "bin" / "pip", "install", source)
    return seconds, venv / "bin" / "sevenstud"


def first_turn_and_hint(sevenstud: Path, data: Path) -> tuple[float, float]:
    began = time.monotonic()
    command = [str(sevenstud), "serve", "--no-browser", "--port=0", f"--data={data}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            (url,) = re.findall(r"http://\S+", server.stdout.readline())
            with httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=300) as api:
                table = sit_until_asked(api)
                turn = time.monotonic() - began
                api.get(f"{table}/hint").raise_for_status()
                return turn, time.monotonic() - began
        finally:
            server.terminate()


def sit_until_asked(api: httpx.Client) -> str:
    made = api.post("/tables", json={"name": "Guest", "timer": 0}).json()
    table = f"/tables/{made['table']}"
    api.headers["Authorization"] = f"Bearer {made['host_token']}"
    for fields in [*({"type": "add_bot", "bot": bot} for bot in BOTS), {"type": "start"}]:
        api.post(f"{table}/commands", json={"id": uuid4().hex, **fields}).raise_for_status()
    api.headers["Authorization"] = f"Bearer {made['token']}"
    while not api.get(table).json()["options"]:
        time.sleep(0.1)
    return table


def main() -> None:
    for way in sys.argv[1:] or ("clone", "wheel", "git"):
        with TemporaryDirectory() as name:
            folder = Path(name, "sevenstud")
            seconds, sevenstud = install(way, folder)
            turn, hint = first_turn_and_hint(sevenstud, Path(name, "data"))
            hand = ROOT / "examples" / "seventh-street.phh"
            solution = run(sevenstud, "solve", hand, NUMBA_CACHE_DIR=str(Path(name, "empty")))
            times = {"install": seconds, "turn": turn, "hint": hint, "solution": solution}
            print(way, *[f"{step} {taken:.0f} s" for step, taken in times.items()], sep=", ")


if __name__ == "__main__":
    main()
