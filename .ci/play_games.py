"""Has python-chess play whole games with an engine, and fails on anything that it objects to.

Usage: play_games.py ENGINE
"""

import logging
import sys
from dataclasses import dataclass, field

import chess
import chess.engine
import chess.variant
from chess.engine import Limit

# What lichess-bot's stock config.yml sets. Its tablebase folder does not exist.
LICHESS_BOT: chess.engine.ConfigMapping = {
    "Move Overhead": 100,
    "Threads": 4,
    "Hash": 512,
    "SyzygyPath": "./syzygy/",
    "UCI_ShowWDL": True,
}
PATIENCE_SECONDS = 60


@dataclass
class Game:
    name: str
    board: chess.Board
    limit: Limit
    options: chess.engine.ConfigMapping = field(default_factory=dict)
    ponder: bool = False


def games() -> list[Game]:
    nodes = Limit(nodes=3000)
    clock = Limit(white_clock=0.3, black_clock=0.3, white_inc=0.01, black_inc=0.01)
    last_move = Limit(white_clock=0.02, black_clock=0.02, remaining_moves=1)
    return [
        Game("nodes", chess.Board(), nodes),
        Game("depth", chess.Board(), Limit(depth=5), {"Evaluation": "piece-square"}),
        Game("clock", chess.Board(), clock, {"Threads": 2, "Hash": 1}),
        Game("last move of a control", chess.Board(), last_move, {"OwnBook": True}),
        Game("lichess-bot", chess.Board(), clock, LICHESS_BOT, ponder=True),
        Game("weak level", chess.Board(), nodes, {"Skill Level": 2}),
        Game("Chess960", chess.Board.from_chess960_pos(0), nodes),
        Game(
            "Chess960, pondering",
            chess.Board.from_chess960_pos(700),
            clock,
            ponder=True,
        ),
        Game("Three-check", chess.variant.ThreeCheckBoard(), nodes),
        Game("King of the Hill", chess.variant.KingOfTheHillBoard(), nodes),
    ]


class Complaints(logging.Handler):
    """python-chess only logs an illegal line, a bad option or a word on standard error."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def play(program: str, game: Game) -> None:
    board = game.board
    with chess.engine.SimpleEngine.popen_uci(
        program, timeout=PATIENCE_SECONDS
    ) as engine:
        engine.configure(game.options)
        while not board.is_game_over(claim_draw=True):
            played = engine.play(
                board, game.limit, info=chess.engine.INFO_ALL, ponder=game.ponder
            )
            if played.move is None or not board.is_legal(played.move):
                sys.exit(f"{game.name}: the move {played.move} in {board.fen()}")
            if "score" not in played.info:
                sys.exit(f"{game.name}: no score in {board.fen()}")
            board.push(played.move)
        engine.quit()
        if code := engine.returncode.result():
            sys.exit(f"{game.name}: exit code {code}")
    print(f"{game.name}: {board.result(claim_draw=True)} after {board.ply()} plies")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    complaints = Complaints()
    chess.engine.LOGGER.addHandler(complaints)
    for game in games():
        play(sys.argv[1], game)
        if complaints.messages:
            sys.exit("\n".join(complaints.messages))


if __name__ == "__main__":
    main()
