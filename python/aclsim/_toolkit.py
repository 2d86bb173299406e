"""Finds a toolkit, and makes this process and its children use it."""

from __future__ import annotations

import ctypes
import hashlib
import importlib.metadata
import importlib.util
import os
import subprocess
import tempfile
from pathlib import Path

ADAPTER = "lib64/libaclsim_adapter.so"


def find() -> Path:
    """The toolkit of `aclsim run` or `set_env.sh`, or else the one inside this package's command."""
    current = os.environ.get("ASCEND_HOME_PATH")
    return Path(current) if current and Path(current, ADAPTER).is_file() else _unpacked(_command())


def _command() -> Path:
    files = importlib.metadata.files("aclsim") or []
    for file in files:
        if file.parts[-2:] == ("bin", "aclsim"):
            return Path(file.locate()).resolve()
    raise ImportError("the aclsim package has lost its command; install it again")


def _unpacked(command: Path) -> Path:
    status = command.stat()
    build = hashlib.sha256(f"{status.st_size} {status.st_mtime_ns}".encode()).hexdigest()[:16]
    root = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "aclsim" / f"toolkit-{build}"
    if root.is_dir():
        return root
    try:
        root.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root.parent) as draft:
            subprocess.run([command, "install", f"{draft}/toolkit"], check=True, stdout=subprocess.DEVNULL)
            Path(draft, "toolkit").rename(root)
    except (OSError, subprocess.CalledProcessError) as error:
        # Another process may have been quicker.
        if not root.is_dir():
            raise ImportError(f"cannot write a toolkit to {root} ({error}); XDG_CACHE_HOME moves it") from error
    return root


def _is_vendors_name(library: Path) -> bool:
    """A link, or one of the small files that `--strict-link` writes, which name the library behind them."""
    return library.is_symlink() or (library.stat().st_size < 1 << 20 and b"libaclsim" in library.read_bytes())


def activate(root: Path) -> None:
    mapped = Path("/proc/self/maps").read_bytes()
    if b"/libtorch_npu.so" in mapped and b"/libaclsim.so" not in mapped:
        raise ImportError("torch-npu has already loaded another toolkit; import aclsim before torch")
    adapter = ctypes.CDLL(str(root / ADAPTER))
    adapter.aclsimLoadByName.restype = adapter.aclsimWarnOfPair.restype = ctypes.c_bool
    # The loader read LD_LIBRARY_PATH when the process started, so it has to be shown each name now.
    for library in sorted((root / "lib64").glob("*.so")):
        if _is_vendors_name(library) and not adapter.aclsimLoadByName(os.fsencode(library.name)):
            raise ImportError(f"cannot load {library}; delete {root} to have it written again")
    torch_npu = None if b"/libtorch_npu.so" in mapped else importlib.util.find_spec("torch_npu")
    if torch_npu and torch_npu.origin:
        adapter.aclsimWarnOfPair(os.fsencode(Path(torch_npu.origin).parent))

    if os.environ.get("ASCEND_HOME_PATH") != str(root):
        folders = filter(None, [str(root / "lib64"), os.environ.get("LD_LIBRARY_PATH")])
        os.environ["LD_LIBRARY_PATH"] = os.pathsep.join(folders)
        os.environ["ASCEND_HOME_PATH"] = os.environ["ASCEND_TOOLKIT_HOME"] = str(root)
        os.environ["ASCEND_OPP_PATH"] = str(root / "opp")
    # As `aclsim run` does: with its queue on, torch-npu makes some calls from a thread that has no Python line.
    os.environ.setdefault("TASK_QUEUE_ENABLE", "0")
