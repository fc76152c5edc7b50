"""Plays the weak settings against each other, or against the same settings of another program.

A setting up to 10 is a `Skill Level`, and a larger one a `UCI_Elo`. No game has a clock, so the
cores may be busy.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import chess
import chess.engine

FULL_STRENGTH = 10
# Lucena's weak settings stop long before this.
AMPLE_NODES = 10_000_000
# Below this level a player's own scores are too wild to end a game by.
LOWEST_ADJUDICATED = 7
WINNING_SCORE, WINNING_PLIES = 400, 6
LEVEL_SCORE, LEVEL_PLIES, EARLIEST_DRAW = 10, 16, 70


@dataclass
class Player:
    engine: chess.engine.SimpleEngine
    limit: chess.engine.Limit


@contextmanager
def player(program: str, setting: int, nodes: int) -> Iterator[Player]:
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        if setting <= FULL_STRENGTH:
            engine.configure({"Hash": 4, "Skill Level": setting})
        else:
            engine.configure({"Hash": 4, "UCI_LimitStrength": True, "UCI_Elo": setting})
        yield Player(engine, chess.engine.Limit(nodes=nodes))


def verdict(scores: list[int]) -> float | None:
    """White's points, if the players' latest scores for White agree on them."""
    last = scores[-WINNING_PLIES:]
    if len(last) == WINNING_PLIES and min(last) >= WINNING_SCORE:
        return 1
    if len(last) == WINNING_PLIES and max(last) <= -WINNING_SCORE:
        return 0
    is_level = all(abs(score) <= LEVEL_SCORE for score in scores[-LEVEL_PLIES:])
    return 0.5 if len(scores) >= EARLIEST_DRAW and is_level else None


def play(opening: str, white: Player, black: Player, adjudicates: bool) -> float:
    """White's points."""
    board, game = chess.Board(opening), object()
    scores: list[int] = []
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        mover = white if board.turn == chess.WHITE else black
        wanted = chess.engine.INFO_SCORE if adjudicates else chess.engine.INFO_NONE
        played = mover.engine.play(board, mover.limit, game=game, info=wanted)
        assert played.move
        board.push(played.move)
        if adjudicates:
            scores.append(played.info["score"].white().score(mate_score=30_000))
            if (points := verdict(scores)) is not None:
                return points
    return float(board.turn == chess.BLACK) if board.is_checkmate() else 0.5


def match(openings: list[str], first: Player, second: Player, setting: int) -> str:
    """The first player's result, with its 95% error."""
    adjudicates = (
        setting in range(LOWEST_ADJUDICATED, FULL_STRENGTH + 1) or setting >= 1800
    )
    points: Counter[float] = Counter()
    for opening in openings:
        points[play(opening, first, second, adjudicates)] += 1
        points[1 - play(opening, second, first, adjudicates)] += 1
    wins, losses, draws, games = points[1], points[0], points[0.5], points.total()
    score = (wins + draws / 2) / games
    error = 1.96 * (((wins + draws / 4) / games - score**2) / games) ** 0.5
    return f"{score:4.0%} ± {error:3.0%}  (+{wins} -{losses} ={draws})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", type=Path, help="balanced openings, one FEN a line")
    parser.add_argument("lucena")
    parser.add_argument("settings", type=int, nargs="+")
    parser.add_argument(
        "--against", help="a program; without one, each plays the setting before"
    )
    parser.add_argument(
        "--nodes",
        type=int,
        default=AMPLE_NODES,
        help="a move, for that program and for level 10",
    )
    parser.add_argument("--games", type=int, default=60)
    arguments = parser.parse_args()
    openings = arguments.openings.read_text(encoding="utf-8").splitlines()

    if arguments.against:
        pairs = [(setting, setting) for setting in arguments.settings]
    else:
        pairs = list(pairwise(arguments.settings))
    for other, own in pairs:
        own_nodes = arguments.nodes if own == FULL_STRENGTH else AMPLE_NODES
        other_nodes = arguments.nodes if arguments.against else AMPLE_NODES
        with (
            player(arguments.lucena, own, own_nodes) as first,
            player(arguments.against or arguments.lucena, other, other_nodes) as second,
        ):
            sample = random.sample(openings, arguments.games // 2)
            print(
                f"{own} against {other}: {match(sample, first, second, own)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
