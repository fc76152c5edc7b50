"""The checks of `review_claims.py` on kings, pawns, trades and the activity of pieces.

Each fact must hold at the end of `line`, which favours its winner, and not at the end of `other`.
"""

from collections import Counter

import chess
from review_tactics import VALUES, Line, balance, find, pieces_in, require


def rank(square: chess.Square, color: chess.Color) -> int:
    return chess.square_rank(square) + 1 if color else 8 - chess.square_rank(square)


def pawn_files(board: chess.Board, color: chess.Color) -> Counter[int]:
    return Counter(map(chess.square_file, board.pieces(chess.PAWN, color)))


def officers(board: chess.Board) -> chess.SquareSet:
    return chess.SquareSet(board.occupied & ~board.pawns & ~board.kings)


def king_zone(board: chess.Board, color: chess.Color) -> chess.SquareSet:
    king = board.king(color)
    assert king is not None
    return chess.SquareSet(
        square
        for square in chess.SQUARES
        if abs(chess.square_file(square) - chess.square_file(king)) <= 1
        and -1 <= rank(square, color) - rank(king, color) <= 2
    )


def attackers(line: Line) -> list[int | None]:
    board, zone = line.end, king_zone(line.end, not line.winner)
    own = officers(board) & board.occupied_co[line.winner]
    return [board.piece_type_at(it) for it in own if board.attacks(it) & zone]


def checks(line: Line) -> int:
    return sum(line.after(ply + 1).is_check() for ply in line.turns)


def bare_files(line: Line) -> int:
    """The files at the loser's king with no pawn to guard it."""
    zone = king_zone(line.end, not line.winner)
    shelter = zone & line.end.pieces(chess.PAWN, not line.winner)
    return len(set(map(chess.square_file, zone)) - set(map(chess.square_file, shelter)))


def pressure(line: Line) -> int:
    return len(attackers(line)) + checks(line) + bare_files(line)


def confirm_pressure(line: Line, other: Line, pieces: str) -> None:
    require(Counter(pieces_in(pieces)) <= Counter(attackers(line)), "other attackers")
    require(pressure(line) > pressure(other), "the king is no safer in the other line")


def confirm_exposure(line: Line, other: Line, pieces: str, square: str) -> None:
    origin = find(line.start, f"the pawn on {square}", not line.winner)
    is_shelter = origin in king_zone(line.start, not line.winner)
    require(is_shelter and line.moves[0].from_square == origin, "no shelter is lost")
    confirm_pressure(line, other, pieces)


def confirm_castling(line: Line, other: Line) -> None:
    def keeps_right(each: Line) -> bool:
        plies = range(1 - each.first, len(each.moves), 2)
        castles = any(each.san(ply).startswith("O-O") for ply in plies)
        return castles or each.end.has_castling_rights(not line.winner)

    require(
        not keeps_right(line) and keeps_right(other), "castling is not what differs"
    )


def confirm_pawns(
    line: Line,
    other: Line,
    word: str,
    isolated: str | None,
    name: str,
    bared: str | None,
) -> None:
    file, pawns = chess.FILE_NAMES.index(name), pawn_files(line.end, not line.winner)
    require(pawns[file] == {"doubled": 2, "tripled": 3}[word], f"they are not {word}")
    require(
        not (isolated and pawns[file - 1] + pawns[file + 1]), "they are not isolated"
    )
    for board in (line.start, other.end):
        require(
            pawn_files(board, not line.winner)[file] < pawns[file], "they are so anyway"
        )
    require(bare_files(line) or not bared, "the king has its shelter")


def can_be_met(
    board: chess.Board, square: chess.Square, color: chess.Color, files: set[int]
) -> bool:
    """Whether an enemy pawn stands ahead of a square, at one of these distances in files."""
    return any(
        abs(chess.square_file(pawn) - chess.square_file(square)) in files
        and rank(pawn, color) > rank(square, color)
        for pawn in board.pieces(chess.PAWN, not color)
    )


def confirm_passed_pawn(line: Line, other: Line, origin: str | None, name: str) -> None:
    goal = chess.parse_square(name)

    def passed(board: chess.Board) -> list[chess.Square]:
        pawns = (
            board.pieces(chess.PAWN, line.winner)
            & chess.BB_FILES[chess.square_file(goal)]
        )
        return [it for it in pawns if not can_be_met(board, it, line.winner, {0, 1})]

    require(goal in passed(line.end), "there is no such passed pawn")
    at_first = [chess.square_name(it) for it in passed(line.start)]
    require(origin in at_first if origin else not at_first, "it starts otherwise")
    rivals = [rank(it, line.winner) for it in passed(other.end)]
    require(max(rivals, default=0) < rank(goal, line.winner), "it gets as far anyway")


def confirm_ending(line: Line, other: Line, kind: str | None) -> None:
    """That the ending is won, lost or drawn is the search's opinion."""
    limit = min(len(officers(it)) for it in (line.start, other.end))
    kinds = (
        {chess.PIECE_NAMES.index(kind), chess.PAWN, chess.KING} if kind else set(VALUES)
    )
    require(
        any(
            len(officers(board)) < min(limit, 7)
            and {it.piece_type for it in board.piece_map().values()} <= kinds
            for board in map(line.after, range(2, len(line.moves) + 1))
        ),
        "no such ending is reached",
    )


def confirm_queens(line: Line, other: Line, why: str) -> None:
    require(
        line.start.queens and other.end.queens and not line.end.queens, "no such trade"
    )
    if why.endswith("attack"):
        attack = other.favouring(not line.winner)
        require(len(attackers(attack)) >= 2, "there is no attack")
    else:
        require(balance(line.end, line.winner) > 0, "nobody is behind")


def confirm_bishops(line: Line, other: Line) -> None:
    def count(board: chess.Board, color: chess.Color) -> int:
        return len(board.pieces(chess.BISHOP, color))

    require(
        count(line.end, line.winner) > 1 >= count(line.end, not line.winner), "no pair"
    )
    require(count(other.end, not line.winner) > 1, "the pair goes anyway")


def entry(line: Line, kind: chess.PieceType, name: str) -> chess.Square:
    square = chess.parse_square(name)
    reached = (
        square in line.after(ply + 1).pieces(kind, line.winner) for ply in line.turns
    )
    require(
        any(reached) and square not in line.start.pieces(kind, line.winner), "no entry"
    )
    return square


def confirm_rook(line: Line, other: Line, name: str) -> None:
    require(rank(entry(line, chess.ROOK, name), line.winner) == 7, "another rank")
    rooks = other.end.pieces(chess.ROOK, line.winner)
    require(all(rank(it, line.winner) != 7 for it in rooks), "it enters anyway")


def confirm_outpost(line: Line, other: Line, name: str) -> None:
    square = entry(line, chess.KNIGHT, name)
    boards = [
        it
        for it in map(line.after, range(len(line.moves) + 1))
        if square in it.pieces(chess.KNIGHT, line.winner)
    ]
    require(
        not can_be_met(boards[0], square, line.winner, {1}), "a pawn can drive it away"
    )
    is_held = square in other.end.pieces(chess.KNIGHT, line.winner)
    require(
        not is_held or can_be_met(other.end, square, line.winner, {1}),
        "it settles anyway",
    )


def confirm_king(line: Line, other: Line, name: str) -> None:
    depth = rank(entry(line, chess.KING, name), line.winner)
    (otherwise,) = other.end.pieces(chess.KING, line.winner)
    require(depth > max(4, rank(otherwise, line.winner)), "it gets as far anyway")


def confirm_tempo(line: Line, _other: Line, san: str, piece: str) -> None:
    require(line.san(line.first) == san, f"{san} is not played")
    board, (attack, retreat) = line.after(line.first + 1), line.moves[line.first :][:2]
    square = find(board, piece, not line.winner)
    values = [
        VALUES[board.piece_type_at(it) or chess.KING]
        for it in (attack.to_square, square)
    ]
    require(
        square in board.attacks(attack.to_square) and values[0] < values[1], "no threat"
    )
    require(retreat.from_square == square, "it stays")
