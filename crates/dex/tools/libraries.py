#!/usr/bin/env python3
"""Runs a job on each of five of Debian's Java libraries, on OpenJDK and on seaglass, and compares the output."""

import argparse
import difflib
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

from toolchain import CACHE, CRATE, NEWEST_API, java, javac, run

# The driver in library/tests/libraries, the Debian package, and the jars that it needs.
LIBRARIES = {
    "Compress": ("libcommons-compress-java", ["commons-compress.jar"]),
    "Guava": ("libguava-java", ["guava.jar"]),
    "Jsoup": ("libjsoup-java", ["jsoup.jar"]),
    "Rhino": ("librhino-java", ["js.jar"]),
    "StringTemplate": ("libstringtemplate4-java", ["stringtemplate4.jar", "antlr3-runtime.jar"]),
}


def build(name: str) -> tuple[str, Path]:
    """Gives the class path for OpenJDK, and an archive of the same classes as DEX with their resources."""
    package, names = LIBRARIES[name]
    jars = [Path("/usr/share/java", jar) for jar in names]
    if not all(jar.exists() for jar in jars):
        sys.exit(f"{name} needs the Debian package {package}")
    source, folder = CRATE / "library/tests/libraries" / f"{name}.java", CACHE / "libraries" / name
    class_path, archive = ":".join(map(str, [folder, *jars])), folder / "dex.jar"
    if not archive.exists() or archive.stat().st_mtime < max(file.stat().st_mtime for file in [source, *jars]):
        javac([source], folder, "-cp", class_path)
        partial = folder / "partial.jar"
        run("d8", "--release", *NEWEST_API, "--output", partial, *folder.glob("*.class"), *jars)
        with zipfile.ZipFile(partial, "a") as output:
            for jar in jars:
                copy_resources(jar, output)
        partial.replace(archive)
    return class_path, archive


def copy_resources(jar: Path, output: zipfile.ZipFile) -> None:
    with zipfile.ZipFile(jar) as library:
        for entry in library.namelist():
            if not entry.endswith(("/", ".class")) and entry not in output.namelist():
                output.writestr(entry, library.read(entry))


def matches(name: str, command: list[str]) -> bool:
    class_path, archive = build(name)
    expected = java(class_path, name).decode()
    result = subprocess.run([*command, "--main", name, archive], stdout=subprocess.PIPE, text=True, timeout=300)
    sys.stdout.writelines(
        difflib.unified_diff(expected.splitlines(True), result.stdout.splitlines(True), "OpenJDK", "seaglass", n=0)
    )
    passed = result.returncode == 0 and result.stdout == expected
    print(f"{name}: {'same output' if passed else 'FAILED'}", flush=True)
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--run", default="seaglass run", help="the command that runs DEX (default: %(default)s)")
    parser.add_argument("--only", action="append", choices=LIBRARIES, help="run just this library")
    arguments = parser.parse_args()
    results = [matches(name, shlex.split(arguments.run)) for name in arguments.only or LIBRARIES]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
