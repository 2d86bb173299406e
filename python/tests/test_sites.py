"""A finding's Python lines. ACLSIM_TEST_PYTHON names another interpreter to try."""

import json
import subprocess

import pytest

MISTAKES = """
acl.aclrtSetDevice(0)
def généré():
    yield [free() for _ in "ab"]
class Owner:
    def __init__(self):
        next(généré())
for _ in range(50):
    Owner()
free()
"""


@pytest.mark.parametrize("name", ["script.py", "torch/训练.py"])
def test_lines_are_in_the_text_the_report_and_the_trace(python, tmp_path, name):
    run = python(MISTAKES, name=name, ACLSIM_REPORT="report.json", ACLSIM_TRACE="trace.json")
    nested, plain = json.loads((tmp_path / "report.json").read_bytes())["findings"]
    site = nested["sites"][0]
    assert site["file"].endswith(name)
    assert (site["line"], site["caller"], nested["count"]) == (6, "free", 100)
    frames = [(frame["line"], frame["caller"]) for frame in site["frames"] if frame["caller"] != "<listcomp>"]
    assert frames == [(9, "généré"), (12, "__init__"), (14, "<module>")]
    assert [frame["line"] for frame in plain["sites"][0]["frames"]] == [15]
    assert f"{name}:6 in free" in run.stderr
    events = json.loads((tmp_path / "trace.json").read_bytes())["traceEvents"]
    assert next(it for it in events if it["name"] == "aclrtSetDevice")["args"]["at"].endswith(f"{name}:7")


def test_frames_inside_torch_are_skipped(python, tmp_path):
    package = tmp_path / "site-packages/torch"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text("import ctypes\ndef free(acl): acl.aclrtFree(ctypes.c_void_p(4096))\n")
    script = """
    import sys; sys.path.insert(0, "site-packages")
    import torch
    torch.free(acl)
    print(aclsim.findings()[0].site.line)
    """
    assert python(script).stdout == "9\n"


def test_an_extension_with_lines_keeps_its_own(python, tmp_path):
    (tmp_path / "pool.c").write_text("int aclrtFree(void *);\nint release(void) { return !aclrtFree((void *)4096); }\n")
    subprocess.run(["cc", "-g", "-shared", "-fPIC", "pool.c", "-o", "pool.so"], cwd=tmp_path, check=True)
    script = """
    ctypes.CDLL("libascendcl.so", ctypes.RTLD_GLOBAL)
    ctypes.CDLL("./pool.so").release()
    site = aclsim.findings()[0].site
    print(site.line, site.caller, site.frames[0].line)
    """
    assert python(script).stdout == "2 release 8\n"


def test_threads_have_their_own_lines_and_never_need_the_interpreters_lock(python):
    script = """
    import threading
    def first():
        for _ in range(500): free()
    def second():
        for _ in range(500): ctypes.PyDLL("libascendcl.so").aclrtFree(ctypes.c_void_p(4096))
    threads = [threading.Thread(target=target) for target in [first, second] * 2]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    print(sorted((finding.site.line, finding.count) for finding in aclsim.findings()))
    """
    assert python(script).stdout == "[(6, 1000), (11, 1000)]\n"
