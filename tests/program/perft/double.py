"""A perft program with one planted bug or bad habit: double.py FAULT [DEPTH FEN [MOVES]]."""

import sys
import time

import chess

FAULT = sys.argv[1]


def moves(board):
    legal = list(board.legal_moves)
    if FAULT == "no-underpromotion":
        return [move for move in legal if move.promotion in (None, chess.QUEEN)]
    if FAULT == "unsafe-en-passant":
        return legal + [move for move in board.generate_pseudo_legal_ep() if move not in legal]
    if FAULT == "no-long-castling":
        return [move for move in legal if not board.is_queenside_castling(move)]
    if FAULT == "pinned-knights-move":
        pinned = [
            knight
            for knight in board.pieces(chess.KNIGHT, board.turn)
            if board.is_pinned(board.turn, knight)
        ]
        return legal + list(board.generate_pseudo_legal_moves(int(chess.SquareSet(pinned))))
    return legal


def after(board, move):
    child = board.copy(stack=False)
    child.push(move)
    if FAULT == "make-leaves-captured-pawn" and board.is_en_passant(move):
        victim = chess.square(
            chess.square_file(move.to_square), chess.square_rank(move.from_square)
        )
        child.set_piece_at(victim, board.piece_at(victim))
    return child


def divide(board, depth):
    for move in moves(board):
        yield (
            move,
            1 if depth == 1 else sum(count for _, count in divide(after(board, move), depth - 1)),
        )
        if FAULT == "unmake-keeps-promotion" and depth > 1 and move.promotion:
            board.set_piece_at(move.from_square, chess.Piece(chess.QUEEN, board.turn))


def answer(fen, played, depth, line, last_line):
    if FAULT == "hang":
        time.sleep(60)
    if FAULT == "die":
        sys.exit("out of memory")
    if FAULT == "chatter":
        print("bestmove e2e4", flush=True)
        return
    board = chess.Board(fen)
    for text in played:
        board = after(board, chess.Move.from_uci(text))
    counts = list(divide(board, depth))
    print(*(line.format(move, count) for move, count in counts), sep="\n")
    if FAULT != "no-total":
        print("\n" + last_line.format(sum(count for _, count in counts)))
    sys.stdout.flush()


if len(sys.argv) > 2:
    answer(sys.argv[3], " ".join(sys.argv[4:]).split(), int(sys.argv[2]), "{} {}", "{}")
else:
    for command in sys.stdin:
        if command.startswith("position fen "):
            fen, _, played = command.removeprefix("position fen ").partition(" moves ")
        elif command.startswith("go perft "):
            answer(
                fen.strip(), played.split(), int(command.split()[2]), "{}: {}", "Nodes searched: {}"
            )
        elif command.strip() == "quit":
            break
