"""The findings of this process."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ._library import c_string, check, library


@dataclass(frozen=True)
class Frame:
    """A call in the program. Native code without debug information has only `module` and `offset`."""

    file: str | None
    line: int | None
    caller: str | None
    module: str | None
    offset: int


@dataclass(frozen=True)
class Site(Frame):
    """A call that has a part in a finding, with the calls that led to it."""

    role: str
    function: str
    frames: tuple[Frame, ...]


@dataclass(frozen=True)
class Finding:
    """Equal to itself at another time, whatever its count has become. `str` gives it as it is printed."""

    kind: str
    severity: Literal["error", "warning"]
    message: str
    sites: tuple[Site, ...]
    fix: str
    count: int = field(compare=False)
    text: str = field(compare=False, repr=False)

    @property
    def site(self) -> Site:
        """The offending call."""
        return self.sites[0]

    def __str__(self) -> str:
        return self.text


def _site(fields: dict[str, Any]) -> Site:
    frames = tuple(Frame(**frame) for frame in fields.pop("frames", []))
    return Site(**fields, frames=frames)


def findings(since: list[Finding] | None = None) -> list[Finding]:
    """All, in the order in which they first happened; or those that have happened again `since` an earlier result."""
    earlier = {finding: finding.count for finding in since or []}
    found = []
    for index in range(library.aclsimGetFindingCount()):
        text = library.aclsimGetFindingJson(index)
        check(text is None)
        fields = json.loads(text)
        sites = tuple(map(_site, fields.pop("sites")))
        finding = Finding(**fields, sites=sites)
        found.append(replace(finding, count=finding.count - earlier.get(finding, 0)))
    return [finding for finding in found if finding.count > 0]


def clear_findings() -> None:
    """Forgets them all, in the report too."""
    check(library.aclsimClearFindings())


@contextmanager
def expect(kind: str) -> Iterator[list[Finding]]:
    """Raises `AssertionError` unless the block causes a finding of this kind.

    Those findings are put in the list that it yields, and fail neither the test nor the run. Any others still do.
    """
    check(library.aclsimCountFindings(c_string("kind", kind)) < 0)
    before = findings()
    expected: list[Finding] = []
    try:
        yield expected
    finally:
        new = findings(since=before)
        expected.extend(finding for finding in new if finding.kind == kind)
        for finding in expected:
            check(library.aclsimDismissFinding(findings().index(finding), finding.count))
    if not expected:
        others = "".join(f"\n{finding}" for finding in new)
        raise AssertionError(f"expected a finding of the kind {kind}, and got {others or 'none'}")
