#!/usr/bin/env python3
"""Run the commands that the README and the manual show.

A `console` block is a user's session. It runs in an empty folder that has a copy of `examples`, and that the blocks
of one page share. Each `$` line must succeed, unless it is shown with an error, and must print the lines that
follow it, if there are any; a line `...` stands for any number of lines.

An `sh` block is a developer's chore, and runs in the checkout. One that names `../shared` is left out if that is
missing. Blocks of other kinds are not commands.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^```(sh|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# A line, with those that backslashes join to it.
LINE = r"(?:.*\\\n)*.*\n"


@dataclass(frozen=True)
class Step:
    command: str
    is_chore: bool
    expected: str = ""

    def accepts(self, status: int, output: str) -> bool:
        lines = ("(?:.*\n)*?" if line == "..." else re.escape(line) + " *\n" for line in self.expected.splitlines())
        fits = not self.expected or re.fullmatch("".join(lines), output) is not None
        return fits and (status != 0) == ("error" in self.expected.lower().partition(":")[0])


def steps(page: Path) -> Iterator[Step]:
    for kind, text in BLOCK.findall(page.read_text()):
        if kind == "sh":
            yield from (Step(line.strip(), is_chore=True) for line in re.findall(LINE, text))
        else:
            for command, expected in re.findall(rf"^\$ ({LINE})((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                yield Step(command.strip(), is_chore=False, expected=expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seaglass", type=Path, help="the command that sessions use")
    parser.add_argument("pages", type=Path, nargs="*", help="default: all")
    parser.add_argument("--no-chores", action="store_true")
    options = parser.parse_args()
    os.environ["PATH"] = f"{options.seaglass.resolve().parent}{os.pathsep}{os.environ['PATH']}"

    done: set[str] = set()
    failures = 0
    for page in options.pages or [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        with tempfile.TemporaryDirectory(prefix="seaglass manual ") as scratch:
            shutil.copytree(ROOT / "examples", Path(scratch) / "examples")
            for step in steps(page):
                lacks_programs = "../shared" in step.command and not (ROOT.parent / "shared").is_dir()
                if step.is_chore and (options.no_chores or lacks_programs or step.command in done):
                    continue
                done.add(step.command)
                start = time.perf_counter()
                result = subprocess.run(
                    ["bash", "-o", "pipefail", "-c", step.command],
                    cwd=ROOT if step.is_chore else scratch,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    text=True,
                    errors="replace",
                    check=False,
                )
                is_right = step.accepts(result.returncode, result.stdout)
                verdict = "ok" if is_right else f"FAILED with status {result.returncode}"
                print(f"{page.name}: {step.command}: {verdict}, {time.perf_counter() - start:.0f} s", flush=True)
                if not is_right:
                    failures += 1
                    print(result.stdout[-20_000:], flush=True)
    sys.exit(f"{failures} commands of the manual failed" if failures else 0)


if __name__ == "__main__":
    main()
