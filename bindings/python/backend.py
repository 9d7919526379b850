"""The PEP 517 backend: runs the ordinary build and packs its Python package into a wheel.

The wheel's extension has libgate linked in and the LLVM module beside it, so it needs only the
system's libffi, and its libLLVM once that is used. For the packing, `make wheel` runs this file as
`backend.py PACKAGE VERSION DIRECTORY LIBRARY...`.
"""

import base64
import hashlib
import os
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((SOURCE / "pyproject.toml").read_text())["project"]


def metadata(version: str) -> str:
    return (
        f"Metadata-Version: 2.1\nName: {PROJECT['name']}\nVersion: {version}\n"
        f"Summary: {PROJECT['description']}\nLicense: {PROJECT['license']['text']}\n"
        f"Requires-Python: {PROJECT['requires-python']}\n"
        f"Description-Content-Type: text/markdown\n\n{(SOURCE / 'README.md').read_text()}"
    )


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def pack_wheel(package: Path, version: str, directory: Path, libraries: list[Path]) -> None:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    tag = f"{python}-{python}{sys.abiflags}-{sysconfig.get_platform().replace('-', '_')}"
    stem = f"{PROJECT['name']}-{version}"
    info = f"{stem}.dist-info"

    files = {f"gate/{path.name}": path.read_bytes() for path in package.iterdir() if path.is_file()}
    files |= {f"gate/{path.name}": path.read_bytes() for path in libraries}
    files = dict(sorted(files.items()))
    files[f"{info}/LICENSE"] = (SOURCE / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = metadata(version).encode()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: libgate\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    record = "".join(record_line(*item) for item in files.items()) + f"{info}/RECORD,,\n"
    files[f"{info}/RECORD"] = record.encode()

    directory.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(directory / f"{stem}-{tag}.whl", "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # with a fixed date, so that builds are reproducible
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)


def make(build: str, *arguments: str) -> None:
    """Configures the directory `build` for this interpreter, and runs make there."""
    if not (SOURCE / "configure").exists():
        subprocess.run(["autoreconf", "--install"], cwd=SOURCE, check=True)
    options = ["--with-bindings=python", f"PYTHON={sys.executable}", "CFLAGS=-O2"]
    subprocess.run([str(SOURCE / "configure"), *options], cwd=build, check=True)
    subprocess.run(["make", f"-j{os.cpu_count()}", *arguments], cwd=build, check=True)


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    with tempfile.TemporaryDirectory() as build:
        make(build, "wheel")
        (wheel,) = Path(build).glob("dist/*.whl")
        Path(wheel_directory, wheel.name).write_bytes(wheel.read_bytes())
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with tempfile.TemporaryDirectory() as build:
        make(build, "distdir")
        (tree,) = Path(build).glob(f"{PROJECT['name']}-*/")
        (tree / "PKG-INFO").write_text(metadata(tree.name.partition("-")[2]))
        name = f"{tree.name}.tar.gz"
        with tarfile.open(Path(sdist_directory, name), "w:gz") as archive:
            archive.add(tree, tree.name)
    return name


if __name__ == "__main__":
    pack_wheel(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]), [*map(Path, sys.argv[4:])])
