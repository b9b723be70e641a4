"""The kind `hanoi`."""

from puzzles.hanoi import MAX_DISKS, MAX_PEGS, Hanoi
from service.schemas import values
from service.schemas.problems.base import Fields, ProblemSchema


class HanoiSchema(ProblemSchema):
    disks = values.whole(least=1, most=MAX_DISKS, required=True)
    pegs = values.whole(least=2, most=MAX_PEGS, load_default=3)

    @staticmethod
    def build(given: Fields) -> Hanoi:
        return Hanoi(given["disks"], given["pegs"])
