"""The kind `water_jugs`."""

from typing import ClassVar

from marshmallow import fields, validate

from puzzles.water_jugs import WaterJugs
from service.schemas import values
from service.schemas.problems.base import Fields, MissingEnd, ProblemSchema

_JUGS = validate.Length(1, 32, error="Give from {min} to {max} jugs.")


class WaterJugsSchema(ProblemSchema):
    goal_fields = ("goal", "target")
    no_goal: ClassVar = {"target": 10**18}

    capacities = fields.List(values.whole(least=1), required=True, validate=_JUGS)
    target = values.whole("The amount wanted, in any jug.")
    goal = fields.List(values.whole(allow_none=True), metadata=values.described("An amount for each jug; null is any."))
    start = fields.List(values.whole(), metadata=values.described("Empty jugs if left out."))

    @staticmethod
    def build(given: Fields) -> WaterJugs:
        if "target" not in given and "goal" not in given:
            raise MissingEnd("Add 'target' (an amount in any jug) or 'goal' (one for each jug).", "/target")
        return WaterJugs(given["capacities"], given.get("target"), given.get("goal"), given.get("start"))
