"""The routes. Each file here is one resource, with a list ENDPOINTS; it is found by being here."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from service.api.endpoints import Endpoint


@cache
def resources() -> dict[str, list[Endpoint]]:
    return {module.name: import_module(f"{__name__}.{module.name}").ENDPOINTS for module in iter_modules(__path__)}
