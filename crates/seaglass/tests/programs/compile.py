#!/usr/bin/env python3
"""Compiles the Java sources of the command's tests and of the examples to the DEX files beside them."""

import argparse
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
sys.path.insert(0, str(ROOT / "crates/dex"))
sys.dont_write_bytecode = True

from library.build import d8, javac  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a DEX file is not what its source gives")
    is_check = parser.parse_args().check
    for source in sorted([*Path(__file__).parent.glob("*.java"), *ROOT.glob("examples/*.java")]):
        with tempfile.TemporaryDirectory() as classes:
            javac([source], Path(classes))
            dex = d8(Path(classes), "--min-api", "26")
        output = source.with_name(f"{source.stem.lower()}.dex")
        if not is_check:
            output.write_bytes(dex)
        elif dex != output.read_bytes():
            sys.exit(f"{output.name} does not match {source.name}: run {__file__}")


if __name__ == "__main__":
    main()
