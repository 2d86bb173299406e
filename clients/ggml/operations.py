"""Runs every case of ggml's test-backend-ops that its CANN backend claims."""

import csv
import re
from collections import Counter
from itertools import groupby
from pathlib import Path

from simulator import simulate

# An argument may be only so long.
CASES_PER_RUN = 250
VERDICT = re.compile(r"  (\w+\(.*\)): (?:\x1b\[[\d;]*m)?(OK|FAIL|not supported)")

# The cases that fail through a mistake of ggml's, with that mistake.
GGML_FAILURES = {
    r"^ADD\(type=f8": "ggml passes a type that CANN lacks",
    r"^CONCAT\(type=q": "ggml joins quantised blocks as if they were elements",
    r"^FLASH_ATTN_EXT\(.*mask_ne23=\[2,2\]": "ggml passes a mask for two of four batches",
    r"^GET_ROWS\(type=q8_0,.*vs0=1": "ggml takes a quantised view for a whole tensor",
    r"^MUL_MAT_ID\(.*skip=1": "ggml passes the expert -1 on as an index",
    r"^ROPE\(type=f32,ne_a=\[(256|512),8,512,1\]": "ggml overruns its tables of sines and cosines",
    r"^SET_ROWS\(type_src=f16,type_dst=f32": "ggml describes FLOAT16 rows as FLOAT",
    r"^SWIGLU_CLAMP\(type=bf16": "ggml rounds to BF16 between steps, and its test allows for none",
    r"^TIMESTEP_EMBEDDING\(.*,dim=\d*[13579],": "ggml leaves out the last column of an odd width",
}


def claimed_cases(program: Path) -> list[str]:
    rows = csv.DictReader(line for line in listing(program) if line.startswith('"'))
    return list(dict.fromkeys(f"{row['op_name']}({row['op_params']})" for row in rows if row["supported"] == "1"))


def listing(program: Path) -> list[str]:
    return simulate([program, "support", "-b", "CANN0", "--output", "csv"]).output.splitlines()


def run_cases(program: Path, cases: list[str], problems: list[str]) -> dict[str, str]:
    """Gives each case's verdict. ggml aborts on a refusal, so the cases after such a one run in a new process."""
    verdicts: dict[str, str] = {}
    while batch := [case for case in cases if case not in verdicts][:CASES_PER_RUN]:
        run = simulate([program, "test", "-b", "CANN0", "-o", ",".join(batch)], "--keep-going")
        verdicts.update(VERDICT.findall(run.output))
        problems += run.findings
        if stopped_at := next((case for case in batch if case not in verdicts), None):
            verdicts[stopped_at] = "stopped: " + " ".join(run.errors.split())[:400]
    return verdicts


def check_operations(program: Path, only: str) -> list[str]:
    """`only` is a regular expression that picks cases."""
    problems: list[str] = []
    totals: Counter[str] = Counter()
    cases = sorted((case for case in claimed_cases(program) if re.search(only, case)), key=operation_of)
    for operation, group in groupby(cases, operation_of):
        counts: Counter[str] = Counter()
        for case, verdict in run_cases(program, list(group), problems).items():
            reason = next((reason for pattern, reason in GGML_FAILURES.items() if re.search(pattern, case)), None)
            outcome = {"OK": "pass", "not supported": "left to the CPU"}.get(verdict, reason)
            counts[outcome or "fail"] += 1
            problems += [] if outcome else [f"{case}: {verdict}"]
        print(f"{operation}: {dict(counts)}", flush=True)
        totals += counts
    print(f"{len(cases)} cases: {dict(totals)}")
    return problems if cases else ["the backend claims no case"]


def operation_of(case: str) -> str:
    return case.partition("(")[0]
