#!/usr/bin/env python3
"""Builds the DEX files in the repository from their sources, and records what the library's checks print on OpenJDK."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from toolchain import CRATE, NEWEST_API, d8, java, javac, smali, tool

ROOT = CRATE.parents[1]
LIBRARY = CRATE / "library"

# A group of files is a function from an empty folder to each file's path and contents.
Files = Iterator[tuple[Path, bytes]]


def library(scratch: Path) -> Files:
    javac((LIBRARY / "src").rglob("*.java"), scratch, "--system", "none", "-XDstringConcat=inline")
    yield LIBRARY / "core.dex", d8(scratch, *NEWEST_API)


def checks(scratch: Path) -> Files:
    tests, classes = LIBRARY / "tests", scratch / "classes"
    # The JDK lacks Android's classes, so their declarations come from the library.
    (scratch / "android").symlink_to(LIBRARY / "src/android")
    javac((tests / "src").rglob("*.java"), classes, "-sourcepath", scratch, "-implicit:none", "-XDignore.symbol.file")
    yield tests / "checks.dex", d8(classes, *NEWEST_API, "--lib", Path(tool("java")).resolve().parents[1])
    for source in sorted(tests.glob("src/checks/*Checks.java")):
        yield tests / "expected" / f"{source.stem}.txt", java(classes, f"checks.{source.stem}")


def guests(scratch: Path) -> Files:
    folder = CRATE / "tests/guests"
    javac([folder / "Guest.java"], scratch)
    # The guest meets some classes in another form than it was compiled against, and some not at all.
    javac(folder.glob("changed/*.java"), scratch)
    for absent in scratch.glob("Absent*.class"):
        absent.unlink()
    yield folder / "guest.dex", d8(scratch, "--min-api", "26", "--no-desugaring")
    yield folder / "intruder.dex", smali(folder)


def language(scratch: Path) -> Files:
    folder = CRATE / "tests/guests"
    javac([folder / "Language.java"], scratch)
    yield folder / "language.dex", d8(scratch, "--min-api", "26")
    yield folder / "language.txt", java(scratch, "Language")


def bytecode(_: Path) -> Files:
    yield CRATE / "tests/smali/cases.dex", smali(CRATE / "tests/smali")


def programs(scratch: Path) -> Files:
    for source in sorted([*ROOT.glob("crates/seaglass/tests/programs/*.java"), *ROOT.glob("examples/*.java")]):
        javac([source], scratch / source.stem)
        yield source.with_name(f"{source.stem.lower()}.dex"), d8(scratch / source.stem, "--min-api", "26")


GROUPS: dict[str, Callable[[Path], Files]] = {
    group.__name__: group for group in (library, checks, guests, language, bytecode, programs)
}


def outdated(name: str) -> list[tuple[Path, bytes]]:
    with tempfile.TemporaryDirectory() as scratch:
        files = GROUPS[name](Path(scratch))
        return [(path, contents) for path, contents in files if not path.exists() or path.read_bytes() != contents]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a file is out of date")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"only some of: {', '.join(GROUPS)}")
    arguments = parser.parse_args()
    for unknown in set(arguments.groups) - set(GROUPS):
        parser.error(f"there is no group {unknown}")
    with ThreadPoolExecutor(2) as pool:
        files = [file for group in pool.map(outdated, arguments.groups or GROUPS) for file in group]
    for path, contents in files:
        print(f"{path.relative_to(ROOT)} {'is out of date' if arguments.check else 'was rebuilt'}")
        if not arguments.check:
            path.write_bytes(contents)
    if files and arguments.check:
        sys.exit(f"run {Path(__file__).resolve().relative_to(ROOT)}")


if __name__ == "__main__":
    main()
