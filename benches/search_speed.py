"""Compares the nodes a second of UCI engines, which search the same middlegames in turn."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import chess
import chess.pgn
from chess.engine import Limit, SimpleEngine

MIDDLEGAME_PLY = 36
SHORTEST_GAME = 50


def middlegames(path: Path) -> Iterator[chess.Board]:
    with path.open(encoding="latin-1") as file:
        while game := chess.pgn.read_game(file):
            nodes = list(game.mainline())
            if len(nodes) > SHORTEST_GAME:
                yield nodes[MIDDLEGAME_PLY - 1].board()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a PGN file")
    parser.add_argument("engines", nargs="+", help="the ratios are to the last")
    parser.add_argument("--positions", type=int, default=20)
    parser.add_argument("--nodes", type=int, default=300_000)
    arguments = parser.parse_args()
    nodes, seconds = [0] * len(arguments.engines), [0.0] * len(arguments.engines)
    with ExitStack() as stack:
        engines = [
            stack.enter_context(SimpleEngine.popen_uci(path))
            for path in arguments.engines
        ]
        for board in islice(middlegames(arguments.games), arguments.positions):
            for index, engine in enumerate(engines):
                info = engine.analyse(
                    board, Limit(nodes=arguments.nodes), game=object()
                )
                nodes[index] += info["nodes"]
                seconds[index] += info["time"]
    speeds = [count / time for count, time in zip(nodes, seconds, strict=True)]
    for path, speed in zip(arguments.engines, speeds, strict=True):
        print(f"{path}: {speed:,.0f} nodes a second, ratio {speed / speeds[-1]:.2f}")


if __name__ == "__main__":
    main()
