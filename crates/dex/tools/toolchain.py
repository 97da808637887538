"""The Java compiler, the converter to DEX and the assembler, as this project runs them."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

CRATE = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "seaglass-bench"

# These runs take seconds, which is too short to repay the optimizing compiler or a parallel collector.
QUICK_JVM = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
# What a guest of seaglass has on every host.
SETTINGS = ["-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC"]
# At a lower API level D8 would replace calls of newer methods by copies of its own.
NEWEST_API = ["--min-api", "10000"]


def tool(name: str) -> str:
    """Finds a program in the cache folder, or else on the PATH."""
    found = shutil.which(name, path=f"{CACHE / 'bin'}{os.pathsep}{os.environ.get('PATH', '')}")
    return found or sys.exit(f"{name} is neither in {CACHE / 'bin'} nor on the PATH; see docs/java-library.md")


def run(name: str, *arguments: str | Path, folder: str | None = None) -> bytes:
    result = subprocess.run([tool(name), *arguments], cwd=folder, stdout=subprocess.PIPE, check=False)
    return result.stdout if result.returncode == 0 else sys.exit(f"{name} failed")


def javac(sources: Iterable[Path], classes: Path, *options: str | Path) -> None:
    flags = [f"-J{flag}" for flag in QUICK_JVM] + ["-encoding", "UTF-8", "-proc:none", "-nowarn"]
    run("javac", *flags, "-XDsuppressNotes", *options, "-d", classes, *sorted(sources))


def java(class_path: str | Path, main: str) -> bytes:
    """What a program prints on OpenJDK. It runs in an empty folder, which it may fill."""
    with tempfile.TemporaryDirectory() as folder:
        return run("java", *QUICK_JVM, *SETTINGS, "-Xmx512m", "-cp", class_path, main, folder=folder)


def d8(classes: Path, *options: str | Path) -> bytes:
    """Converts a tree of class files. They go through a sorted archive, so equal input gives equal output."""
    with tempfile.TemporaryDirectory() as scratch:
        jar = Path(scratch, "classes.jar")
        with zipfile.ZipFile(jar, "w") as archive:
            for file in sorted(classes.rglob("*.class")):
                if file.name != "module-info.class":
                    archive.write(file, file.relative_to(classes))
        run("d8", "--release", *options, "--output", scratch, jar)
        return Path(scratch, "classes.dex").read_bytes()


def smali(folder: Path) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "classes.dex")
        run("smali", "assemble", "--api", "28", "--jobs", "1", "-o", output, *sorted(folder.glob("*.smali")))
        return output.read_bytes()
