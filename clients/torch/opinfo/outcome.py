"""What running a sample can come to."""

from dataclasses import dataclass, field
from enum import StrEnum

MODES = ["float", "float16", "bf16", "int64", "gradient"]


class Verdict(StrEnum):
    """From best to worst. An entry gets the worst of its samples'."""

    AGREES = "agrees"
    NOT_COMPARABLE = "not comparable"
    CARD = "card"
    WHEEL = "wheel"
    ABSENT = "absent"
    UNEXPLAINED = "unexplained"


@dataclass
class Outcome:
    """One sample. Each difference starts with its sort: values, shape, dtype, raises, finding, crash or hang."""

    sample: int
    arguments: str = ""
    differences: list[str] = field(default_factory=list)
    why_not_comparable: str = ""


@dataclass
class Result:
    """One entry in one mode."""

    entry: str
    mode: str
    outcomes: list[Outcome] = field(default_factory=list)
