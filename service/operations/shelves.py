"""The stored problems that this process keeps ready to search."""

from threading import Lock

from service.schemas.problems import Definition


class Shelf:
    """The problems that were used last, by id. A stored problem never changes, so none here is ever out of date."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._kept: dict[str, Definition] = {}
        self._lock = Lock()

    def get(self, id: str) -> Definition | None:
        with self._lock:
            if definition := self._kept.pop(id, None):
                self._kept[id] = definition
            return definition

    def put(self, id: str, definition: Definition) -> None:
        with self._lock:
            self._kept[id] = definition
            if len(self._kept) > self._room:
                del self._kept[next(iter(self._kept))]

    def drop(self, id: str) -> None:
        with self._lock:
            self._kept.pop(id, None)
