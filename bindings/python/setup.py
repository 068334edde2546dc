"""Compiles libmsfreq into one extension module, whose declarations come from the public headers."""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cffi
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

HERE = Path(__file__).resolve().parent
# A source distribution carries the library in c/. A checkout has it two folders up.
ROOT = HERE / "c" if (HERE / "c").is_dir() else HERE.parent.parent
NATIVE_DECLARATIONS = """
    typedef struct watch { void *listener; double next_report; } watch;
    extern "Python" int32_t tell_listener(void *, uint64_t, uint64_t);
    int32_t report_progress(void *, uint64_t, uint64_t);
"""


def configured(opening: str) -> str:
    """The second argument of the macro in configure.ac that starts with `opening`."""
    pattern = re.escape(opening) + r',\s*\["?([^]"]*)'
    return str(re.findall(pattern, (ROOT / "configure.ac").read_text())[0])


def declarations(header: Path, seen: set[Path]) -> str:
    """A header, after those that it includes, without the preprocessor lines that cffi refuses."""
    if header in seen:
        return ""
    seen.add(header)
    text = header.read_text(encoding="utf-8")
    included = re.findall(r'^#include "(.*)"', text, re.MULTILINE)
    before = "".join(declarations(header.parent / name, seen) for name in included)
    return before + re.sub(r"^#.*|\bMSFREQ_API\b", "", text, flags=re.MULTILINE)


def dependencies() -> list[str]:
    """The packages that configure would choose."""

    def first_known(*choices: str) -> list[str]:
        known = (each for each in choices if subprocess.call(["pkg-config", *each.split()]) == 0)
        return next(known, "").split()

    needed = configured("AC_SUBST([MSFREQ_PACKAGES]")
    choices = ("lapacke openblas", "lapacke lapack", "openblas")
    lapacke = shutil.which("pkg-config") and first_known(*choices)
    if not lapacke or not first_known(needed):
        raise SystemExit(
            f"Building msfreq needs pkg-config, and the development files of {needed}, LAPACKE and "
            "xxHash. On Debian, 'make deps' in libmsfreq's source installs them."
        )
    return [*needed.split(), *lapacke, *first_known("libisal")]


def package_flags(kind: str, packages: list[str]) -> list[str]:
    return shlex.split(subprocess.check_output(["pkg-config", kind, *packages], text=True))


def compile_module(sources: list[Path], folder: Path, module: Path) -> None:
    """Calls the compiler directly. setuptools would use one processor, and Python's own flags,
    which under conda put other headers before those of the libraries that pkg-config found."""
    packages = dependencies()
    compiler = shlex.split(f"{os.getenv('CC', 'cc')} -O2 -fPIC -pthread {os.getenv('CFLAGS', '')}")
    flags = [
        "-std=c23",
        "-fno-math-errno",
        "-fvisibility=hidden",
        *package_flags("--cflags", packages),
    ]
    flags += ["-D_GNU_SOURCE", "-D_DARWIN_C_SOURCE", "-D_REENTRANT", "-D_FILE_OFFSET_BITS=64"]
    flags += ["-DHAVE_ISAL=1"] if "libisal" in packages else []
    flags += [f"-I{folder}", "-Iinclude", "-Ilibmsfreq", f"-I{sysconfig.get_path('include')}"]
    objects = [folder / f"{place}.o" for place in range(len(sources))]

    def compile_one(source: Path, target: Path) -> None:
        relative = os.path.relpath(source, ROOT)  # so that the code is the same from any folder
        subprocess.run([*compiler, *flags, "-c", relative, "-o", target], cwd=ROOT, check=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_one, sources, objects))
    libraries = [*shlex.split(os.getenv("LDFLAGS", "")), *package_flags("--libs", packages), "-lm"]
    subprocess.run([*compiler, "-shared", *objects, *libraries, "-o", module], check=True)


class BuildLibrary(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "config.h").write_text(f'#define PACKAGE_VERSION "{VERSION}"\n')
        ffi = cffi.FFI()
        ffi.cdef(declarations(ROOT / "include/msfreq.h", set()) + NATIVE_DECLARATIONS)
        ffi.set_source(extension.name, (HERE / "native.c").read_text())
        ffi.emit_c_code(str(folder / "module.c"))
        module = Path(self.get_ext_fullpath(extension.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        compile_module(
            [folder / "module.c", *sorted(ROOT.glob("libmsfreq/**/*.c"))], folder, module
        )


class PackLibrary(sdist):  # type: ignore[misc]
    def make_release_tree(self, folder: str, files: list[str]) -> None:
        super().make_release_tree(folder, files)
        code = [path for top in ("include", "libmsfreq") for path in (ROOT / top).rglob("*.[ch]")]
        for path in [ROOT / "configure.ac", *code]:
            copy = Path(folder, "c", path.relative_to(ROOT))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


VERSION = configured("AC_INIT([libmsfreq]")
setup(
    version=VERSION,
    ext_modules=[Extension("msfreq._native", [], py_limited_api=True)],
    cmdclass={"build_ext": BuildLibrary, "sdist": PackLibrary},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
