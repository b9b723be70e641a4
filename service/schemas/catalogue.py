"""The shapes of the lists of algorithms, conventions and examples, for the OpenAPI file."""

from marshmallow import Schema, fields

from service.schemas.methods import RulesSchema


class AlgorithmSchema(Schema):
    name = fields.String(required=True)
    title = fields.String()
    family = fields.String()
    kinds = fields.List(fields.String())
    aliases = fields.List(fields.String())
    sort_key = fields.String(allow_none=True)
    needs_heuristic = fields.Boolean()
    rules = fields.List(fields.String())
    options = fields.List(fields.String())
    required_options = fields.List(fields.String())


class AlgorithmListSchema(Schema):
    algorithms = fields.List(fields.Nested(AlgorithmSchema), required=True)


class ConventionSchema(Schema):
    name = fields.String(required=True)
    description = fields.String()
    rules = fields.Dict(keys=fields.String(), values=fields.Nested(RulesSchema))


class RuleValueSchema(Schema):
    value = fields.Raw()
    description = fields.String()


class RuleSchema(Schema):
    name = fields.String(required=True)
    description = fields.String()
    values = fields.List(fields.Nested(RuleValueSchema))


class ConventionListSchema(Schema):
    conventions = fields.List(fields.Nested(ConventionSchema), required=True)
    default = fields.String(required=True)
    rules = fields.List(fields.Nested(RuleSchema), required=True)


class ExampleSchema(Schema):
    name = fields.String(required=True)
    title = fields.String()
    kind = fields.String()
    algorithm = fields.String()
    link = fields.String()


class ExampleListSchema(Schema):
    examples = fields.List(fields.Nested(ExampleSchema), required=True)
