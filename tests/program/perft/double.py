"""A perft program with one planted bug or bad habit: double.py FAULT [DEPTH FEN [MOVES]].

FAULT:white or FAULT:black has the bug in that side's moves alone.
"""

import sys
import time

import chess

FAULT, _, SIDE = sys.argv[1].partition(":")


def fault_of(color):
    return FAULT if SIDE in ("", chess.COLOR_NAMES[color]) else None


def missing(board, move):
    fault = fault_of(board.turn)
    if fault == "no-underpromotion":
        return move.promotion not in (None, chess.QUEEN)
    if fault == "no-capturing-underpromotion":
        return move.promotion not in (None, chess.QUEEN) and board.is_capture(move)
    if fault == "no-long-castling":
        return board.is_queenside_castling(move)
    if fault == "no-short-castling":
        return board.is_kingside_castling(move)
    if fault == "no-castling-past-attacked-b-file":
        return board.is_queenside_castling(move) and attacked(
            board, move.from_square - 3
        )
    if fault == "no-castling-with-attacked-rook":
        return board.is_kingside_castling(move) and attacked(
            board, move.from_square + 3
        )
    if fault == "no-en-passant":
        return board.is_en_passant(move)
    if fault == "no-en-passant-in-check":
        return board.is_en_passant(move) and board.is_check()
    if fault == "no-pinned-en-passant":
        return board.is_en_passant(move) and board.is_pinned(
            board.turn, move.from_square
        )
    if fault == "no-block-by-double-push":
        is_pawn = board.piece_type_at(move.from_square) == chess.PAWN
        return (
            is_pawn
            and abs(move.to_square - move.from_square) == 16
            and board.is_check()
        )
    return fault == "pinned-pieces-freeze" and board.is_pinned(
        board.turn, move.from_square
    )


def attacked(board, square):
    return board.is_attacked_by(not board.turn, square)


def careless_castlings(board, must_be_empty, must_be_safe):
    """Castling that looks only at the squares so many files from the king, towards the rook."""
    king = board.king(board.turn)
    for rook in chess.SquareSet(
        board.clean_castling_rights() & board.occupied_co[board.turn]
    ):
        step = 1 if rook > king else -1
        between = [
            king + step * files
            for files in must_be_empty
            if king + step * files != rook
        ]
        if not any(map(board.piece_at, between)) and not any(
            attacked(board, king + step * files) for files in must_be_safe
        ):
            yield chess.Move(king, king + 2 * step)


CASTLING_FAULTS = {
    "castles-out-of-check": ([1, 2, 3], [1, 2]),
    "castles-through-check": ([1, 2, 3], [0, 2]),
    "castles-into-check": ([1, 2, 3], [0, 1]),
    "castles-over-the-b-file": ([1, 2], [0, 1, 2]),
}


def extra(board):
    fault, pseudo_legal = fault_of(board.turn), board.generate_pseudo_legal_moves
    pawns = board.pieces(chess.PAWN, board.turn)
    if fault in CASTLING_FAULTS:
        return careless_castlings(board, *CASTLING_FAULTS[fault])
    if fault == "unsafe-en-passant":
        return board.generate_pseudo_legal_ep()
    if fault == "en-passant-opens-the-rank" and not board.is_check():
        captures = board.generate_pseudo_legal_ep()
        return (
            move
            for move in captures
            if not board.is_pinned(board.turn, move.from_square)
        )
    if fault == "en-passant-wraps" and board.ep_square is not None:
        origins = [board.ep_square + (-step if board.turn else step) for step in (7, 9)]
        wrapped = (
            pawn for pawn in origins if chess.square_distance(pawn, board.ep_square) > 1
        )
        return (chess.Move(pawn, board.ep_square) for pawn in wrapped if pawn in pawns)
    if fault == "pinned-knights-move":
        knights = board.pieces(chess.KNIGHT, board.turn)
        pinned = (knight for knight in knights if board.is_pinned(board.turn, knight))
        return pseudo_legal(int(chess.SquareSet(pinned)))
    if fault == "king-retreats-along-the-ray":
        steps = pseudo_legal(chess.BB_SQUARES[board.king(board.turn)])
        return (move for move in steps if not attacked(board, move.to_square))
    if fault == "king-takes-protected-pieces":
        return board.generate_pseudo_legal_captures(
            chess.BB_SQUARES[board.king(board.turn)]
        )
    if fault == "double-check-is-single" and len(board.checkers()) > 1:
        lines = [
            chess.between(board.king(board.turn), square) for square in board.checkers()
        ]
        return pseudo_legal(~board.kings, lines[0] | lines[1] | int(board.checkers()))
    if fault == "double-push-jumps" and not board.is_check():
        rank, step = (chess.BB_RANK_2, 16) if board.turn else (chess.BB_RANK_7, -16)
        free = (pawn for pawn in pawns & rank if not board.is_pinned(board.turn, pawn))
        return (
            chess.Move(pawn, pawn + step)
            for pawn in free
            if not board.piece_at(pawn + step)
        )
    return ()


def moves(board):
    legal = [move for move in board.legal_moves if not missing(board, move)]
    return legal + [move for move in extra(board) if move not in legal]


def rights_lost(board, move):
    lost, own_fault = 0, fault_of(board.turn)
    own_rank = chess.BB_RANK_1 if board.turn else chess.BB_RANK_8
    if (
        move.from_square == board.king(board.turn)
        and own_fault != "make-keeps-rights-of-king"
    ):
        lost |= own_rank
    if own_fault != "make-keeps-right-of-moved-rook":
        lost |= chess.BB_SQUARES[move.from_square] & own_rank
    if fault_of(not board.turn) != "make-keeps-right-of-captured-rook":
        lost |= chess.BB_SQUARES[move.to_square] & ~own_rank
    return lost


def after(board, move):
    fault, child = fault_of(board.turn), board.copy(stack=False)
    child.push(move)
    if fault == "make-leaves-captured-pawn" and board.is_en_passant(move):
        victim = chess.square(
            chess.square_file(move.to_square), chess.square_rank(move.from_square)
        )
        child.set_piece_at(victim, board.piece_at(victim))
    if fault == "make-leaves-castling-rook" and board.is_kingside_castling(move):
        child.set_piece_at(
            move.from_square + 3, child.remove_piece_at(move.from_square + 1)
        )
    if fault == "make-always-queens" and move.promotion:
        child.set_piece_at(move.to_square, chess.Piece(chess.QUEEN, board.turn))
    if fault == "make-forgets-en-passant":
        child.ep_square = None
    if (
        FAULT == "make-keeps-en-passant"
        and child.ep_square is None
        and board.ep_square is not None
    ):
        capturer = chess.square_rank(board.ep_square) == 5
        if fault_of(capturer) and not child.piece_at(board.ep_square):
            child.ep_square = board.ep_square
    if FAULT.startswith("make-keeps-right"):
        child.castling_rights = board.castling_rights & ~rights_lost(board, move)
        child.clear_stack()
    return child


def divide(board, depth):
    for move in moves(board):
        yield (
            move,
            1
            if depth == 1
            else sum(count for _, count in divide(after(board, move), depth - 1)),
        )
        if (
            depth > 1
            and move.promotion
            and fault_of(board.turn) == "unmake-keeps-promotion"
        ):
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
                fen.strip(),
                played.split(),
                int(command.split()[2]),
                "{}: {}",
                "Nodes searched: {}",
            )
        elif command.strip() == "quit":
            break
