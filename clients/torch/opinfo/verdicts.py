"""Sorts the differences, with the help of known.toml, and prints them."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import tomllib

from .outcome import MODES, Outcome, Result, Verdict

ABSENT = re.compile(r'(?<=aclsim lacks ")[^"]+|\w+(?= or \w+ not in libopapi)')


@dataclass(frozen=True)
class Known:
    """An item of known.toml, for one entry in one mode."""

    entry: str
    mode: str
    verdict: Verdict
    difference: str
    arguments: str
    reason: str


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    text: str = ""
    known: Known | None = None


def read_known(path: Path) -> list[Known]:
    return [
        Known(entry, mode, Verdict(verdict), item["difference"], item.get("arguments", ""), item["reason"])
        for verdict, items in tomllib.loads(path.read_text()).items()
        for item in items
        for entry in item["entries"]
        for mode in item["modes"]
    ]


def judge(result: Result, known: list[Known]) -> list[Judgement]:
    if not result.outcomes:
        return [Judgement(Verdict.NOT_COMPARABLE, "no samples")]
    own = [it for it in known if (it.entry, it.mode) == (result.entry, result.mode)]
    return [judgement for outcome in result.outcomes for judgement in _judge_sample(outcome, own)]


def _judge_sample(outcome: Outcome, known: list[Known]) -> list[Judgement]:
    if outcome.differences:
        return [_judge_difference(outcome, difference, known) for difference in outcome.differences]
    if outcome.why_not_comparable:
        return [Judgement(Verdict.NOT_COMPARABLE, outcome.why_not_comparable)]
    return [Judgement(Verdict.AGREES)]


def _judge_difference(outcome: Outcome, difference: str, known: list[Known]) -> Judgement:
    for item in known:
        if re.match(item.difference, difference) and re.search(item.arguments, outcome.arguments):
            return Judgement(item.verdict, item.reason, item)
    if absent := ABSENT.search(difference):
        return Judgement(Verdict.ABSENT, absent[0])
    return Judgement(Verdict.UNEXPLAINED, f"sample {outcome.sample} ({outcome.arguments}): {difference}")


def report(results: list[Result], known: list[Known], is_verbose: bool) -> bool:
    """Returns whether every difference is explained, and every item of `known` has explained one."""
    totals: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
    blocked: defaultdict[str, set[str]] = defaultdict(set)
    stale = set(known)
    for result in results:
        judgements = list(dict.fromkeys(judge(result, known)))
        totals[result.mode][max((it.verdict for it in judgements), key=list(Verdict).index)] += 1
        stale -= {it.known for it in judgements}
        for judgement in judgements:
            if judgement.verdict == Verdict.ABSENT:
                blocked[judgement.text].add(result.entry)
        unexplained = [it for it in judgements if it.verdict == Verdict.UNEXPLAINED]
        for judgement in judgements if is_verbose else unexplained[:2]:
            if judgement.verdict != Verdict.AGREES:
                print(f"{judgement.verdict}: {result.entry} in {result.mode}: {judgement.text}")

    for operator, entries in sorted(blocked.items(), key=lambda it: (-len(it[1]), it[0])):
        print(f"absent: {operator} blocks {len(entries)}: {' '.join(sorted(entries))}")
    for item in sorted(stale, key=lambda it: (it.entry, it.mode)):
        print(f"stale: {item.entry} in {item.mode} has no difference like {item.difference!r}")
    for mode in filter(totals.__contains__, MODES):
        counts = ", ".join(f"{totals[mode][verdict]} {verdict}" for verdict in Verdict)
        print(f"{mode}: {totals[mode].total()} entries: {counts}")
    return not stale and not any(counts[Verdict.UNEXPLAINED] for counts in totals.values())
