"""Who is calling, and what they may call."""

from enum import Enum, auto
from hmac import compare_digest

from flask import Request

from service.api.endpoints import Audience
from service.operations.calls import Refusal
from service.settings import Settings


class Role(Enum):
    TEACHER = auto()
    """Has the key, or calls a server that has none."""
    PROGRAM = auto()
    GUEST = auto()
    """Anyone else. A student's token is checked by the operation that it is sent to."""


_OPEN_TO_ALL = {Audience.ANYONE, Audience.STUDENTS}
_ADMITTED = {
    Role.TEACHER: set(Audience),
    Role.PROGRAM: _OPEN_TO_ALL | {Audience.SOLVERS, Audience.PROGRAMS},
    Role.GUEST: _OPEN_TO_ALL,
}


def bearer_token(request: Request) -> str:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def role_of(token: str, settings: Settings) -> Role:
    if not settings.key or _is(token, settings.key):
        return Role.TEACHER
    return Role.PROGRAM if settings.solver_key and _is(token, settings.solver_key) else Role.GUEST


def _is(token: str, key: str) -> bool:
    return compare_digest(token.encode(), key.encode())


def admit(role: Role, audience: Audience, settings: Settings) -> None:
    if audience in _ADMITTED[role] or (audience is Audience.SOLVERS and settings.public_solver):
        return
    if role is Role.PROGRAM:
        raise Refusal(403, "The solver key only solves and grades. This route needs the server's own key.")
    raise Refusal(401, "This route needs the server's key. Send it as the header 'Authorization: Bearer KEY'.")
