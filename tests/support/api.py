"""The application as a client sees it, in this process."""

import json

from service.app import create_app


class Api:
    def __init__(self, settings):
        self.settings = settings
        self.app = create_app(settings)
        self.client = self.app.test_client()

    def call(self, method, path, body=None, token=None, headers=None):
        """`path` lies under /api/v1 unless it says so itself. A body of bytes or text goes as it is."""
        address = path if path.startswith("/api/") else f"/api/v1{path}"
        content = {"data": body} if isinstance(body, bytes | str) else {} if body is None else {"data": _json(body)}
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        return self.client.open(address, method=method, headers=headers, **content)

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, body, **options)

    def run(self, problem, algorithm=None, **fields):
        reply = self.post("/runs", {"problem": problem, "algorithm": algorithm, **fields})
        assert reply.status_code in (200, 201), reply.text
        return reply.json

    def steps(self, run, query="limit=1000&frontier_limit=10000"):
        steps, following = [], f"{run['links']['steps']}?{query}"
        while following:
            page = self.get(following).json
            steps += page["steps"]
            following = page["next"]
        return steps


def _json(body):
    # Flask's own encoder would sort the keys, and their order is part of a problem.
    return json.dumps(body)
