"""Every setting, in one table. The field `max_edges` is read from the variable PATHMARK_MAX_EDGES, and so on."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from environs import Env, EnvError
from platformdirs import user_data_path

from service.search.conventions import CONVENTIONS

PREFIX = "PATHMARK_"


class BadSetting(Exception):
    """The message names the variable, and says what it must hold."""


def _setting(default: Any, meaning: str) -> Any:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True)
class Settings:
    database_url: str = _setting("", "A SQLAlchemy URL. Empty means `pathmark.sqlite3` in the user's data folder.")
    default_convention: str = _setting("standard", "The convention of a request that names none.")
    max_body_bytes: int = _setting(64 * 2**20, "The largest request body.")
    max_nesting: int = _setting(200, "How deep JSON lists and objects may lie inside each other.")
    max_edges: int = _setting(5_000_000, "The most edges in a graph.")
    max_steps: int = _setting(5_000_000, "The cap on `limits.max_steps` of a traced run.")
    max_seconds: float = _setting(600.0, "The cap on `limits.max_seconds`.")
    max_page_bytes: int = _setting(8 * 2**20, "A page of steps ends early once it is this large.")

    @classmethod
    def from_environment(cls) -> Self:
        env = Env(prefix=PREFIX)
        readers: dict[type, Any] = {str: env.str, int: env.int, float: env.float, bool: env.bool}
        try:
            return cls(
                **{each.name: readers[type(each.default)](each.name.upper(), each.default) for each in fields(cls)}
            )
        except EnvError as error:
            raise BadSetting(str(error)) from None

    def __post_init__(self) -> None:
        if self.default_convention not in CONVENTIONS:
            raise BadSetting(f"{PREFIX}DEFAULT_CONVENTION must be one of {', '.join(CONVENTIONS)}.")

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{user_data_path('pathmark') / 'pathmark.sqlite3'}"
