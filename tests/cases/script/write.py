"""Writes tests/cases/FAMILY.jsonl from families/FAMILY.py. It needs PyTorch; running the cases does not."""

import argparse
import importlib
import json
import pkgutil
from pathlib import Path

from kit.cases import WRITTEN

HERE = Path(__file__).resolve().parent


def main() -> None:
    known = [module.name for module in pkgutil.iter_modules([str(HERE / "families")])]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", metavar="FAMILY", help=f"of {', '.join(known)}; the default is all")
    families = parser.parse_args().families or known
    for family in families:
        if family not in known:
            parser.error(f"FAMILY is {family}; it must be one of {', '.join(known)}")
    for family in families:
        importlib.import_module(f"families.{family}")
        # In this order, cases that different people add seldom meet in a merge.
        cases = sorted(WRITTEN[f"families.{family}"], key=lambda case: case["op"])
        lines = [json.dumps(case, separators=(",", ":"), allow_nan=False) + "\n" for case in cases]
        (HERE.parent / f"{family}.jsonl").write_text("".join(lines))
        print(f"{family}.jsonl: {len(lines)} cases")


if __name__ == "__main__":
    main()
