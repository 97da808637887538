#!/usr/bin/env python3
"""Assembles the smali files in this folder to `cases.dex`. It needs Debian's smali."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if cases.dex is not what its sources give")
    is_check = parser.parse_args().check
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "cases.dex")
        sources = sorted(HERE.glob("*.smali"))
        subprocess.run(["smali", "assemble", "--api", "28", "--jobs", "1", "-o", output, *sources], check=True)
        dex = output.read_bytes()
    if not is_check:
        (HERE / "cases.dex").write_bytes(dex)
    elif dex != (HERE / "cases.dex").read_bytes():
        sys.exit(f"cases.dex does not match its sources: run {__file__}")


if __name__ == "__main__":
    main()
