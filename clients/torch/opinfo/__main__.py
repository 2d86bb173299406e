"""Runs PyTorch's OpInfo database through torch-npu, and compares the results with the CPU's.

The exit status is 1 if a difference is unexplained, or if an item of known.toml explains none.
"""

import argparse
import json
import os
from dataclasses import asdict
from fnmatch import fnmatchcase
from pathlib import Path

from .outcome import MODES, Outcome, Result
from .verdicts import read_known, report


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("run-opinfo", description=__doc__)
    parser.add_argument("entries", nargs="*", default=["*"], help="names or patterns, such as add or 'linalg.*'")
    parser.add_argument("--mode", action="append", choices=MODES, help="may be repeated; the default is all")
    parser.add_argument("--samples", type=int, default=12, help="the most of each entry; known.toml is for 12")
    parser.add_argument("--timeout", type=float, default=120, help="seconds for one sample")
    parser.add_argument("--verbose", action="store_true", help="print every difference, explained ones too")
    parser.add_argument("--log", type=Path, default=Path(os.devnull), help="append what the libraries print")
    parser.add_argument("--save", type=Path, help="write the outcome of each sample as JSON")
    parser.add_argument("--load", type=Path, help="sort saved outcomes again, and run nothing")
    options = parser.parse_args()
    if options.samples < 2:
        parser.error(f"--samples is {options.samples}; it must be at least 2")
    options.mode = [mode for mode in MODES if mode in (options.mode or MODES)]
    return options


def _run(options: argparse.Namespace) -> list[Result]:
    # These take seconds to import, and the toolkit has to come before torch.
    import aclsim  # noqa: F401
    import torch_npu  # noqa: F401

    from . import samples, worker

    return worker.run(samples.jobs(options.entries, options.mode), options.samples, options.timeout, options.log)


def _load(path: Path) -> list[Result]:
    saved = json.loads(path.read_text())
    return [Result(it["entry"], it["mode"], [Outcome(**outcome) for outcome in it["outcomes"]]) for it in saved]


def main() -> int:
    options = _options()

    def is_chosen(entry: str, mode: str) -> bool:
        return mode in options.mode and any(fnmatchcase(entry, pattern) for pattern in options.entries)

    known = [it for it in read_known(Path(__file__).with_name("known.toml")) if is_chosen(it.entry, it.mode)]
    results = [it for it in _load(options.load) if is_chosen(it.entry, it.mode)] if options.load else _run(options)
    if not results:
        raise SystemExit(f"no entry is like {' or '.join(options.entries)} in {' or '.join(options.mode)}")
    if options.save:
        options.save.write_text(json.dumps([asdict(result) for result in results]))
    return 0 if report(results, known, options.verbose) else 1


raise SystemExit(main())
