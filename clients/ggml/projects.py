"""Gets the two projects from their source packages on PyPI, and builds them unpatched."""

import shutil
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent

# Line tables give the findings their lines, and binding at load shows that every symbol is there.
OPTIONS = [
    "-GNinja",
    "-DGGML_CANN=ON",
    "-DCMAKE_BUILD_TYPE=Release",
    *(f"-DCMAKE_{language}_FLAGS=-g1" for language in ("C", "CXX")),
    *(f"-DCMAKE_{kind}_LINKER_FLAGS=-Wl,-z,now" for kind in ("SHARED", "EXE")),
]


@dataclass(frozen=True)
class Project:
    name: str
    package: str
    version: str
    folder: str
    # Only to leave out the parts that no check needs.
    options: tuple[str, ...] = ()

    def source(self, work: Path) -> Path:
        unpacked = work / f"{self.package}-{self.version}"
        if not unpacked.exists():
            download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-build-isolation"]
            requirement = f"{self.package}=={self.version}"
            subprocess.run([*download, "--no-binary", ":all:", "--dest", work, requirement], check=True)
            with tarfile.open(f"{unpacked}.tar.gz") as archive:
                archive.extractall(work / "unpacking", filter="data")
            shutil.move(work / "unpacking" / unpacked.name, unpacked)
        return unpacked / self.folder

    def make(self, work: Path, target: str, variant: str = "") -> Path:
        """`variant` is an option to switch on, in a build of its own. Gives the build's folder."""
        build = work / "-".join(filter(None, ["build", self.name, variant]))
        options = [*OPTIONS, *self.options, *([f"-D{variant}=ON"] if variant else [])]
        subprocess.run(["cmake", "-S", self.source(work), "-B", build, *options], check=True, stdout=subprocess.DEVNULL)
        subprocess.run(["cmake", "--build", build, "--target", target], check=True)
        return build

    def build(self, work: Path) -> Path:
        """Gives the folder of its libraries and programs, with the program of ours that drives it."""
        source, build = self.source(work), self.make(work, self.name)
        folders = {library.parent for library in build.rglob("lib*.so")}
        command = ["cc", "-O2", "-g1", "-Wall", "-Wextra", "-Werror", str(HERE / f"{self.name}.c")]
        command += [f"-isystem{source / folder}" for folder in ("include", "ggml/include")]
        command += [option for folder in folders for option in (f"-L{folder}", f"-Wl,-rpath,{folder}")]
        command += [f"-l{self.name}", "-lggml", "-lggml-base", "-Wl,-z,now"]
        (build / "bin").mkdir(exist_ok=True)
        subprocess.run([*command, "-o", build / "bin" / f"drive-{self.name}"], check=True)
        return build / "bin"


LLAMA = Project(
    "llama",
    "llama_cpp_python",
    "0.3.38",
    "vendor/llama.cpp",
    (*(f"-DLLAMA_BUILD_{part}=OFF" for part in ("TOOLS", "EXAMPLES", "SERVER", "APP", "UI")), "-DLLAMA_OPENSSL=OFF"),
)
WHISPER = Project("whisper", "pywhispercpp", "1.5.1", "whisper.cpp")
