from xml.etree import ElementTree

PYTEST = ["-m", "pytest", "-p", "pytest_aclsim", "--junitxml=results.xml", "test_it.py"]
TESTS = """
import pytest
@pytest.fixture
def careless():
    yield
    free()
@pytest.mark.parametrize("round", [1, 2])
def test_wrong(round):
    free()
def test_right():
    pass
def test_expected():
    with aclsim.expect("bad-free"):
        free()
def test_fixture(careless):
    pass
def test_wrong_and_raising():
    assert free() == 0
def test_only_warned():
    acl.aclrtSetDevice(0)
    acl.aclrtMalloc(ctypes.byref(ctypes.c_void_p()), ctypes.c_size_t(8), 0)
    acl.aclrtResetDevice(0)
    assert aclsim.findings()[-1].kind == "leak"
"""


def test_only_the_test_with_the_error_fails(python, tmp_path):
    run = python(TESTS, *PYTEST, name="test_it.py", PYTEST_DISABLE_PLUGIN_AUTOLOAD=1)
    cases = ElementTree.parse(tmp_path / "results.xml").iter("testcase")
    problems = {case.get("name"): case[0].get("message") for case in cases if len(case)}
    assert list(problems) == ["test_wrong[1]", "test_wrong[2]", "test_fixture", "test_wrong_and_raising"], run.stdout
    assert all("aclsim: error: bad-free" in message and "test_it.py:6" in message for message in problems.values())


def test_a_real_toolkit_is_left_alone(python, tmp_path):
    (tmp_path / "test_it.py").write_text("import sys\ndef test_it(): assert 'aclsim' not in sys.modules\n")
    run = python("", *PYTEST, ASCEND_HOME_PATH=tmp_path, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1)
    assert run.returncode == 0, run.stdout
