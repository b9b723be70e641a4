import pytest

from tests.support.cases import every_case, seen


@pytest.mark.parametrize("case", every_case())
def test_a_case_gets_its_right_answer(shared_api, case):
    expect = dict(case["expect"])
    reply = shared_api.post("/grades" if "answer" in case["request"] else "/runs", case["request"])
    assert reply.status_code == expect.pop("status", 201), reply.text
    if "mentions" in expect:
        assert expect.pop("mentions") in reply.text
    for field, wanted in expect.items():
        close_enough = pytest.approx(wanted) if isinstance(wanted, float) else wanted
        assert seen(shared_api, reply.json, field, wanted) == close_enough, field
