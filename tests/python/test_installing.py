"""The library as its users get it: installed, and run outside the checkout."""

import ctypes
import os
import shlex
import sys
from pathlib import Path

import pytest
from conftest import BUILD, ROOT, output_of

import kirkwood
from kirkwood import _native

C_EXAMPLE = ROOT / "docs/examples/step.c"


@pytest.fixture
def prefix(tmp_path: Path) -> Path:
    output_of("cmake", "--install", BUILD, "--component=library", "--prefix", tmp_path / "prefix")
    return tmp_path / "prefix"


def score_of_the_c_example() -> str:
    batch = kirkwood.Batch(mode="field")
    batch.reset(seed=1)
    while not batch.truncated[0]:
        batch.step([[kirkwood.action(turn=(0, 0.25, 0), fire=True)]])
    assert batch.scores[0, 0] > 0
    return f"score {batch.scores[0, 0]}\n"


def test_c_finds_it_with_pkg_config(prefix: Path, tmp_path: Path) -> None:
    (file,) = prefix.rglob("kirkwood.pc")
    environment = {**os.environ, "PKG_CONFIG_PATH": str(file.parent)}
    flags = shlex.split(output_of("pkg-config", "--cflags", "--libs", "kirkwood", env=environment))
    strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    output_of("cc", *strict, C_EXAMPLE, *flags, f"-Wl,-rpath,{file.parents[1]}", cwd=tmp_path)
    assert output_of(tmp_path / "a.out") == score_of_the_c_example()


def test_c_finds_it_with_cmake(prefix: Path, tmp_path: Path) -> None:
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.20)\nproject(step C)\nfind_package(kirkwood 1 REQUIRED)\n"
        f'add_executable(step "{C_EXAMPLE}")\ntarget_link_libraries(step kirkwood::env)\n'
    )
    output_of("cmake", "-GNinja", "-Bbuild", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    output_of("cmake", "--build", "build", cwd=tmp_path)
    assert output_of(tmp_path / "build/step") == score_of_the_c_example()


@pytest.mark.parametrize("name", ["Options", "Arrays", "ClientOptions", "Player", "Rating"])
def test_python_lays_out_each_struct_as_c_does(name: str, tmp_path: Path) -> None:
    struct = getattr(_native, name)
    facts = [f"sizeof(Kirkwood{name}) == {ctypes.sizeof(struct)}"]
    for field, _ in struct._fields_:
        facts.append(f"offsetof(Kirkwood{name}, {field}) == {getattr(struct, field).offset}")
    checks = "".join(f'_Static_assert({fact}, "{fact}");\n' for fact in facts)
    (tmp_path / "check.c").write_text(f"#include <kirkwood/env.h>\n{checks}")
    output_of("cc", "-fsyntax-only", "-I", ROOT / "client/env", tmp_path / "check.c")


@pytest.mark.skipif("PIP_INSTALL_TESTS" not in os.environ, reason="each compiles for minutes")
@pytest.mark.parametrize(
    "source", [ROOT / "client/python", f"git+{ROOT.as_uri()}#subdirectory=client/python"]
)
def test_pip_installs_it(source: object, tmp_path: Path) -> None:
    offline = ["--no-build-isolation", "--no-deps", "--no-index", "--no-cache-dir"]
    site = tmp_path / "site"
    output_of(sys.executable, "-m", "pip", "install", *offline, "-t", site, source, timeout=1800)
    script = "import kirkwood; print(kirkwood.__file__, kirkwood.Batch(bots=1).reset(1).sum())"
    environment = {**os.environ, "PYTHONPATH": str(site)}
    file, total = output_of(sys.executable, "-c", script, cwd=tmp_path, env=environment).split()
    assert Path(file).is_relative_to(site)
    assert total == str(kirkwood.Batch(bots=1).reset(1).sum())
