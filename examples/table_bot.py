"""Take a seat at a table and call everything. Usage: table_bot.py LINK NAME"""

import json
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

link, name = sys.argv[1:]
table = link.replace("/t/", "/api/v1/tables/")
headers = {"Content-Type": "application/json"}


def ask(route: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(table + route, data, headers)) as answer:
        return json.load(answer)


headers["Authorization"] = "Bearer " + ask("/seats", {"name": name})["token"]
while (view := ask(""))["status"] != "ended":
    if options := view["options"]:
        action = "bring_in" if options["must_open"] else "call" if options["to_call"] else "check"
        turn = view["turn"]
        try:
            ask("/commands", {"id": str(turn), "type": "act", "turn": turn, "action": action})
        except HTTPError as refusal:  # The host may have paused, or the time run out.
            print(json.load(refusal)["message"])
    else:
        time.sleep(0.1)
