#!/usr/bin/env python3
"""Checks `seaglass calls` against a table of an app's call sites and their plaintexts."""

import argparse
import csv
import json
import subprocess
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seaglass")
    parser.add_argument("app")
    parser.add_argument("table", type=Path, help="tab-separated, with caller, offset, decoder and plaintext as JSON")
    arguments = parser.parse_args()

    rows = csv.DictReader(arguments.table.read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    expected = {(row["decoder"], row["caller"], int(row["offset"], 16)): json.loads(row["plaintext"]) for row in rows}
    found = {}
    for decoder in sorted({decoder for decoder, _, _ in expected}):
        command = [arguments.seaglass, "calls", "--json", arguments.app, decoder]
        for line in subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines():
            site = json.loads(line)
            found[decoder, site["caller"], site["pc"]] = site["result"]
    wrong = [site for site in expected | found if expected.get(site, "no site") != found.get(site, "no site")]
    for site in wrong:
        print(f"{site}: expected {expected.get(site, 'no site')!r}, found {found.get(site, 'no site')!r}")
    print(f"{len(expected)} call sites, {len(wrong)} wrong")
    sys.exit(1 if wrong or not expected else 0)


if __name__ == "__main__":
    main()
