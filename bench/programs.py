#!/usr/bin/env python3
"""Check seaglass on the real DEX or Ark programs, and time whole runs of them beside the usual engines.

FOLDER is the format's folder of programs, whose own scripts must have filled the cache of benchmarks. The peers
are `java` for DEX, and `node` and `qjs` for Ark. The exit status is not zero if an output is wrong.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "seaglass-bench"
# A start-up is short and noisy, so it runs this many times as often.
HELLO_FACTOR = 7

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Program:
    name: str
    # What follows `seaglass run`.
    arguments: Command
    # The same work in each peer. The first is the one that the mean is taken against.
    peers: dict[str, Command]
    expected: bytes


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float


def dex_programs(folder: Path, quick: bool) -> Iterator[Program]:
    prefix = "quick_" if quick else ""
    for entry in tomllib.loads((folder / "programs.toml").read_text())["program"]:
        built, main, arguments = CACHE / "dex" / entry["name"], entry["main"], entry[f"{prefix}args"]
        yield Program(
            entry["name"],
            ["--main", main, built / "dex.jar", *arguments],
            {"OpenJDK": ["java", "-cp", built / "classes.jar", main, *arguments]},
            (built / f"{prefix}stdout.txt").read_bytes(),
        )


def dex_hello(scratch: Path) -> Program:
    source = scratch / "Hello.java"
    source.write_text('class Hello { public static void main(String[] a) { System.out.println("hello"); } }')
    subprocess.run(["javac", source], check=True)
    subprocess.run([CACHE / "bin/java2dex", "-o", scratch / "hello.dex", source], check=True)
    return Program("hello", [scratch / "hello.dex"], {"OpenJDK": ["java", "-cp", scratch, "Hello"]}, b"hello\n")


def script_peers(source: Path) -> dict[str, Command]:
    return {"Node": ["node", source], "QuickJS": ["qjs", "--script", source]}


def ark_programs(folder: Path) -> Iterator[Program]:
    for driver in sorted((folder / "programs/drivers").glob("*.js")):
        if (bytecode := folder / f"programs/{driver.stem}.abc").exists():
            expected = bytecode.with_suffix(".expected").read_bytes()
            yield Program(driver.stem, [bytecode], script_peers(CACHE / "ark" / driver.name), expected)


def ark_hello(folder: Path, scratch: Path) -> Program:
    source = scratch / "hello.js"
    source.write_text('console.log("hello");')
    return Program("hello", [folder / "features/hello.v12.0.6.0.abc"], script_peers(source), b"hello\n")


def run(command: Command, expected: bytes) -> Cost:
    """Runs under GNU time, as a child of this large process would inherit its peak memory."""
    with tempfile.NamedTemporaryFile() as peak:
        start = time.perf_counter()
        result = subprocess.run(["time", "-f%M", "-o", peak.name, *command], stdout=subprocess.PIPE, check=False)
        seconds = time.perf_counter() - start
        if result.returncode != 0 or result.stdout != expected:
            sys.exit(f"wrong output or status {result.returncode}: {shlex.join(map(str, command))}")
        return Cost(seconds, int(peak.read()) / 1024)


def compare(seaglass: Command, program: Program, runs: int) -> float:
    """Prints a row of the table, and gives the ratio to the first peer."""
    commands = [[*seaglass, *program.arguments], *program.peers.values()]
    rounds = [[run(command, program.expected) for command in commands] for _ in range(runs)]
    ours, *peers = (
        Cost(statistics.median(cost.seconds for cost in costs), max(cost.mebibytes for cost in costs))
        for costs in zip(*rounds)
    )
    ratios = " | ".join(f"{ours.seconds / peer.seconds:.2f}" for peer in peers)
    memory = f"{ours.mebibytes:.0f} | {peers[0].mebibytes:.0f}"
    print(f"| {program.name} | {ours.seconds * 1e3:.0f} | {ratios} | {memory} |", flush=True)
    return ours.seconds / peers[0].seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=["dex", "ark"])
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("seaglass", help="the command, after any emulator that it needs")
    parser.add_argument("names", nargs="*", help="default: every program")
    parser.add_argument("--quick", action="store_true", help="use the sizes for tests, which only DEX has")
    parser.add_argument("--check", action="store_true", help="only check the outputs")
    parser.add_argument("--runs", type=int, default=3, help="how often each engine has its turn (default: 3)")
    parser.add_argument("--options", default="", help="for `seaglass run`, as in --options=--gc-stress")
    options = parser.parse_intermixed_args()

    os.environ["PATH"] = f"{CACHE / 'bin'}{os.pathsep}{os.environ['PATH']}"
    seaglass = [*shlex.split(options.seaglass), "run", "--no-cache", *shlex.split(options.options)]
    is_dex = options.format == "dex"
    everything = list(dex_programs(options.folder, options.quick) if is_dex else ark_programs(options.folder))
    if unknown := set(options.names) - {program.name for program in everything} - {"hello"}:
        parser.error(f"no such program: {', '.join(sorted(unknown))}")
    programs = [program for program in everything if not options.names or program.name in options.names]
    if options.check:
        for program in programs:
            run([*seaglass, *program.arguments], program.expected)
            print(f"{program.name}: ok", flush=True)
        return

    peers = list(everything[0].peers)
    print(f"| Program | ms | {' | '.join(f'Beside {peer}' for peer in peers)} | Peak MiB | {peers[0]}'s |")
    print("|---|" + "--:|" * (len(peers) + 3))
    if ratios := [compare(seaglass, program, options.runs) for program in programs]:
        print(f"| **Geometric mean** | | **{statistics.geometric_mean(ratios):.2f}** |" + " |" * (len(peers) + 1))
    if not options.names or "hello" in options.names:
        with tempfile.TemporaryDirectory() as scratch:
            hello = dex_hello(Path(scratch)) if is_dex else ark_hello(options.folder, Path(scratch))
            compare(seaglass, hello, options.runs * HELLO_FACTOR)


if __name__ == "__main__":
    main()
