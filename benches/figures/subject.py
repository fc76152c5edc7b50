"""An engine under measurement, and the data that it is measured on."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chess
from chess.engine import InfoDict, Limit, Score, SimpleEngine

Figures = Iterator[tuple[str, str]]


@dataclass
class Problem:
    board: chess.Board
    best_moves: list[chess.Move]
    mate: int | None


@dataclass
class Answer:
    move: chess.Move | None
    reports: list[InfoDict]

    @property
    def score(self) -> Score:
        return self.reports[-1]["score"].relative


@dataclass
class Subject:
    engine: SimpleEngine
    data: Path
    most_positions: int | None

    def at_most(self, count: int) -> int:
        return min(count, self.most_positions or count)

    def problems(self, name: str, count: int | None = None) -> list[Problem]:
        """The positions of a file, or `count` that are evenly spread through it."""
        problems = read_problems(self.data / name)
        count = self.at_most(count or len(problems))
        return [problems[index * len(problems) // count] for index in range(count)]

    def ask(self, board: chess.Board, limit: Limit) -> Answer:
        """Searches as in a new game."""
        with self.engine.analysis(board, limit, game=object()) as analysis:
            reports = [info for info in analysis if "score" in info]
            return Answer(analysis.wait().move, reports)


def read_problems(path: Path) -> list[Problem]:
    problems = []
    for line in filter(str.strip, path.read_text().splitlines()):
        if " bm #" in line:
            fen, rest = line.split(" bm #", 1)
            problems.append(Problem(chess.Board(fen), [], int(rest.split(";")[0])))
        else:
            board, operations = chess.Board.from_epd(line)
            moves = operations.get("bm", [])
            assert isinstance(moves, list)
            problems.append(Problem(board, moves, None))
    return problems


def share(results: list[bool]) -> str:
    return f"{sum(results)} of {len(results)}"
