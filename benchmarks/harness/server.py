"""A real `pathmark serve` on a free loopback port with a temporary database, and a keep-alive client."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import Any

import msgspec
import psutil

from benchmarks.harness import check

HOST, API = "127.0.0.1", "/api/v1"

_PATIENCE_SECONDS = 600
_SECONDS_TO_START = 120


class Client:
    """One connection, for one thread. A path lies under /api/v1; a body of bytes goes as it is."""

    def __init__(self, port: int, token: str | None = None) -> None:
        self._connection = HTTPConnection(HOST, port, timeout=_PATIENCE_SECONDS)
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}

    def send(self, method: str, path: str, body: Any = None) -> tuple[int, bytes]:
        content = body if body is None or isinstance(body, bytes) else msgspec.json.encode(body)
        self._connection.request(method, API + path.removeprefix(API), content, self._headers)
        reply = self._connection.getresponse()
        return reply.status, reply.read()

    def call(self, method: str, path: str, body: Any = None) -> Any:
        """The reply's JSON. Any status but 2xx is a wrong answer."""
        status, text = self.send(method, path, body)
        check(200 <= status < 300, f"{method} {path} answered {status}: {text[:300]!r}")
        return msgspec.json.decode(text) if text else None

    def get(self, path: str) -> Any:
        return self.call("GET", path)

    def post(self, path: str, body: Any = None) -> Any:
        return self.call("POST", path, body)

    def close(self) -> None:
        self._connection.close()


@dataclass(frozen=True)
class Server:
    port: int
    folder: Path
    """Holds `pathmark.sqlite3` and `server.log`."""
    process: psutil.Process

    def client(self, token: str | None = None) -> Client:
        return Client(self.port, token)

    @property
    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]


def serving(**settings: object) -> AbstractContextManager[Server]:
    """`with serving(key="k") as server:` starts one with PATHMARK_KEY=k. No other PATHMARK_ variable is passed on."""
    return listening([sys.executable, "-P", "-c", "from service.cli import main; main()", "serve"], settings)


@contextmanager
def listening(command: Sequence[str], settings: Mapping[str, object]) -> Iterator[Server]:
    """Run a command that takes `--port` and answers /healthz, and end it afterwards."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory(prefix="pathmark-") as name, (Path(name) / "server.log").open("wb") as log:
        settings = {"database_url": f"sqlite:///{name}/pathmark.sqlite3", **settings}
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PATHMARK_")}
        environment |= {f"PATHMARK_{key.upper()}": str(value) for key, value in settings.items()}
        with subprocess.Popen([*command, "--port", str(port)], env=environment, stdout=log, stderr=log) as process:
            try:
                _await_health(port, process, Path(log.name))
                yield Server(port, Path(name), psutil.Process(process.pid))
            finally:
                process.terminate()


def _await_health(port: int, process: subprocess.Popen[bytes], log: Path) -> None:
    deadline = monotonic() + _SECONDS_TO_START
    while process.poll() is None and monotonic() < deadline:
        connection = HTTPConnection(HOST, port, timeout=_SECONDS_TO_START)
        with suppress(OSError):
            connection.request("GET", "/healthz")
            if connection.getresponse().status == 200:
                return connection.close()
        sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text()[-2000:]}")
