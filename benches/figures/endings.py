"""Endings, without tablebases and with them."""

import os
import random
import time
from collections.abc import Iterator
from itertools import islice, pairwise

import chess
import chess.syzygy
from chess.engine import Cp, Limit
from chess.syzygy import Tablebase

from .subject import Figures, Subject, share

TEXTBOOK_DRAWS = {
    "The wrong bishop": "k7/8/8/P7/P7/4K3/3B4/8 w - -",
    "Rook and pawn's fortress": "6k1/6p1/5r2/8/8/3Q4/6K1/8 w - -",
    "Vancura's defence": "R7/6k1/P4r2/8/8/8/8/6K1 w - -",
    "Opposite bishops": "8/4k3/2b5/4PP2/3BK3/8/8/8 w - -",
    "Rook against bishop": "8/8/3bk3/8/8/8/8/R3K3 w - -",
}
ONLY_A5 = "8/4k3/8/8/P2B4/1K6/8/8 w - - 0 60"
MATE_OR_SACRIFICE = "4k3/8/7R/8/6K1/Q7/8/8 w - - 4 60"


# An iteration of fewer nodes is over before anyone waits for it.
NOTICEABLE_NODES = 500_000


def scattered(pieces: str, generator: random.Random) -> chess.Board:
    """The kings and `pieces` on random squares, which may not be a legal position."""
    board, letters = chess.Board(None), f"Kk{pieces}"
    squares = generator.sample(chess.SQUARES, len(letters))
    for letter, square in zip(letters, squares, strict=True):
        board.set_piece_at(square, chess.Piece.from_symbol(letter))
    return board


def small_endings() -> Iterator[chess.Board]:
    """Random positions of four to six pieces, mostly pawns."""
    generator = random.Random(1)
    while True:
        pieces = generator.choices("PPPPPNBRpppppnbr", k=generator.randint(2, 4))
        board = scattered("".join(pieces), generator)
        if board.is_valid() and not board.is_game_over():
            yield board


def positions(pieces: str, tables: Tablebase, wdl: int = 2) -> Iterator[chess.Board]:
    """Random positions of the kings and `pieces`, with this result for White to move."""
    generator = random.Random(pieces)
    while True:
        board = scattered(pieces, generator)
        if board.is_valid() and tables.probe_wdl(board) == wdl:
            yield board


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    board = board.copy(stack=False)
    board.push(move)
    return board


def best_defence(board: chess.Board, tables: Tablebase) -> chess.Move:
    def merit(move: chess.Move) -> tuple[int, int]:
        result = after(board, move)
        return -tables.probe_wdl(result), tables.probe_dtz(result)

    return max(board.legal_moves, key=merit)


def wins(subject: Subject, board: chess.Board, nodes: int, tables: Tablebase) -> bool:
    game = object()
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        if board.turn == chess.WHITE:
            move = subject.engine.play(board, Limit(nodes=nodes), game=game).move
            assert move is not None
        else:
            move = best_defence(board, tables)
        board.push(move)
    return board.result() == "1-0"


def forces_mate(board: chess.Board, move: chess.Move, moves: int) -> bool:
    board = after(board, move)
    if moves == 1 or board.is_game_over():
        return board.is_checkmate()
    return all(mates_in(after(board, reply), moves - 1) for reply in board.legal_moves)


def mates_in(board: chess.Board, moves: int) -> bool:
    return any(forces_mate(board, move, moves) for move in board.legal_moves)


def judgement(subject: Subject) -> Figures:
    limit = Limit(nodes=100_000)
    drawn = [
        Cp(-50) <= subject.ask(each.board, limit).score <= Cp(50)
        for each in subject.problems("soundness/drawn.epd")
    ]
    yield "Draws scored within half a pawn, at 100,000 nodes", share(drawn)
    won = []
    for problem in subject.problems("soundness/won.epd"):
        answer = subject.ask(problem.board, limit)
        won.append(answer.move in problem.best_moves and answer.score >= Cp(150))
    yield "Wins kept, and scored at 1.5 pawns or more", share(won)
    for name, fen in TEXTBOOK_DRAWS.items():
        score = subject.ask(chess.Board(fen), Limit(nodes=1_000_000)).score
        yield f"{name}, in centipawns at a million nodes", str(score)
    move = subject.ask(chess.Board(ONLY_A5), limit).move
    yield "The one winning move, a4a5, at 100,000 nodes", str(move)


def technique(subject: Subject) -> Figures:
    with chess.syzygy.open_tablebase(str(subject.data / "syzygy")) as tables:
        for title, pieces, nodes in [
            ("Queen against rook", "Qr", 300_000),
            ("Bishop and knight", "BN", 100_000),
        ]:
            # The rest end at once, with a capture.
            starts = (
                board
                for board in positions(pieces, tables)
                if tables.probe_dtz(board) > 10
            )
            results = [
                wins(subject, board, nodes, tables)
                for board in islice(starts, subject.at_most(20))
            ]
            yield f"{title}, won at {nodes:,} nodes a move", share(results)


def stalls(subject: Subject) -> Figures:
    stalled, longest = [], 0
    for board in islice(small_endings(), subject.at_most(200)):
        reports = subject.ask(board, Limit(depth=20)).reports
        totals = {report["depth"]: report["nodes"] for report in reports}.values()
        iterations = [
            (before, after - before) for before, after in pairwise([0, *totals])
        ]
        stalled.append(
            any(own > max(NOTICEABLE_NODES, 12 * before) for before, own in iterations)
        )
        longest = max(longest, *(own for _, own in iterations))
    yield (
        "Endings to depth 20 with a long iteration of 12 times all before it",
        share(stalled),
    )
    yield "Nodes of the longest iteration", f"{longest:,}"


def tablebases(subject: Subject) -> Figures:
    folders = [str(subject.data / name) for name in ["syzygy", "syzygy5"]]
    started = time.perf_counter()
    subject.engine.configure({"SyzygyPath": os.pathsep.join(folders)})
    subject.engine.ping()
    yield (
        "Milliseconds to set `SyzygyPath`",
        f"{1000 * (time.perf_counter() - started):.0f}",
    )

    with chess.syzygy.open_tablebase(folders[0]) as tables:
        tables.add_directory(folders[1])
        boards = [chess.Board(MATE_OR_SACRIFICE)]
        for pieces in ["QR", "QQ", "RR", "QB"]:
            short = (
                board
                for board in positions(pieces, tables)
                if not mates_in(board, 1) and mates_in(board, 2)
            )
            boards += islice(short, subject.at_most(12))
        results = []
        for board in boards:
            board.halfmove_clock = 4
            move = subject.ask(board, Limit(nodes=10_000)).move
            results.append(move is not None and forces_mate(board, move, 2))
        yield "With tables, plays a mate in two", share(results)

        results = [
            wins(subject, board, 1, tables)
            for pieces in ["Qr", "BN", "Rp", "Pp", "BBn"]
            for board in islice(positions(pieces, tables), subject.at_most(4))
        ]
        yield "With tables, converts wins at one node a move", share(results)
        results = [
            Cp(-100) < subject.ask(board, Limit(nodes=1000)).score < Cp(100)
            for board in islice(positions("BBn", tables, wdl=1), subject.at_most(20))
        ]
        yield "With tables, scores cursed wins within a pawn", share(results)
