"""What the schema of a kind of problem must give."""

from collections.abc import Mapping
from typing import Any, ClassVar

from marshmallow import fields

from puzzles.errors import InvalidInput
from service.schemas.base import Strict
from service.search.algorithms import Family
from service.settings import Settings

Fields = dict[str, Any]


class MissingEnd(InvalidInput):
    """The start or the goal is left out. That is fine in a stored problem, but not in a run."""


class ProblemSchema(Strict):
    family: ClassVar[Family] = Family.PATH

    goal_fields: ClassVar[tuple[str, ...]] = ("goal", "goals")
    """The ways to state a goal. One that stands beside a stored problem replaces them all."""

    no_goal: ClassVar[Mapping[str, Any]] = {}
    """A goal that no state meets. It stands in where a state space is asked for without one."""

    kind = fields.String(required=True)

    @staticmethod
    def prepare(given: Fields, settings: Settings) -> Fields:
        """The work that does not depend on start and goal. It is done once for a stored problem."""
        return given

    @staticmethod
    def build(given: Fields) -> Any:
        raise NotImplementedError
