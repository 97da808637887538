#!/usr/bin/env python3
"""Builds the DEX files in this folder from their Java and smali sources. `language.txt` is what OpenJDK prints."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1]))
sys.dont_write_bytecode = True

from library.build import d8, javac, run, tool  # noqa: E402


def guest(scratch: Path) -> bytes:
    javac([HERE / "Guest.java"], scratch)
    javac(HERE.glob("changed/*.java"), scratch)
    for absent in scratch.glob("Absent*.class"):
        absent.unlink()
    return d8(scratch, "--min-api", "26", "--no-desugaring")


def language(scratch: Path) -> bytes:
    javac([HERE / "Language.java"], scratch)
    return d8(scratch, "--min-api", "26")


def printed(scratch: Path) -> bytes:
    javac([HERE / "Language.java"], scratch)
    return subprocess.run([tool("java"), "-cp", scratch, "Language"], stdout=subprocess.PIPE, check=True).stdout


def intruder(scratch: Path) -> bytes:
    output = scratch / "intruder.dex"
    run("smali", "assemble", "--api", "28", "--jobs", "1", "-o", output, *sorted(HERE.glob("*.smali")))
    return output.read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a file is not what its sources give")
    is_check = parser.parse_args().check
    builds = {"guest.dex": guest, "intruder.dex": intruder, "language.dex": language, "language.txt": printed}
    for name, build in builds.items():
        with tempfile.TemporaryDirectory() as scratch:
            built = build(Path(scratch))
        output = HERE / name
        if not is_check:
            output.write_bytes(built)
        elif built != output.read_bytes():
            sys.exit(f"{output.name} does not match its sources: run {__file__}")


if __name__ == "__main__":
    main()
