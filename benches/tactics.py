"""Measures UCI engines side by side: mates, combinations, endings and tablebases.

python3 benches/tactics.py DATA lucena stockfish
python3 benches/tactics.py DATA lucena --only depths long-mates --count 20

DATA holds the folders soundness, tactics, syzygy and syzygy5. The output is a Markdown table.
"""

import argparse
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from chess.engine import SimpleEngine
from figures import endings, mates
from figures.subject import Figures, Subject

MEASUREMENTS: dict[str, Callable[[Subject], Figures]] = {
    "depths": mates.depths,
    "go-mate": mates.go_mate,
    "long-mates": mates.long_mates,
    "combinations": mates.combinations,
    "short-time": mates.short_time,
    "judgement": endings.judgement,
    "technique": endings.technique,
    "stalls": endings.stalls,
    "tablebases": endings.tablebases,
}


def print_row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("engines", nargs="+")
    parser.add_argument("--only", nargs="+", choices=MEASUREMENTS, default=MEASUREMENTS)
    parser.add_argument("--count", type=int, help="the most positions for one figure")
    arguments = parser.parse_args()

    print_row(["", *(Path(engine).name for engine in arguments.engines)])
    print_row(["---"] * (1 + len(arguments.engines)))
    for name in arguments.only:
        # Each measurement starts its engines anew, so none inherits another's options.
        with ExitStack() as running:
            subjects = [
                Subject(
                    running.enter_context(SimpleEngine.popen_uci(engine)),
                    arguments.data,
                    arguments.count,
                )
                for engine in arguments.engines
            ]
            for row in zip(*map(MEASUREMENTS[name], subjects), strict=True):
                print_row([row[0][0], *(figure for _, figure in row)])


if __name__ == "__main__":
    main()
