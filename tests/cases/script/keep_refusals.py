"""Stores the refusals among the cases that `aclsim cases` wrote, in tests/cases/analyzed/FAMILY.jsonl.

They replace those that are there for the same operator and product. Only facts are kept, never the text of a check.
"""

import argparse
import json
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
SIGNATURES = json.loads((ROOT / "include/signatures.json").read_text())

# The refusals that aclsim departs from on purpose: for an operator and the case's `source`, the reason.
DIFFERENCES: dict[tuple[str, str], str] = {
    ("aclnnGridSampler3DBackward", "aclnn_grid_sampler3d_backward.cpp:199"): "That check only chooses the kernel.",
} | {
    ("aclnnMoeInitRoutingV3", f"aclnn_moe_init_routing_v3.cpp:{line}"): "A bad attribute is refused first, with 561103."
    for line in (121, 135, 142, 147, 148, 157)
}


def read(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def with_own_names(case: dict[str, Any]) -> dict[str, Any]:
    """The vendor's source may name a parameter otherwise than its header does."""
    if case["op"] not in SIGNATURES:
        return case
    pairs = zip(SIGNATURES[case["op"]]["parameters"], case["signature"]["parameters"], strict=True)
    return case | {"args": {ours["name"]: case["args"][theirs["name"]] for ours, theirs in pairs}}


def is_worth_keeping(case: dict[str, Any]) -> bool:
    if case["op"] not in SIGNATURES or case["status"] in (0, "unknown") or '"shape": null' in json.dumps(case):
        return False
    # A case has no product if its model is of one that aclsim lacks.
    if "soc" not in case or (case["op"], case["source"]) in DIFFERENCES:
        return False
    # The harness passes these nulls by itself.
    required = [one["name"] for one in SIGNATURES[case["op"]]["parameters"] if not one["optional"]]
    return case["status"] not in (161001, "refused") or all(case["args"][name] is not None for name in required)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="CASES")
    generated = [with_own_names(case) for file in parser.parse_args().files for case in read(file)]
    new = list(filter(is_worth_keeping, generated))
    replaced = {(case["op"], case["soc"]) for case in new}
    for family in {SIGNATURES[case["op"]]["family"] for case in new}:
        path = ROOT / f"tests/cases/analyzed/{family}.jsonl"
        cases = [case for case in (read(path) if path.exists() else []) if (case["op"], case["soc"]) not in replaced]
        cases += [case for case in new if SIGNATURES[case["op"]]["family"] == family]
        cases.sort(key=lambda case: (case["op"], case["soc"]))
        facts = [{key: case[key] for key in ("op", "soc", "source", "args", "status")} for case in cases]
        lines = [json.dumps(case, separators=(",", ":")).replace(',"format":"ND"', "") + "\n" for case in facts]
        path.write_text("".join(dict.fromkeys(lines)))


if __name__ == "__main__":
    main()
