"""Times `lucena pgn list` beside python-chess, and shows its memory on ten times the input."""

import argparse
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import chess.pgn

# One run of Lucena is too short to time.
RUNS = 15


def list_with_python_chess(path: Path) -> tuple[list[str], float]:
    """The four columns of each game, and the CPU seconds that they took."""
    start = time.process_time()
    rows: list[str] = []
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        while game := chess.pgn.read_game(file):
            board = game.end().board()
            cells = [
                len(rows) + 1,
                len(board.move_stack),
                board.fen(),
                game.headers["Result"],
            ]
            rows.append("\t".join(map(str, cells)))
    return rows, time.process_time() - start


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def list_with_lucena(lucena: str, path: Path) -> tuple[list[str], float, int]:
    """The same, and the peak resident kilobytes."""
    # A child of this process would start with its peak. One of GNU time starts small.
    command = ["/usr/bin/time", "--format=%M", lucena, "pgn", "list", str(path)]
    start = children_seconds()
    finished = subprocess.run(
        command, capture_output=True, check=True, encoding="utf-8"
    )
    seconds = children_seconds() - start
    rows = ["\t".join(row.split("\t")[:4]) for row in finished.stdout.splitlines()[1:]]
    return rows, seconds, int(finished.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lucena")
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    for path in arguments.files:
        expected, theirs = list_with_python_chess(path)
        runs = [list_with_lucena(arguments.lucena, path) for _ in range(RUNS)]
        rows, _, memory = runs[0]
        ours = statistics.median(seconds for _, seconds, _ in runs)
        if rows != expected:
            raise SystemExit(f"{path}: the rows differ")
        with tempfile.TemporaryDirectory() as folder:
            tenfold = Path(folder, "tenfold.pgn")
            tenfold.write_bytes((path.read_bytes() + b"\n\n") * 10)
            _, _, tenfold_memory = list_with_lucena(arguments.lucena, tenfold)
        print(
            f"{path.name}: {len(rows)} games, python-chess {theirs:.2f} s, Lucena {ours:.3f} s, "
            f"{theirs / ours:.0f} times as fast; {memory} kB, tenfold {tenfold_memory} kB"
        )


if __name__ == "__main__":
    main()
