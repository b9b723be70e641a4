"""From an HTTP request to an operation's call, and from its reply back."""

from collections.abc import Callable
from typing import Any

from flask import Flask, Response, request

from service.api.access import admit, bearer_token, role_of
from service.api.endpoints import Audience, Endpoint
from service.api.routes import resources
from service.formats.document import Document
from service.formats.json_text import encode
from service.jobs.dispatcher import Dispatcher
from service.operations.calls import API, Call, Reply
from service.schemas.base import load


def add_routes(app: Flask, dispatcher: Dispatcher) -> None:
    for endpoints in resources().values():
        for endpoint in endpoints:
            rule = API + endpoint.path.replace("{", "<").replace("}", ">")
            app.add_url_rule(
                rule, f"{endpoint.method} {endpoint.path}", _view(endpoint, dispatcher), methods=[endpoint.method]
            )


def _view(endpoint: Endpoint, dispatcher: Dispatcher) -> Callable[..., Response]:
    run = dispatcher.perform if endpoint.heavy else dispatcher.directly
    settings = dispatcher.context.settings

    def view(**path: str) -> Response:
        admit(role_of(bearer_token(request), settings), endpoint.audience, settings)
        return _response(run(endpoint.operation, _call(endpoint, path)))

    return view


def _call(endpoint: Endpoint, path: dict[str, Any]) -> Call:
    parameters = (load(endpoint.query, request.args.to_dict()) if endpoint.query else {}) | path
    if endpoint.audience is Audience.STUDENTS:
        parameters["token"] = bearer_token(request)
    key = request.headers.get("Idempotency-Key")
    if request.mimetype == "multipart/form-data" and isinstance(endpoint.body, tuple):
        parts = {name: text.encode() for name, text in request.form.items()}
        parts |= {name: file.read() for name, file in request.files.items()}
        return Call(parts.pop("file", b""), parameters, parts, key)
    # Whatever the Content-Type says: `curl -d` calls JSON a form.
    return Call(request.get_data(cache=False) if endpoint.body else b"", parameters, {}, key)


def _response(reply: Reply) -> Response:
    if isinstance(document := reply.body, Document):
        response = Response(document.parts, reply.status, mimetype=document.media_type)
        if document.filename:
            response.headers.set("Content-Disposition", "inline", filename=document.filename)
    else:
        response = Response(
            b"" if reply.body is None else encode(reply.body), reply.status, content_type="application/json"
        )
    if reply.location:
        response.headers["Location"] = reply.location
    return response
