"""Real Pathmark processes, and a client for them. The tests of jobs use these too."""

import json
import os
import re
import socket
import subprocess
import sysconfig
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPMessage
from pathlib import Path
from time import monotonic, sleep
from typing import Any, Self, TypeVar

import psutil

from service.settings import PREFIX, variable
from service.store.database import Database

T = TypeVar("T")

SCRIPTS = Path(sysconfig.get_path("scripts"))
BROKEN_LINE = (OSError, HTTPException)
PATIENCE_SECONDS = 90


def hanoi(disks: int, **fields: Any) -> dict[str, Any]:
    """A request of about 3 ** disks steps: 2 disks are done inline, and 7 in a worker."""
    return {"problem": {"kind": "hanoi", "disks": disks}, "algorithm": "bfs", **fields}


def endless(**fields: Any) -> dict[str, Any]:
    """A request that keeps a core busy, in little memory, until a limit stops it."""
    request = {"problem": {"kind": "hanoi", "disks": 30}, "algorithm": "iterative_deepening", "trace": False}
    return request | {"limits": {"max_seconds": 600}, "wait_seconds": 0, **fields}


def until(condition: Callable[[], T | None], what: str) -> T:
    deadline = monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert monotonic() < deadline, f"Waited in vain for {what}."
        sleep(0.03)
    return found


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_gone(process: psutil.Process) -> bool:
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Program:
    """A process with its descendants. It runs for the length of a `with` block, and can be killed and started again."""

    def __init__(self, folder: Path, name: str, command: Sequence[Any], **options: Any) -> None:
        self._command, self._options = list(map(str, command)), {"cwd": folder, **options}
        self._log = folder / f"{name}.log"

    def __enter__(self) -> Self:
        try:
            self.start()
        except AssertionError:
            self.kill()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        with self._log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = psutil.Popen(self._command, **streams, **self._options)
        until(lambda: self.process.poll() is not None or self._is_ready(), f"{self._command} to start")
        assert self.process.poll() is None, self.log

    def _is_ready(self) -> bool:
        return True

    @property
    def log(self) -> str:
        return self._log.read_text(errors="replace")

    def family(self) -> list[psutil.Process]:
        return [] if self.process.poll() is not None else [self.process, *self.process.children(recursive=True)]

    def kill(self) -> None:
        """SIGKILL for all at once: they are stopped first, so that none can notice another's end."""
        family = self.family()
        for send in (psutil.Process.suspend, psutil.Process.kill):
            for each in family:
                with suppress(psutil.NoSuchProcess):
                    send(each)
        self.process.wait()
        until(lambda: all(map(is_gone, family)), "killed processes to go")

    def stop(self) -> None:
        if self.process.poll() is None:
            self.process.terminate()
            with suppress(psutil.TimeoutExpired):
                self.process.wait(20)
        self.kill()


def environment(settings: Mapping[str, Any]) -> dict[str, str]:
    """These settings, and none of the caller's own."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
    return inherited | {variable(name): str(value) for name, value in settings.items()}


class Pathmark(Program):
    def __init__(self, folder: Path, command: Sequence[Any], settings: Mapping[str, Any]) -> None:
        self.settings = {"database_url": f"sqlite:///{folder / 'pathmark.sqlite3'}", "job_workers": 2, **settings}
        super().__init__(folder, command[0], [SCRIPTS / "pathmark", *command], env=environment(self.settings))

    def attempts(self) -> list[tuple[str, int]]:
        """The run and the worker's process id of each attempt so far, by the log."""
        return [(run_id, int(pid)) for run_id, pid in re.findall(r"INFO (\w+) Worker (\d+) begins", self.log)]

    def member(self, pid: int) -> psutil.Process | None:
        return next((each for each in self.family() if each.pid == pid), None)

    def freeze(self, worker: psutil.Process) -> None:
        """Between two of its writes."""
        with closing(Database(self.settings["database_url"])) as database, database.writing():
            worker.suspend()

    def worker_of(self, run_id: str, attempt: int = 1) -> psutil.Process:
        def pids() -> list[int]:
            return [pid for each, pid in self.attempts() if each == run_id][attempt - 1 :]

        return psutil.Process(until(pids, f"attempt {attempt} at a run")[0])


@dataclass(frozen=True)
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes
    seconds: float

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    """One connection, which is kept open. A path lies under /api/v1 unless it starts with two slashes."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        self.close = self._connection.close

    def call(self, method: str, path: str, body: Any = None, headers: Mapping[str, str] | None = None) -> Answer:
        address = path[1:] if path.startswith("//") else f"/api/v1{path.removeprefix('/api/v1')}"
        content = json.dumps(body).encode() if isinstance(body, dict) else body
        started = monotonic()
        try:
            with suppress(BrokenPipeError, ConnectionResetError):  # A refusal may come before the body's end.
                self._connection.request(method, address, content, dict(headers or {}))
            reply = self._connection.getresponse()
            return Answer(reply.status, reply.headers, reply.read(), monotonic() - started)
        except BROKEN_LINE:
            self.close()
            raise


class Server(Pathmark):
    def __init__(self, folder: Path, *options: Any, **settings: Any) -> None:
        self.port = free_port()
        super().__init__(folder, ["serve", "--port", self.port, *options], settings)

    def _is_ready(self) -> bool:
        try:
            return self.get("//healthz").status == 200
        except BROKEN_LINE:
            return False

    def call(self, method: str, path: str, body: Any = None, headers: Mapping[str, str] | None = None) -> Answer:
        with closing(Client(self.port)) as client:
            return client.call(method, path, body, headers)

    def get(self, path: str) -> Answer:
        return self.call("GET", path)

    def post(self, path: str, body: Any = None, headers: Mapping[str, str] | None = None) -> Answer:
        return self.call("POST", path, body, headers)

    def run(self, run_id: str) -> Any:
        answer = self.get(f"/runs/{run_id}")
        assert answer.status == 200, f"The run {run_id} is lost: {answer.body!r}"
        return answer.json

    def ended(self, run_id: str) -> Any:
        def if_ended() -> Any:
            return (run := self.run(run_id))["status"] not in ("queued", "running") and run

        return until(if_ended, f"the run {run_id} to end")
