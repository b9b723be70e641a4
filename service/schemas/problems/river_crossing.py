"""The kind `river_crossing`."""

from puzzles.river_crossing import RiverCrossing
from service.schemas import values
from service.schemas.problems.base import Fields, ProblemSchema


class RiverCrossingSchema(ProblemSchema):
    merchants = values.whole(required=True)
    robbers = values.whole(required=True)
    boat = values.whole("How many people it carries.", least=1, load_default=2)

    @staticmethod
    def build(given: Fields) -> RiverCrossing:
        return RiverCrossing(given["merchants"], given["robbers"], given["boat"])
