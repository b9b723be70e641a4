"""Write down what this version offers and stores: `python -m tests.promises.record`, once for each release."""

import json
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from service.settings import Settings
from tests.promises import journey
from tests.promises.offer import offer
from tests.support.api import Api

RELEASES = Path(__file__).parent / "releases"
KEY = "the-teachers-key"


def exchange(api, method, path, body, token):
    reply = api.call(method, path, body, token)
    content = reply.json if reply.is_json and reply.data else None
    asked = {"method": method, "path": path, "body": body, "token": token}
    return asked | {"status": reply.status_code, "type": reply.mimetype, "reply": content}


def record(folder, file):
    api, exchanges = Api(Settings(database_url=f"sqlite:///{file}", key=KEY)), []

    def call(method, path, body=None, token=KEY, status=None):
        exchanges.append(made := exchange(api, method, path, body, token))
        assert made["status"] == status or made["status"] < 300, made
        return made["reply"]

    def read(path, token=KEY):
        call("GET", path, token=token)
        exchanges[-1]["shows_stored_data"] = True

    journey.take(call, read)
    with closing(sqlite3.connect(file)) as connection:
        dump = list(connection.iterdump())
    requests = [json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in exchanges]
    folder.mkdir(parents=True)
    for name, lines in {"requests.jsonl": requests, "database.sql": dump, "offer.txt": offer(api)}.items():
        (folder / name).write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        record(RELEASES / version("pathmark"), Path(scratch) / "pathmark.sqlite3")
