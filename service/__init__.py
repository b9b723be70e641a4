"""The Pathmark service. Its Python modules are internal: use the HTTP API or the command line."""

from functools import cache
from importlib.metadata import version


@cache
def release() -> str:
    return version("pathmark")
