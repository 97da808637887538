#!/usr/bin/env python3
"""Compiles the Java core library under src/ to core.dex, which the DEX front end embeds."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "seaglass-bench"

# These runs take seconds, which is too short to repay the optimizing compiler or a parallel collector.
QUICK_JVM = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xms512m", "-XX:-UsePerfData"]


def tool(name: str) -> str:
    """Finds a program in the cache folder, or else on the PATH."""
    found = shutil.which(name, path=f"{CACHE / 'bin'}{os.pathsep}{os.environ.get('PATH', '')}")
    return found or sys.exit(f"{name} is neither in {CACHE / 'bin'} nor on the PATH; see docs/java-library.md")


def run(*command: str | Path) -> None:
    if subprocess.run(command, check=False).returncode:
        sys.exit(f"{Path(command[0]).name} failed")


def javac(sources: Iterable[Path], classes: Path, *options: str | Path) -> None:
    flags = [f"-J{flag}" for flag in QUICK_JVM] + ["-encoding", "UTF-8", "-proc:none", "-Xmaxerrs", "1000"]
    run(tool("javac"), *flags, *options, "-d", classes, *sorted(sources))


def d8(classes: Path, *options: str | Path) -> bytes:
    """Converts a tree of class files. They go through a sorted archive, so equal input gives equal output."""
    with tempfile.TemporaryDirectory() as scratch:
        jar = Path(scratch, "classes.jar")
        with zipfile.ZipFile(jar, "w") as archive:
            for file in sorted(classes.rglob("*.class")):
                if file.name != "module-info.class":
                    archive.write(file, file.relative_to(classes))
        run(tool("d8"), "--release", *options, "--output", scratch, jar)
        return Path(scratch, "classes.dex").read_bytes()


def compile_library(classes: Path) -> None:
    javac((HERE / "src").rglob("*.java"), classes, "--system", "none", "-XDstringConcat=inline", "-nowarn")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="only see that javac accepts the sources")
    mode.add_argument("--check", action="store_true", help="fail if core.dex is not what the sources give")
    mode.add_argument("-o", "--output", type=Path, default=HERE / "core.dex")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        compile_library(Path(scratch))
        if arguments.quick:
            return
        # At a lower API level D8 would replace calls of newer methods by copies of its own.
        dex = d8(Path(scratch), "--min-api", "10000")
    if not arguments.check:
        partial = arguments.output.with_suffix(".partial")
        partial.write_bytes(dex)
        partial.replace(arguments.output)
    elif dex != arguments.output.read_bytes():
        sys.exit("core.dex does not match its sources: run crates/dex/library/build.py")


if __name__ == "__main__":
    main()
