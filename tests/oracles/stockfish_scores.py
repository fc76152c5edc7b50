"""Prints `FEN;centipawns` by Stockfish for undecided positions of a PGN file, after some trades."""

import sys

import chess.engine
import chess.pgn

with (
    open(sys.argv[1], encoding="utf-8") as file,
    chess.engine.SimpleEngine.popen_uci("stockfish") as engine,
):
    for _ in range(100):
        for node in list(chess.pgn.read_game(file).mainline())[:-1:5]:
            board = node.board()
            if len(board.piece_map()) > 24:
                continue
            score = engine.analyse(board, chess.engine.Limit(nodes=8000))[
                "score"
            ].relative
            if abs(score.score(mate_score=10_000)) < 500:
                print(f"{board.fen()};{score.score()}")
