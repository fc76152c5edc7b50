"""Compares the errors that `lucena analyse` marks with those of another engine, by the same rule."""

import argparse
import io
import math
import subprocess
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

import chess.engine
import chess.pgn

MISTAKE, BLUNDER = 10, 15
LOSS_OF_NAG = {chess.pgn.NAG_MISTAKE: MISTAKE, chess.pgn.NAG_BLUNDER: BLUNDER}


def games_of(file: TextIO) -> Iterator[chess.pgn.Game]:
    while game := chess.pgn.read_game(file):
        yield game


def chances(score: chess.engine.Score) -> float:
    centipawns = max(-1000, min(1000, score.score(mate_score=100_000)))
    return 100 / (1 + math.exp(-0.00368208 * centipawns))


def peer_losses(
    engine: chess.engine.SimpleEngine, game: chess.pgn.Game, seconds: float
) -> list[float]:
    """The winning chances that each move loses. Like Lucena, it searches from the end."""
    board = game.end().board()
    limit = chess.engine.Limit(time=seconds)
    after = engine.analyse(board, limit, game=game)["score"]
    if (
        board.is_repetition()
        or board.is_fifty_moves()
        or board.is_insufficient_material()
    ):
        after = chess.engine.PovScore(chess.engine.Cp(0), board.turn)
    losses = []
    while board.move_stack:
        played = board.pop()
        best = engine.analyse(board, limit, game=game)
        loss = chances(best["score"].pov(board.turn)) - chances(after.pov(board.turn))
        losses.append(0 if best.get("pv", [])[:1] == [played] else loss)
        after = best["score"]
    return losses[::-1]


def lucena_losses(
    lucena: str, games: list[chess.pgn.Game], milliseconds: int
) -> list[float]:
    """The least that each move loses, going by its glyph."""
    bare = [game.accept(chess.pgn.StringExporter(comments=False)) for game in games]
    command = [lucena, "analyse", "-", "--movetime", str(milliseconds)]
    finished = subprocess.run(
        command,
        input="\n\n".join(bare),
        capture_output=True,
        check=True,
        encoding="utf-8",
    )
    nodes = [
        node
        for game in games_of(io.StringIO(finished.stdout))
        for node in game.mainline()
    ]
    return [
        max((LOSS_OF_NAG.get(nag, 0) for nag in node.nags), default=0) for node in nodes
    ]


def agreement(judge: list[float], other: list[float]) -> str:
    marked = [
        mark >= MISTAKE
        for loss, mark in zip(judge, other, strict=True)
        if loss >= BLUNDER
    ]
    return f"{sum(marked)} of {len(marked)} ({sum(marked) / max(1, len(marked)):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lucena")
    parser.add_argument("peer")
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--movetime", type=int, default=30)
    arguments = parser.parse_args()
    with arguments.file.open(encoding="utf-8-sig") as file:
        games = list(
            islice(games_of(file), arguments.skip, arguments.skip + arguments.games)
        )
    ours = lucena_losses(arguments.lucena, games, arguments.movetime)
    with chess.engine.SimpleEngine.popen_uci(arguments.peer) as engine:
        seconds = arguments.movetime / 1000
        theirs = [loss for game in games for loss in peer_losses(engine, game, seconds)]
    print(f"{len(games)} games, {len(ours)} moves")
    print(
        f"The peer's blunders that Lucena calls a mistake or worse: {agreement(theirs, ours)}"
    )
    print(
        f"Lucena's blunders that the peer calls a mistake or worse: {agreement(ours, theirs)}"
    )


if __name__ == "__main__":
    main()
