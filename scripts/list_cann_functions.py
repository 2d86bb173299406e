#!/usr/bin/env python3
"""Prints cli/src/cann/functions.txt: the names of CANN's C functions, and the library of each operator.

    scripts/list_cann_functions.py ops-math ops-nn ops-cv ops-transformer HEADER_FOLDER...

A checkout named `ops-X` builds `libopapi_X.so`. Any other folder is searched for headers, whose functions go under
`other`: those of `runtime/include`, `hccl/include` and the `torch-npu` wheel's `include/third_party`.
"""

import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
OPERATOR = re.compile(
    r"\baclnnStatus\s+(acl(?:nn)?(?!Inner)[A-Z]\w*?)(?:GetWorkspaceSize)?\s*\("
)
FUNCTION = re.compile(r"\w[\s*]+((?:acl[a-z]*|Hccl)[A-Z]\w*)\s*\((?!\s*\*)")
# Copies of another repository's operators, and code that no library has.
NOT_BUILT = {"3rd", "tests", "examples", "scripts"}


def read(path: Path) -> str:
    text = path.read_text(errors="replace")
    return text if path.suffix == ".md" else COMMENT.sub(" ", text)


def operators(checkout: Path) -> Iterator[tuple[str, str]]:
    for path in checkout.rglob("acl*"):
        folders = set(path.relative_to(checkout).parts)
        if path.suffix in (".h", ".md") and not folders & NOT_BUILT:
            library = (
                "other"
                if "experimental" in folders
                else checkout.name.replace("ops-", "opapi_")
            )
            # Some manuals are only a title.
            titles = (
                re.findall(r"aclnn[A-Z][A-Za-z0-9]*", path.stem)
                if path.suffix == ".md"
                else []
            )
            yield from (
                (library, name) for name in OPERATOR.findall(read(path)) + titles
            )


def functions(folder: Path) -> Iterator[tuple[str, str]]:
    return (
        ("other", name)
        for path in folder.rglob("*.h")
        for name in FUNCTION.findall(read(path))
    )


def main() -> None:
    sections: dict[str, set[str]] = {"other": set()}
    for folder in (Path(argument).resolve() for argument in sys.argv[1:]):
        for library, name in (
            operators(folder) if folder.name.startswith("ops-") else functions(folder)
        ):
            sections.setdefault(library, set()).add(name)
    sections["other"] -= {
        name
        for library, names in sections.items()
        if library != "other"
        for name in names
    }
    print(
        "# Written by scripts/list_cann_functions.py. An operator's name stands for both of its phases."
    )
    for library, names in sorted(sections.items()):
        print(f"\n[{library}]\n{textwrap.fill(' '.join(sorted(names)), 120)}")


if __name__ == "__main__":
    main()
