#!/usr/bin/env python3
"""Builds `guest.dex` from the Java sources in this folder, and `intruder.dex` from the smali files."""

import argparse
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1]))
sys.dont_write_bytecode = True

from library.build import d8, javac, run  # noqa: E402


def guest(scratch: Path) -> bytes:
    javac([HERE / "Guest.java"], scratch)
    javac(HERE.glob("changed/*.java"), scratch)
    for absent in scratch.glob("Absent*.class"):
        absent.unlink()
    return d8(scratch, "--min-api", "26", "--no-desugaring")


def intruder(scratch: Path) -> bytes:
    output = scratch / "intruder.dex"
    run("smali", "assemble", "--api", "28", "--jobs", "1", "-o", output, *sorted(HERE.glob("*.smali")))
    return output.read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a DEX file is not what its sources give")
    is_check = parser.parse_args().check
    for build in (guest, intruder):
        with tempfile.TemporaryDirectory() as scratch:
            dex = build(Path(scratch))
        output = HERE / f"{build.__name__}.dex"
        if not is_check:
            output.write_bytes(dex)
        elif dex != output.read_bytes():
            sys.exit(f"{output.name} does not match its sources: run {__file__}")


if __name__ == "__main__":
    main()
