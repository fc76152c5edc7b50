"""Prints `variant;FEN;moves;castlings` for positions of seeded random games.

The moves are python-chess's pseudo-legal ones without castling, and the castlings its legal ones.
"""

import random

import chess
import chess.variant

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
PINNED_EN_PASSANT = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
PROMOTIONS = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"

chance = random.Random(1)


def starts():
    for fen in (chess.STARTING_FEN, KIWIPETE, PINNED_EN_PASSANT, PROMOTIONS):
        yield "chess", chess.Board(fen)
    yield "chess960", chess.Board.from_chess960_pos(chance.randrange(960))
    yield "3check", chess.variant.ThreeCheckBoard(KIWIPETE)
    yield "kingofthehill", chess.variant.KingOfTheHillBoard(KIWIPETE)


for _ in range(20):
    for variant, board in starts():
        while board.ply() < 60 and not board.is_game_over():
            moves = [
                move for move in board.pseudo_legal_moves if not board.is_castling(move)
            ]
            castlings = list(board.generate_castling_moves())
            lists = [" ".join(map(board.uci, each)) for each in (moves, castlings)]
            print(variant, board.fen(en_passant="fen"), *lists, sep=";")
            board.push(chance.choice(list(board.legal_moves)))
