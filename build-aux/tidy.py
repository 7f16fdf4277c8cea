#!/usr/bin/env python3
"""Runs clang-tidy on the files of a build that have been compiled since they last passed.

Ninja compiles a file again whenever it, anything that it includes or its flags change.
"""
from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Most files include these, and parsing them is half of the work.
PRECOMPILED = ("algorithm", "array", "cmath", "filesystem", "format", "functional", "map", "memory",
               "numbers", "optional", "ranges", "span", "string", "vector", "opencv2/core.hpp")
OPENCV = "/usr/include/opencv4"  # as Debian has it


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def stamp_of(compiled: Path) -> Path:
    return compiled.with_suffix(".tidy")


def has_passed(compiled: Path) -> bool:
    stamp = stamp_of(compiled)
    causes = (compiled, Path(__file__), Path(__file__).parent.parent / ".clang-tidy")
    return stamp.exists() and all(stamp.stat().st_mtime > c.stat().st_mtime for c in causes)


def precompile(build: Path) -> list[str]:
    """Returns the arguments with which clang uses the result."""
    # Left to itself, clang takes the C++ library of the system's GCC, which may be an older one.
    gcc = Path(output_of(os.environ.get("CXX", "c++"), "-print-libgcc-file-name")).parent
    header = build.resolve() / "tidy.pch"
    source = header.with_suffix(".hpp")
    source.write_text("".join(f"#include <{name}>\n" for name in PRECOMPILED))
    output_of("clang++-22", f"--gcc-install-dir={gcc}", "-std=c++23", f"-isystem{OPENCV}",
              "-D_FILE_OFFSET_BITS=64", "-fpch-instantiate-templates", "-x", "c++-header",
              str(source), "-o", str(header))
    # The files' flags differ in ways that these headers do not depend on, such as -fPIC.
    return [f"--gcc-install-dir={gcc}", "-include-pch", str(header), "-Xclang", "-fno-validate-pch"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--all", action="store_true", help="even those that have passed")
    options = parser.parse_args()
    build: Path = options.build
    # The generated sources only hold the weights.
    sources = {unit["output"]: unit["file"]
               for unit in json.loads((build / "compile_commands.json").read_text())
               if not unit["file"].endswith("_weights.cpp")}
    subprocess.run(["ninja", "--quiet", "-C", build, *sources], check=True)
    due = [output for output in sources if options.all or not has_passed(build / output)]
    print(f"{len(due)} of {len(sources)} files", flush=True)
    extra = [f"-extra-arg={argument}" for argument in precompile(build)] if due else []

    def passes(output: str) -> bool:
        run = subprocess.run(["clang-tidy-22", "-quiet", "-p", ".", *extra, sources[output]],
                             cwd=build, capture_output=True, text=True)
        if run.returncode == 0:
            stamp_of(build / output).touch()
        else:
            stamp_of(build / output).unlink(missing_ok=True)
            print(run.stdout + run.stderr, flush=True)
        return run.returncode == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(passes, due))) else 1


if __name__ == "__main__":
    sys.exit(main())
