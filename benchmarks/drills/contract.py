"""Schemathesis over the whole OpenAPI file: no 5xx, and no reply that breaks its schema."""

import re
import subprocess
from pathlib import Path

from benchmarks.drills.rig import SCRIPTS, Server

_CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)


def fuzz(folder: Path, quick: bool) -> str:
    with Server(folder, max_seconds=0.5, access_log=False) as server:
        command = [SCRIPTS / "schemathesis", "run", f"http://127.0.0.1:{server.port}/api/v1/openapi.json"]
        command += ["--checks", ",".join(_CHECKS), "--seed", "1", "--no-color", "--suppress-health-check", "all"]
        command += ["--max-examples", "3" if quick else "25", "--continue-on-failure", "--no-shrink"]
        with (folder / "schemathesis.log").open("w") as log:
            done = subprocess.run(command, cwd=folder, stdout=log, stderr=log)
    assert done.returncode == 0, "See schemathesis.log."
    assert "ERROR" not in server.log, "See serve.log."
    return " ".join(re.findall(r"Tested: \d+|\d+ generated.*", done.stdout))
