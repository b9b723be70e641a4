"""Some faults of a problem show only during the search: a division by zero, a missing estimate."""

from collections.abc import Iterator
from contextlib import contextmanager

from puzzles.errors import InvalidInput
from service.search.games.foresight import WrongOption


@contextmanager
def faults_in_problem() -> Iterator[None]:
    """Their pointers start at the problem; make them start at the request."""
    try:
        yield
    except InvalidInput as error:
        if not isinstance(error, WrongOption):
            error.pointer = "/problem" + error.pointer
        raise
