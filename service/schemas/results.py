"""The shapes of results and steps, for the OpenAPI file. Operations build them as plain data."""

from typing import Any

from marshmallow import Schema, fields

from service.schemas import values
from service.search.outcome import Outcome


def number(about: str = "", **options: Any) -> fields.Raw:
    """A number, "inf" or "-inf", or null where it does not apply."""
    spec = {"anyOf": [{"type": "number"}, {"type": "string", "enum": ["inf", "-inf"]}, {"type": "null"}]}
    return fields.Raw(metadata=spec | values.described(about), **options)


def names(about: str = "") -> fields.List[Any]:
    return fields.List(fields.String(), allow_none=True, metadata=values.described(about))


class StatsSchema(Schema):
    expanded = fields.Integer()
    generated = fields.Integer(metadata=values.described("Successors, duplicates included."))
    max_frontier = fields.Integer()
    seconds = fields.Float()


class ResultSchema(Schema):
    outcome = values.choice(Outcome, required=True)
    limit = fields.String(metadata=values.described("The limit that stopped the search."))
    path = names()
    path_data = fields.List(fields.Raw(), allow_none=True, metadata=values.described("A puzzle's path, as JSON."))
    actions = names()
    cost = number()
    order = names("The states of the expand, limit and goal steps. Null if untraced or over 10,000 long.")
    stats = fields.Nested(StatsSchema)


class FrontierEntrySchema(Schema):
    id = fields.Integer(allow_none=True, metadata=values.described("The node's number in the search tree."))
    state = fields.String(allow_none=True)
    g = number()
    h = number("Null if the search does not use it.")
    f = number("What the algorithm sorts or bounds by: g, h or g + weight * h. Null if there is no such key.")
    parent = fields.String(allow_none=True)


class SuccessorSchema(Schema):
    id = fields.Integer()
    state = fields.String()
    action = fields.String()
    cost = number()
    g = number()
    h = number()
    f = number()
    outcome = fields.String()


class StepSchema(FrontierEntrySchema):
    index = fields.Integer(required=True)
    type = fields.String(required=True)
    note = fields.String(required=True, metadata=values.described("Why the step happened."))
    depth = fields.Integer(allow_none=True)
    parent_id = fields.Integer(allow_none=True)
    bound = number()
    successors = fields.List(fields.Nested(SuccessorSchema))
    frontier = fields.List(fields.Nested(FrontierEntrySchema))
    frontier_size = fields.Integer()
