"""All that a program can name, a line each: routes, parameters, fields, choices, flags and settings."""

from dataclasses import fields

from service.cli import main
from service.settings import Settings, variable


def offer(api):
    spec = api.get("/openapi.json").json
    return sorted({*_routes(spec), *_schemas(spec), *_flags(), *(variable(each.name) for each in fields(Settings))})


def _routes(spec):
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            yield f"{route} {operation['operationId']}"
            for parameter in operation.get("parameters", ()):
                yield from _names(f"{route} {parameter['in']} {parameter['name']}", parameter["schema"])


def _schemas(spec):
    for name, schema in spec["components"]["schemas"].items():
        yield from _names(name, schema)


def _names(place, schema):
    if not isinstance(schema, dict):
        return
    yield place
    yield from (f"{place}={choice}" for choice in schema.get("enum", ()))
    for name, inner in schema.get("properties", {}).items():
        yield from _names(f"{place}.{name}", inner)
    alternatives = (inner for word in ("oneOf", "anyOf", "allOf") for inner in schema.get(word, ()))
    for inner in (schema.get("items"), schema.get("additionalProperties"), *alternatives):
        yield from _names(place, inner)


def _flags():
    for name in main.list_commands(None):
        yield f"pathmark {name}"
        for parameter in main.get_command(None, name).params:
            for flag in (flag for flag in parameter.opts + parameter.secondary_opts if flag.startswith("-")):
                yield f"pathmark {name} {flag}"
                yield from (f"pathmark {name} {flag}={choice}" for choice in getattr(parameter.type, "choices", ()))
