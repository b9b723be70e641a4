"""A real `pathmark serve` on a free loopback port with a temporary database, and a keep-alive client."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from benchmarks.harness import check
from benchmarks.harness.programs import HOST, SCRIPTS, Program, environment, free_port, is_healthy

__all__ = ["API", "HOST", "Client", "Server", "listening", "serving"]

API = "/api/v1"

_PATIENCE_SECONDS = 600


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


class Server(Program):
    """A command that takes `--port` and answers /healthz. Its folder holds `pathmark.sqlite3` and `server.log`."""

    def __init__(self, folder: Path, command: Sequence[Any], settings: Mapping[str, object]) -> None:
        self.folder, self.port = folder, free_port()
        settings = {"database_url": f"sqlite:///{folder}/pathmark.sqlite3", **settings}
        super().__init__(folder, "server", [*command, "--port", self.port], env=environment(settings))

    def _is_ready(self) -> bool:
        return is_healthy(self.port)

    def client(self, token: str | None = None) -> Client:
        return Client(self.port, token)


def serving(**settings: object) -> AbstractContextManager[Server]:
    """`with serving(key="k") as server:` starts one with PATHMARK_KEY=k. No other PATHMARK_ variable is passed on."""
    return listening([SCRIPTS / "pathmark", "serve"], settings)


@contextmanager
def listening(command: Sequence[Any], settings: Mapping[str, object]) -> Iterator[Server]:
    with TemporaryDirectory(prefix="pathmark-") as folder, Server(Path(folder), command, settings) as server:
        yield server
