"""Every route, with every kind of token."""

import logging
import re

import pytest

from service.api.routes import resources
from tests.classroom.course import ASTAR, KEY, OWN, RIGHT, SOLVER_KEY, THREE, Course

ROUTES = [(each.method, each.path) for endpoints in resources().values() for each in endpoints]

# Written out here, not taken from the routes' own audiences, so that a wrong audience fails.
OF_A_CLASS = ("classes", "students", "assignments", "submissions")
LISTS = [("GET", "/runs"), ("GET", "/problems")]


@pytest.mark.parametrize("public", [False, True])
def test_each_caller_sees_only_what_is_theirs(make_api, caplog, public):
    caplog.set_level(logging.DEBUG)
    course = Course(make_api(key=KEY, solver_key=SOLVER_KEY, public_solver=public))
    owner, classmate, _ = course.enrol()
    outsider = Course(course.api, "Another class").enrol("Zoe Outsider")[0]
    homework = course.set(ASTAR, OWN, feedback="full")
    submission = course.hand_in(owner, homework["exercises"][0], RIGHT).json
    ids = {"classes": course.id, "students": owner["id"], "assignments": homework["id"], "extensions": owner["id"]}
    ids |= {"exercises": homework["exercises"][0]["id"], "submissions": submission["id"]}
    tokens = {"nobody": None, "solver": SOLVER_KEY, "forger": owner["token"][:-1] + "x"}
    tokens |= {"owner": owner["token"], "classmate": classmate["token"], "outsider": outsider["token"]}
    before = course.do("GET", homework["path"]), course.do("GET", course.list)

    for method, template in ROUTES:
        path = re.sub(r"/([\w-]+)/{\w+}", lambda found: f"/{found[1]}/{ids.get(found[1], 'none')}", template)
        body = {"message": "Look again."} if path.endswith("appeal") else {"answer": RIGHT, "preview": True}
        for caller, token in tokens.items():
            reply, where = course.api.call(method, path, body, token=token), f"{caller}: {method} {template}"
            expected = refusal_for(caller, method, template, public)
            assert reply.status_code == expected if expected else reply.status_code not in (401, 403, 500), where
            hidden = [owner["token"], classmate["token"], owner["email"]]
            hidden += [] if caller == "owner" else [submission["id"], '"007"']
            hidden += [] if caller in ("owner", "classmate") else [homework["id"], "Nguyễn", "Chapter 3"]
            assert not [each for each in hidden if each in reply.text], where

    before[0]["counts"]["open_appeals"] = 1
    assert (course.do("GET", homework["path"]), course.do("GET", course.list)) == before
    assert course.api.get("/my/assignments", token=KEY).status_code == 401
    assert not [token for token in (KEY, *tokens.values()) if token and token in caplog.text]


def refusal_for(caller, method, path, public):
    resource = path.split("/")[1]
    if resource == "my":
        foreign = {"owner": False, "classmate": path.startswith("/my/submissions"), "outsider": "{id}" in path}
        return 401 if caller not in foreign else 404 if foreign[caller] else 200
    if resource in OF_A_CLASS:
        return 403 if caller == "solver" else 401
    return None if caller == "solver" or (public and (method, path) not in LISTS) else 401


def test_deleting_removes_all_that_belongs(course):
    def left():
        with course.api.app.extensions["pathmark"].database.reading() as connection:
            tables = ("students", "exercises", "own_problems", "extensions", "submissions")
            return [connection.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar() for table in tables]

    students, homeworks = course.enrol(THREE), [course.set(ASTAR, OWN), course.set(ASTAR, OWN)]
    for homework in homeworks:
        for student in students:
            course.hand_in(student, homework["exercises"][0], RIGHT)
            course.do(
                "POST", f"{homework['path']}/extensions", {"student_id": student["id"], "due": "2999-01-01T00:00Z"}
            )
    assert left() == [3, 4, 6, 6, 6]
    course.do("DELETE", f"/students/{students[0]['id']}")
    assert left() == [2, 4, 4, 4, 4]
    course.do("DELETE", homeworks[0]["path"])
    assert left() == [2, 2, 2, 2, 2]
    course.do("DELETE", f"/classes/{course.id}")
    assert left() == [0, 0, 0, 0, 0]
    assert course.api.get("/my/assignments", token=students[1]["token"]).status_code == 401
