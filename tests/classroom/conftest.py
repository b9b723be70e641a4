import pytest

from tests.classroom.course import KEY, SOLVER_KEY, Course
from tests.support.databases import database_url, make_api  # noqa: F401


@pytest.fixture
def course(make_api):  # noqa: F811
    """An empty class on a server with both keys."""
    return Course(make_api(key=KEY, solver_key=SOLVER_KEY))
