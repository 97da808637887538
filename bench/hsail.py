#!/usr/bin/env python3
"""Check `seaglass launch` on a set of HSAIL kernels, and time it beside PoCL.

KERNELS is a folder with each kernel in HSAIL and OpenCL C, the manifests kernels.toml and small.toml, and
peers.py, which makes the data, checks outputs and runs PoCL. The exit status is not zero if an output is wrong.
"""

import argparse
import os
import runpy
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# As many as peers.py takes.
SAMPLES = 7


@dataclass(frozen=True)
class Times:
    """In seconds."""

    compile: float
    launch: float


def output(command: Sequence[str | Path]) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"failed: {shlex.join(map(str, command))}")
    return result.stdout


@dataclass(frozen=True)
class Suite:
    manifest: Path

    def entries(self) -> dict[str, Any]:
        return tomllib.loads(self.manifest.read_text())

    def peers(self, *arguments: str | Path) -> str:
        return output([sys.executable, self.manifest.with_name("peers.py"), "--manifest", self.manifest, *arguments])


def run_seaglass(command: list[str], suite: Suite, name: str, data: Path, check: bool) -> Times:
    entry = suite.entries()[name]
    words = [*command, str(data / f"{name}.brig"), "--kernel", entry["symbol"]]
    for option, key in (("--grid", "grid"), ("--group", "workgroup")):
        words += [option, ",".join(map(str, entry[key]))]
    saved = []
    for argument in entry["args"]:
        role, value = argument.get("role"), argument.get("value")
        if role == "out":
            value = f"zeros:{argument['dtype']}:{'x'.join(map(str, argument['shape']))}"
        elif role:
            value = data / f"{name}.{argument['name']}.npy"
        words.append(f"{argument['name']}={value}")
        if check and role in ("out", "inout"):
            saved.append(data / f"{name}.{argument['name']}.saved.npy")
            words += ["--save", f"{argument['name']}={saved[-1]}"]
    *_, compiling, launching = output(words).splitlines()
    if check:
        suite.peers("check", name, *saved)
    return Times(float(compiling.split()[0]), float(launching.split()[0]))


def pocl_compile_time(folder: Path, name: str) -> float:
    """From source to the end of a small launch, at which PoCL finishes compiling. Needs a process of its own."""
    os.environ.update(POCL_KERNEL_CACHE="0", PYOPENCL_NO_CACHE="1")
    kernel = runpy.run_path(str(folder / "peers.py"))["load"](folder / "small.toml", name)
    import pyopencl as cl  # type: ignore[import-not-found]

    platform = next(p for p in cl.get_platforms() if p.name == "Portable Computing Language")
    context = cl.Context(platform.get_devices(cl.device_type.CPU)[:1])
    queue = cl.CommandQueue(context)
    # Starting LLVM and loading its library of built-ins are not counted.
    cl.Program(context, "kernel void warm() {}").build().warm(queue, [1], [1]).wait()
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.USE_HOST_PTR
    arguments = [cl.Buffer(context, flags, hostbuf=v) if v.ndim else v for v in kernel.values.values()]
    start = time.perf_counter()
    program = cl.Program(context, kernel.source.with_suffix(".cl").read_text()).build()
    entry = cl.Kernel(program, kernel.spec["symbol"].removeprefix("&"))
    entry(queue, kernel.spec["grid"], kernel.spec["workgroup"], *arguments).wait()
    return time.perf_counter() - start


def run_pocl(suite: Suite, name: str) -> Times:
    with ProcessPoolExecutor(1) as process:
        compiling = process.submit(pocl_compile_time, suite.manifest.parent, name).result()
    return Times(compiling, float(suite.peers("pocl", name)))


def best(rounds: Sequence[Times]) -> Times:
    return Times(min(times.compile for times in rounds), min(times.launch for times in rounds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="KERNELS", type=Path)
    parser.add_argument("seaglass", help="the command, after any emulator that it needs")
    parser.add_argument("names", nargs="*", help="default: every kernel")
    parser.add_argument("--small", action="store_true", help="use the sizes for tests")
    parser.add_argument("--check", action="store_true", help="only check the outputs")
    parser.add_argument("--rounds", type=int, default=3, help="how often the two take turns (default: 3)")
    parser.add_argument("--options", default="", help="for `seaglass launch`, as in --options='--device cuda'")
    options = parser.parse_intermixed_args()

    suite = Suite(options.folder / ("small.toml" if options.small else "kernels.toml"))
    suite.peers("setup")
    repeat = ["--repeat", str(1 if options.check else SAMPLES)]
    command = [*shlex.split(options.seaglass), "launch", *repeat, *shlex.split(options.options)]
    if not options.check:
        print("| Kernel | Launch, ms | PoCL, ms | Ratio | Compile, ms | PoCL, ms | Ratio |")
        print("|---|" + "--:|" * 6)
    ratios = []
    for name in options.names or suite.entries():
        with tempfile.TemporaryDirectory() as scratch:
            suite.peers("data", scratch, name)
            if options.check:
                run_seaglass(command, suite, name, Path(scratch), check=True)
                print(f"{name}: ok", flush=True)
                continue
            rounds = [
                (run_seaglass(command, suite, name, Path(scratch), check=turn == 0), run_pocl(suite, name))
                for turn in range(options.rounds)
            ]
        ours, theirs = map(best, zip(*rounds))
        pairs = [(ours.launch, theirs.launch), (ours.compile, theirs.compile)]
        ratios.append([own / peer for own, peer in pairs])
        cells = " | ".join(f"{own * 1e3:.2f} | {peer * 1e3:.2f} | {own / peer:.3f}" for own, peer in pairs)
        print(f"| {name} | {cells} |", flush=True)
    if ratios:
        launch, compiling = map(statistics.geometric_mean, zip(*ratios))
        print(f"| Geometric mean | | | {launch:.3f} | | | {compiling:.3f} |")


if __name__ == "__main__":
    main()
