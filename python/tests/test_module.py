import os
import shutil
import subprocess

LAUNCHER = ["aclsim", "run", "--"]


def test_an_expected_finding_does_not_fail_the_run(python):
    script = """
    for _ in range(2):
        with aclsim.expect("bad-free") as found:
            free()
        print(found[0].count, found[0].site.function, str(found[0]).split(":")[:3], aclsim.findings())
    """
    run = python(script, launcher=LAUNCHER)
    assert (run.returncode, run.stdout) == (0, "1 aclrtFree ['aclsim', ' error', ' bad-free'] []\n" * 2)


def test_other_findings_and_earlier_repeats_survive_an_expectation(python):
    script = """
    def mistakes():
        free()
        acl.aclrtSynchronizeStream(ctypes.c_void_p(4096))
    def attempt(guard):
        with guard:
            mistakes()
    import contextlib
    acl.aclrtSetDevice(0)
    for guard in [aclsim.expect("bad-free"), contextlib.nullcontext(), aclsim.expect("bad-free")]:
        attempt(guard)
    print([(finding.kind, finding.count) for finding in aclsim.findings()])
    """
    run = python(script, launcher=LAUNCHER)
    assert (run.returncode, run.stdout) == (1, "[('bad-handle', 3), ('bad-free', 1)]\n")


def test_an_expectation_that_is_not_met_says_what_came(python):
    run = python("with aclsim.expect('leak'): free()")
    assert "AssertionError: expected a finding of the kind leak, and got \naclsim: error: bad-free" in run.stderr


def test_faults_and_the_machine(python):
    script = """
    memory = ctypes.c_void_p()
    def allocate(size): return acl.aclrtMalloc(ctypes.byref(memory), ctypes.c_size_t(size), 0)
    aclsim.set_product("Ascend950")
    acl.aclrtGetSocName.restype = ctypes.c_char_p
    acl.aclrtSetDevice(0)
    aclsim.inject_fault("aclrtMalloc:2,aclrtMalloc:3")
    first, second = allocate(8), allocate(8)
    aclsim.clear_faults()
    aclsim.set_device_memory(4096)
    print(acl.aclrtGetSocName()[:9].decode(), first, second, allocate(8), allocate(8192))
    """
    assert python(script).stdout == "Ascend950 0 207001 0 207001\n"


def test_bad_arguments_are_named(python):
    calls = {
        "aclsim.inject_fault('aclrtMalloc:x')": 'faults is "aclrtMalloc:x"',
        "aclsim.set_product('A100')": 'name is "A100"',
        "aclsim.set_product('Ascend950\\0')": "no null character",
        "aclsim.set_device_memory(-1)": "size is -1",
        "aclsim.expect('leek').__enter__()": 'kind is "leek"',
    }
    for call, words in calls.items():
        last = python(call).stderr.strip().splitlines()[-1]
        assert last.startswith("ValueError") and words in last


def test_the_import_alone_sets_a_toolkit_up(python, tmp_path):
    (tmp_path / "aclsim-0.dist-info").mkdir()
    (tmp_path / "aclsim-0.dist-info/METADATA").write_text("Name: aclsim\nVersion: 0\n")
    (tmp_path / "aclsim-0.dist-info/RECORD").write_text("bin/aclsim,,\n")
    (tmp_path / "bin").mkdir()
    os.symlink(shutil.which("aclsim"), tmp_path / "bin/aclsim")
    script = """
    import os, subprocess, sys
    subprocess.run([sys.executable, "-c", "import ctypes; ctypes.CDLL('libopapi.so')"], check=True)
    print(acl.aclrtSetDevice(0), ctypes.CDLL("libgraph.so").aclmdlInitDump(), aclsim.TOOLKIT.parent.parent.name)
    """
    bare = {"ASCEND_HOME_PATH": None, "LD_LIBRARY_PATH": None}
    for _ in range(2):
        assert python(script, XDG_CACHE_HOME=tmp_path / "cache", **bare).stdout == "0 200001 cache\n"
    assert len(list((tmp_path / "cache/aclsim").iterdir())) == 1
    assert "XDG_CACHE_HOME moves it" in python("", XDG_CACHE_HOME=tmp_path / "script.py", **bare).stderr


def test_a_strict_toolkit_is_loaded_by_its_names_too(python, tmp_path):
    subprocess.run(["aclsim", "install", "--strict-link", tmp_path / "kit"], check=True)
    script = 'print(acl.aclrtSetDevice(0), ctypes.CDLL("libgraph.so").aclmdlInitDump())\nfree()'
    result = python(script, ASCEND_HOME_PATH=tmp_path / "kit", LD_LIBRARY_PATH=None)
    assert result.stdout == "0 200001\n" and "script.py:6" in result.stderr


def test_a_pair_that_is_known_to_crash_is_named(python, tmp_path):
    def message(torch, adapter, torchs_abi):
        for package, version, library, abi in [
            ("torch", torch, "libtorch_python.so", torchs_abi),
            ("torch_npu", adapter, "libtorch_npu.so", 12),
        ]:
            (tmp_path / package / "lib").mkdir(parents=True, exist_ok=True)
            (tmp_path / package / "__init__.py").touch()
            (tmp_path / package / "version.py").write_text(f"__version__ = '{version}'\n")
            (tmp_path / package / "lib" / library).write_text(f"\0__pybind11_internals_v{abi}_system\0")
        return python("").stderr

    assert message("2.13.0", "2.13.0", 11) == message("2.14.1+cpu", "2.14.0", 12) == ""
    assert "torch-npu 2.13 needs torch 2.13, and this is torch 2.16" in message("2.16.0", "2.13.0", 12)
    assert "pybind11's ABI 12 and this torch with 11" in message("2.14.1", "2.14.0", 11)
    (tmp_path / "torch/lib/libtorch_cuda.so").touch()
    assert "built for CUDA" in message("2.14.0", "2.14.0", 12)
