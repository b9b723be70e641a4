"""Every error as `application/problem+json` (RFC 9457)."""

from collections.abc import Sequence
from http import HTTPStatus

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from puzzles.errors import InvalidInput, TooLarge
from service.formats.json_text import BrokenJson, encode
from service.operations.calls import Refusal
from service.search.budget import LimitReached


def add_error_handlers(app: Flask) -> None:
    app.register_error_handler(InvalidInput, _invalid)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(LimitReached, _limit_reached)
    app.register_error_handler(HTTPException, _http_error)


def problem_response(status: int, detail: str, errors: Sequence[InvalidInput] = ()) -> Response:
    pointed = [{"pointer": error.pointer, "detail": error.detail} for error in errors]
    body = {"title": HTTPStatus(status).phrase, "status": status, "detail": detail, "errors": pointed}
    return Response(encode(body), status, content_type="application/problem+json")


def _invalid(error: InvalidInput) -> Response:
    status = 400 if isinstance(error, BrokenJson) else 413 if isinstance(error, TooLarge) else 422
    return problem_response(status, str(error), getattr(error, "errors", [error]))


def _refused(refusal: Refusal) -> Response:
    response = problem_response(refusal.status, refusal.detail)
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if refusal.retry_after is not None:
        response.headers["Retry-After"] = str(refusal.retry_after)
    return response


def _limit_reached(reached: LimitReached) -> Response:
    """Work that has no part to show, unlike a run."""
    detail = f"The work ran into the limit {reached.limit}. Ask for less at once, or raise it under 'limits'."
    return _invalid(InvalidInput(detail, f"/limits/{reached.limit}"))


def _http_error(error: HTTPException) -> Response:
    detail = error.description or error.name
    if isinstance(error, NotFound):
        detail = "Nothing is at this address. The routes are listed at /docs."
    elif isinstance(error, RequestEntityTooLarge):
        detail = (
            f"The body is larger than {current_app.config['MAX_CONTENT_LENGTH']:,} bytes (the limit max_body_bytes)."
        )
    response = problem_response(error.code or 500, detail)
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = problem_response(405, f"This address takes {allowed}, not {request.method}.")
        response.headers["Allow"] = allowed
    return response
