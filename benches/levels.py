"""Plays each weak setting against the one before it or another program, or finds its rating.

A setting up to 10 is a `Skill Level`, a larger one a `UCI_Elo`, and `d5` is depth 5, as in `play`.
No game has a clock, so the cores may be busy.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import chess
import chess.engine

FULL_STRENGTH = 10
LOWEST_RATING, HIGHEST_RATING = 600, 2800
# How far each decisive game moves the opponent's rating.
RATING_STEP = 25
# Lucena's weak settings stop long before this.
AMPLE_NODES = 10_000_000
# Below this level a player's own scores are too wild to end a game by.
LOWEST_ADJUDICATED = 7
LOWEST_ADJUDICATED_RATING, LOWEST_ADJUDICATED_DEPTH = 1800, 4
# What `play --depth` and the server use.
DEPTH_VARIETY = 30
WINNING_SCORE, WINNING_PLIES = 400, 6
LEVEL_SCORE, LEVEL_PLIES, EARLIEST_DRAW = 10, 16, 70


@dataclass
class Setting:
    name: str
    options: chess.engine.ConfigMapping
    has_sane_scores: bool
    depth: int | None = None


def setting(name: str) -> Setting:
    number = int(name.removeprefix("d"))
    if name.startswith("d"):
        is_sane = number >= LOWEST_ADJUDICATED_DEPTH
        return Setting(name, {"Variety": DEPTH_VARIETY}, is_sane, number)
    if number <= FULL_STRENGTH:
        return Setting(name, {"Skill Level": number}, number >= LOWEST_ADJUDICATED)
    if not LOWEST_RATING <= number <= HIGHEST_RATING:
        raise ValueError(name)
    options = {"UCI_LimitStrength": True, "UCI_Elo": number}
    return Setting(name, options, number >= LOWEST_ADJUDICATED_RATING)


@dataclass
class Player:
    engine: chess.engine.SimpleEngine
    limit: chess.engine.Limit


@contextmanager
def player(program: str, setting: Setting, nodes: int) -> Iterator[Player]:
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        engine.configure({"Hash": 4, **setting.options})
        yield Player(engine, chess.engine.Limit(nodes=nodes, depth=setting.depth))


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


def play_pair(
    opening: str, first: Player, second: Player, adjudicates: bool
) -> tuple[float, float]:
    """The first player's points, with White and with Black."""
    return (
        play(opening, first, second, adjudicates),
        1 - play(opening, second, first, adjudicates),
    )


def match(openings: list[str], first: Player, second: Player, adjudicates: bool) -> str:
    """The first player's result, with its 95% error."""
    points: Counter[float] = Counter()
    for opening in openings:
        points.update(play_pair(opening, first, second, adjudicates))
    wins, losses, draws, games = points[1], points[0], points[0.5], points.total()
    score = (wins + draws / 2) / games
    error = 1.96 * (((wins + draws / 4) / games - score**2) / games) ** 0.5
    return f"{score:4.0%} ± {error:3.0%}  (+{wins} -{losses} ={draws})"


def rate(openings: list[str], first: Player, rated: Player, guess: int) -> str:
    """The mean rating of an opponent that is raised after each loss and lowered after each win.

    Ratings settle where the games are even, however steep the scale is in self-play.
    """
    rating, ratings, points = guess, [], 0.0
    for opening in openings:
        rated.engine.configure({"UCI_Elo": rating})
        adjudicates = rating >= LOWEST_ADJUDICATED_RATING
        pair = sum(play_pair(opening, first, rated, adjudicates))
        points += pair
        rating += round(2 * RATING_STEP * (pair - 1))
        rating = max(LOWEST_RATING, min(rating, HIGHEST_RATING))
        ratings.append(rating)
    return f"Elo {fmean(ratings):.0f}, scoring {points / len(openings) / 2:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", type=Path, help="balanced openings, one FEN a line")
    parser.add_argument("lucena")
    parser.add_argument("settings", type=setting, nargs="+")
    opponents = parser.add_mutually_exclusive_group()
    opponents.add_argument("--against", help="a program, at the same settings")
    opponents.add_argument(
        "--rate", type=int, metavar="GUESS", help="find ratings, starting from this one"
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

    if arguments.rate:
        pairs = [(setting(str(arguments.rate)), own) for own in arguments.settings]
    elif arguments.against:
        pairs = [(own, own) for own in arguments.settings]
    elif not (pairs := list(pairwise(arguments.settings))):
        parser.error("give two settings or more, --against or --rate")
    for other, own in pairs:
        own_nodes = arguments.nodes if own.name == str(FULL_STRENGTH) else AMPLE_NODES
        other_nodes = arguments.nodes if arguments.against else AMPLE_NODES
        with (
            player(arguments.lucena, own, own_nodes) as first,
            player(arguments.against or arguments.lucena, other, other_nodes) as second,
        ):
            sample = random.sample(openings, arguments.games // 2)
            if arguments.rate:
                result = f": {rate(sample, first, second, arguments.rate)}"
            else:
                result = f" against {other.name}: {match(sample, first, second, own.has_sane_scores)}"
            print(own.name + result, flush=True)


if __name__ == "__main__":
    main()
