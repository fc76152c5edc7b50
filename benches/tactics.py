"""Measures a UCI engine on test positions: tactics, mates, and the basic endings.

python3 benches/tactics.py best-moves ENGINE wac.epd --seconds 1
python3 benches/tactics.py mates ENGINE mates2000.epd --count 300 --nodes 1000000
python3 benches/tactics.py endings ENGINE stockfish SYZYGY_FOLDER --count 50 --seconds 0.1
"""

import argparse
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.syzygy
from chess.engine import Limit, SimpleEngine

ENDINGS = ["Q", "R", "BB", "BN"]


def read_lines(arguments: argparse.Namespace) -> list[str]:
    return Path(arguments.suite).read_text().splitlines()[: arguments.count]


def best_moves(engine: SimpleEngine, arguments: argparse.Namespace) -> bool:
    lines = read_lines(arguments)
    solved = 0
    for line in lines:
        board, operations = chess.Board.from_epd(line)
        wanted = operations["bm"]
        assert isinstance(wanted, list)
        solved += (
            engine.play(board, Limit(time=arguments.seconds), game=line).move in wanted
        )
    print(f"{solved} of {len(lines)} solved")
    return True


def ends_in_mate(board: chess.Board, moves: list[chess.Move], mate: int) -> bool:
    board = board.copy()
    for move in moves:
        board.push(move)
    return board.is_checkmate() and len(moves) == (
        2 * mate - 1 if mate > 0 else -2 * mate
    )


def mates(engine: SimpleEngine, arguments: argparse.Namespace) -> bool:
    lines = read_lines(arguments)
    found = shortest = unsound = 0
    for line in lines:
        fen, operations = line.split(" bm #")
        board, known = chess.Board(fen), int(operations.split(";")[0])
        mate = None
        with engine.analysis(
            board, Limit(nodes=arguments.nodes), game=line
        ) as analysis:
            for info in analysis:
                if (
                    "score" in info
                    and (mate := info["score"].relative.mate()) is not None
                ):
                    unsound += mate * known < 0 or not ends_in_mate(
                        board, info["pv"], mate
                    )
        found += mate is not None
        shortest += mate is not None and abs(mate) <= abs(known)
    print(f"{found} of {len(lines)} mates found, {shortest} of them the shortest known")
    print(f"{unsound} reports had the wrong sign, or a line that does not end in mate")
    return unsound == 0


def won_positions(pieces: str, tables: chess.syzygy.Tablebase) -> Iterator[chess.Board]:
    generator = random.Random(pieces)
    while True:
        board = chess.Board(None)
        letters = f"Kk{pieces}"
        for letter, square in zip(
            letters, generator.sample(chess.SQUARES, len(letters)), strict=True
        ):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid() and tables.probe_wdl(board) == 2:
            yield board


def endings(engine: SimpleEngine, arguments: argparse.Namespace) -> bool:
    with (
        SimpleEngine.popen_uci(arguments.defender) as defender,
        chess.syzygy.open_tablebase(arguments.syzygy) as tables,
    ):
        for pieces in ENDINGS:
            mated = 0
            for game, board in zip(
                range(arguments.count), won_positions(pieces, tables), strict=False
            ):
                while not (
                    board.is_game_over()
                    or board.is_fifty_moves()
                    or board.is_repetition()
                ):
                    player = engine if board.turn == chess.WHITE else defender
                    move = player.play(
                        board, Limit(time=arguments.seconds), game=(pieces, game)
                    ).move
                    assert move is not None
                    board.push(move)
                mated += board.is_checkmate()
            print(f"K{pieces} v K: {mated} of {arguments.count} mated", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    for measure, inputs in [
        (best_moves, ["suite"]),
        (mates, ["suite"]),
        (endings, ["defender", "syzygy"]),
    ]:
        command = commands.add_parser(measure.__name__.replace("_", "-"))
        for name in ["engine", *inputs]:
            command.add_argument(name)
        command.add_argument("--count", type=int, default=300)
        command.add_argument("--seconds", type=float, default=1)
        command.add_argument("--nodes", type=int, default=1_000_000)
        command.set_defaults(measure=measure)
    arguments = parser.parse_args()
    with SimpleEngine.popen_uci(arguments.engine) as engine:
        return 0 if arguments.measure(engine, arguments) else 1


if __name__ == "__main__":
    sys.exit(main())
