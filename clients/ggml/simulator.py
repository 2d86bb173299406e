"""Runs a program under `aclsim run`, with ggml's known mistakes suppressed."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

SUPPRESSIONS = Path(__file__).parent / "ggml.supp"


@dataclass(frozen=True)
class Run:
    status: int
    output: str
    errors: str
    # Those that the suppressions do not explain, a line each.
    findings: list[str]

    def problems(self) -> list[str]:
        return self.findings or ([f"exit status {self.status}: {self.errors[-1000:]}"] if self.status else [])


def simulate(command: list[str | Path], *options: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        launcher: list[str | Path] = ["aclsim", "run", "--suppressions", SUPPRESSIONS, "--report", report, *options]
        done = subprocess.run(
            [*launcher, "--", *command], capture_output=True, text=True, errors="replace", check=False
        )
        findings = json.loads(report.read_bytes())["findings"] if report.exists() else []
    lines = [f"{it['kind']} in {it['sites'][0]['caller']}: {it['message']}" for it in findings]
    return Run(done.returncode, done.stdout, done.stderr, lines)
