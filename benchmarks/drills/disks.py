"""A disk that fills up while the server writes to it."""

import resource
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import cycle, islice
from pathlib import Path

from benchmarks.drills.audit import audit
from benchmarks.drills.rig import Answer, Server, hanoi

_ROOM_BYTES = 2**19
_REFUSALS = 10


def full_disk(folder: Path, quick: bool) -> str:
    """On a small file system where one may be mounted, which takes root. Otherwise under a limit on the files' size."""
    disk = folder / "disk"
    disk.mkdir()
    rounds, acknowledged = 1 if quick else 5, dict[str, int]()
    settings = {"database_url": f"sqlite:///{disk / 'pathmark.sqlite3'}", "lease_seconds": 1, "access_log": False}
    with _small_file_system(disk) as mounted, Server(folder, **settings) as server:
        for _ in range(rounds):
            acknowledged |= fill(server, _ballast(disk) if mounted else size_limit(server, disk))
        audit(server, acknowledged)
    return (
        f"Filled {rounds} times, {'on a tmpfs' if mounted else 'under a limit on file size'}; {rounds * _REFUSALS} "
        f"refusals, each a 503; {len(acknowledged)} runs acknowledged, all done and whole with no restart."
    )


def fill(server: Server, shortage: AbstractContextManager[None]) -> dict[str, int]:
    """Write until runs are refused, and once more when there is room. Gives the disks of each acknowledged run."""
    acknowledged, refusals = {}, list[Answer]()

    def post(disks: int) -> Answer:
        answer = server.post("/runs", hanoi(disks, wait_seconds=0))
        if answer.status in (201, 202):
            acknowledged[answer.json["id"]] = disks
        else:
            refusals.append(answer)
        return answer

    first = server.ended(post(2).json["id"])
    with shortage:
        for disks in islice(cycle((2, 2, 2, 7)), 2000):
            if post(disks) and len(refusals) == _REFUSALS:
                break
        assert server.get(first["links"]["steps"]).status == 200, "Reading stopped with the writing."
    assert post(2).status in (201, 202), "There was room again, but no recovery."
    assert len(refusals) == _REFUSALS, "The disk never filled."
    for each in refusals:
        assert (each.status, b"disk is full" in each.body, "Retry-After" in each.headers) == (503, True, True), each
    return acknowledged


@contextmanager
def _small_file_system(disk: Path) -> Iterator[bool]:
    mounting = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk], capture_output=True)
    try:
        yield mounting.returncode == 0
    finally:
        if mounting.returncode == 0:
            subprocess.run(["umount", disk], check=True)


@contextmanager
def _ballast(disk: Path) -> Iterator[None]:
    (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free - _ROOM_BYTES))
    yield
    (disk / "ballast").unlink()


@contextmanager
def size_limit(server: Server, disk: Path) -> Iterator[None]:
    def limit(size: int) -> None:
        for process in server.family:
            process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(max(file.stat().st_size for file in disk.iterdir()) + _ROOM_BYTES)
    yield
    limit(resource.RLIM_INFINITY)
