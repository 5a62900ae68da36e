"""Write the server's OpenAPI document to the given file."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sevenstud.server.addresses import Urls
from sevenstud.server.app import create_app
from sevenstud.server.storage.database import Database

with TemporaryDirectory() as folder, Database(Path(folder)) as database:
    document = create_app(database, Urls()).openapi()
Path(sys.argv[1]).write_text(json.dumps(document, indent=1) + "\n", "utf-8", newline="\n")
