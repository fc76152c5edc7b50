"""Measures how much the weak levels play like people, over UCI and with no book.

`habits` counts who castles and who walks the king first, in the first 15 moves.
`agreement` counts how often a level picks the move that someone of its rating played.
"""

import argparse
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

import chess
import chess.engine
import chess.pgn

RATINGS = {1: 600, 2: 850, 3: 1080, 4: 1290, 5: 1470}
RATINGS |= {6: 1650, 7: 1820, 8: 1960, 9: 2100}
OPENING_PLIES = 30
# A level is compared with the people who are rated within this of it.
RATING_SPAN = 150
# Bullet, and moves in time trouble, say more about the clock than about the player.
LEAST_BASE_SECONDS, LEAST_SECONDS_LEFT = 180, 20
# The weak levels stop long before this.
LIMIT = chess.engine.Limit(nodes=10_000_000)


def games_of(path: Path) -> Iterator[chess.pgn.Game]:
    with path.open(encoding="utf-8-sig") as file:
        while game := chess.pgn.read_game(file):
            if game.board() == chess.Board():
                yield game


def sides_near(game: chess.pgn.Game, rating: int) -> list[chess.Color]:
    tags = {chess.WHITE: "WhiteElo", chess.BLACK: "BlackElo"}
    stated = {side: game.headers.get(tag, "") for side, tag in tags.items()}
    return [
        side
        for side, text in stated.items()
        if text.isdigit() and abs(int(text) - rating) <= RATING_SPAN
    ]


def first_king_move(moves: Iterable[chess.Move], side: chess.Color) -> str:
    board = chess.Board()
    for move in list(moves)[:OPENING_PLIES]:
        if move.from_square == board.king(side):
            return "castles" if board.is_castling(move) else "walks"
        board.push(move)
    return "stays"


def shares(kinds: list[str]) -> str:
    castles, walks = (kinds.count(k) / max(1, len(kinds)) for k in ("castles", "walks"))
    return f"castle {castles:4.0%}, walk {walks:4.0%} of {len(kinds):3}"


def habits(engine: chess.engine.SimpleEngine, count: int) -> str:
    """Both sides of `count` games that the engine plays against itself."""
    kinds = []
    for game in range(count):
        board = chess.Board()
        while board.ply() < OPENING_PLIES and not board.is_game_over():
            board.push(engine.play(board, LIMIT, game=game).move or chess.Move.null())
        kinds += [first_king_move(board.move_stack, side) for side in chess.COLORS]
    return shares(kinds)


def habits_of_people(games: list[chess.pgn.Game], rating: int) -> str:
    return shares(
        [
            first_king_move(game.mainline_moves(), side)
            for game in games
            for side in sides_near(game, rating)
        ]
    )


def decisions(games: list[chess.pgn.Game], rating: int) -> list[chess.pgn.ChildNode]:
    found = []
    for game in games:
        base = game.headers.get("TimeControl", "").split("+")[0]
        if base.isdigit() and int(base) < LEAST_BASE_SECONDS:
            continue
        sides = sides_near(game, rating)
        for ply, node in enumerate(game.mainline() if sides else []):
            clock = node.clock()
            if (ply % 2 == 0) in sides and (
                clock is None or clock >= LEAST_SECONDS_LEFT
            ):
                found.append(node)
    return found


def agreement(
    engine: chess.engine.SimpleEngine, nodes: list[chess.pgn.ChildNode], count: int
) -> str:
    sample = random.Random(1).sample(nodes, min(count, len(nodes)))
    same = sum(
        engine.play(node.parent.board(), LIMIT, game=node).move == node.move
        for node in sample
    )
    return f"{same / max(1, len(sample)):5.1%} of {len(sample)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["habits", "agreement"])
    parser.add_argument("file", type=Path, help="people's games, with their ratings")
    parser.add_argument("engines", nargs="+", help="builds of Lucena")
    parser.add_argument("--levels", type=int, nargs="+", default=list(RATINGS))
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--positions", type=int, default=1000)
    arguments = parser.parse_args()
    games = list(games_of(arguments.file))
    for level in arguments.levels:
        rating, is_habits = RATINGS[level], arguments.measure == "habits"
        cells = [f"people: {habits_of_people(games, rating)}"] if is_habits else []
        nodes = [] if is_habits else decisions(games, rating)
        for number, path in enumerate(arguments.engines, 1):
            with chess.engine.SimpleEngine.popen_uci(path) as engine:
                engine.configure({"Skill Level": level, "Hash": 1})
                if is_habits:
                    result = habits(engine, arguments.games)
                else:
                    result = agreement(engine, nodes, arguments.positions)
            cells.append(f"engine {number}: {result}")
        print(f"level {level} ({rating:4})", *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
