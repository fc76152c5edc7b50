"""Connects the search's parameters to weather-factory, an SPSA tuner.

python3 benches/spsa.py prepare WEATHER_FACTORY lucena book.epd --games 40000
python3 benches/spsa.py adopt WEATHER_FACTORY
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

TABLE = Path(__file__).parent.parent / "search" / "parameters.rs"
PARAMETER = re.compile(r"(\w+) = (-?\d+) in (-?\d+)\.\.=(-?\d+);")
# Short games say nothing of the parameters from this comment on.
END_OF_TUNED = "// Set by hand"

# A parameter is tried this far to each side, as a share of its range. Few games need wide steps.
STEP = 1 / 7
# The steps that one game's result moves a parameter by. The rate falls with the games played.
FIRST_RATE, LAST_RATE = 0.012, 0.003

# The tuner knows only clocks, so this stands in for fastchess, and adds the limit of nodes. It also
# ends games sooner, which saves a sixth of the moves and changes about one result in forty.
# The tuner would count the games of a match that failed to run, so a failure stops it.
RUNNER = """#!/bin/sh
fastchess $(echo "$@" | sed 's/tc=[^ ]*/tc=inf nodes={nodes}/; s/-pgnout /&file=/
    s/score=400/score=250 twosided=true/; s/=40 movecount=8 score=10/=30 movecount=5 score=15/') \\
    -force-concurrency || kill $PPID
"""


def prepare(arguments: argparse.Namespace) -> None:
    folder: Path = arguments.folder
    tuned = TABLE.read_text(encoding="utf-8").split(END_OF_TUNED)[0]
    options = subprocess.check_output(
        arguments.engine.absolute(), input="uci\n", text=True
    )
    if any(f"name {name} " not in options for name, *_ in PARAMETER.findall(tuned)):
        sys.exit(
            f"{arguments.engine} lacks parameters: build it with `--features tune`"
        )
    if (state := folder / "tuner" / "state.json").exists():
        sys.exit(f"the tuner would resume {state}: adopt it if you wish, and delete it")
    delay = arguments.games * LAST_RATE / (FIRST_RATE - LAST_RATE)
    files = {
        "config.json": {
            name: {
                "value": int(value),
                "min_value": int(low),
                "max_value": int(high),
                "step": (int(high) - int(low)) * STEP,
            }
            for name, value, low, high in PARAMETER.findall(tuned)
        },
        "spsa.json": {
            "a": FIRST_RATE * delay,
            "A": delay + arguments.played,
            "alpha": 1,
            "c": 1,
            "gamma": 0,
        },
        "cutechess.json": {
            "engine": "engine",
            "book": "book.epd",
            "games": 12 * arguments.cores,
            "hash": 2,
            # One more than the cores, which would idle while engines start and answer.
            "threads": arguments.cores + 1,
            "save_rate": 1,
        },
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content, indent=2), encoding="utf-8")
    (folder / "tuner").mkdir(exist_ok=True)
    shutil.copy(arguments.engine, folder / "tuner" / "engine")
    shutil.copy(arguments.book, folder / "tuner" / "book.epd")
    runner = folder / "tuner" / "fastchess"
    runner.write_text(RUNNER.format(nodes=arguments.nodes), encoding="utf-8")
    runner.chmod(0o755)


def adopt(arguments: argparse.Namespace) -> None:
    state = json.loads((arguments.folder / "tuner" / "state.json").read_bytes())
    values = {each["name"]: round(each["value"]) for each in state["uci_params"]}
    table = PARAMETER.sub(
        lambda line: (
            f"{line[1]} = {values.get(line[1], line[2])} in {line[3]}..={line[4]};"
        ),
        TABLE.read_text(encoding="utf-8"),
    )
    TABLE.write_text(table, encoding="utf-8")
    print(f"{len(values)} parameters, after {state['t']} games")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    first = commands.add_parser("prepare", help="write the tuner's files")
    first.add_argument("folder", type=Path, help="a clone of weather-factory")
    first.add_argument("engine", type=Path, help="built with the `tune` feature")
    first.add_argument("book", type=Path, help="unbalanced openings, one FEN a line")
    first.add_argument("--games", type=int, default=40_000, help="how many are planned")
    first.add_argument(
        "--played", type=int, default=0, help="of those, for the table's values"
    )
    first.add_argument("--nodes", type=int, default=8000, help="a move")
    first.add_argument("--cores", type=int, default=os.cpu_count())
    first.set_defaults(run=prepare)
    second = commands.add_parser("adopt", help="write its values into the table")
    second.add_argument("folder", type=Path)
    second.set_defaults(run=adopt)
    arguments = parser.parse_args()
    try:
        arguments.run(arguments)
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
