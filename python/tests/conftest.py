"""Each test starts a Python of its own. ASCEND_HOME_PATH must name a toolkit, as after `set_env.sh`."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1]
PRELUDE = """
import ctypes
import aclsim
acl = ctypes.CDLL("libascendcl.so")
def free(address=4096):
    return acl.aclrtFree(ctypes.c_void_p(address))
"""


@pytest.fixture
def python(tmp_path):
    """Writes the script after the six lines of the prelude, and runs it or the given arguments."""

    def run(script, *arguments, name="script.py", launcher=(), **variables):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(PRELUDE + textwrap.dedent(script).lstrip("\n"), encoding="utf-8")
        environment = {**os.environ, "PYTHONPATH": f"{SOURCE}:{tmp_path}", **variables}
        environment = {name: str(value) for name, value in environment.items() if value is not None}
        command = [*launcher, os.environ.get("ACLSIM_TEST_PYTHON", sys.executable), *(arguments or [name])]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)

    return run
