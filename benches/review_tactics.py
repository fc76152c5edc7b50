"""The checks of `review_claims.py` on mates, material, tactics and draws."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import chess

VALUES = dict(zip(chess.PIECE_TYPES, [1, 3, 3, 5, 9, 0], strict=True))
COUNTS = {"a": 1, "two": 2, "three": 3}
# A longer mate is only replayed: trying every defence would take Python too long.
PROVED_MATE = 3
PIECE = r"the (?:king|\w+ on \w\d)"


class FalseClaim(Exception):
    pass


def require(holds: object, what: str) -> None:
    if not holds:
        raise FalseClaim(what)


@dataclass
class Line:
    """Moves from the position in which the error was made, which are to favour `winner`."""

    start: chess.Board
    moves: list[chess.Move]
    winner: chess.Color

    def after(self, plies: int) -> chess.Board:
        board = self.start.copy()
        for move in self.moves[:plies]:
            board.push(move)
        return board

    @property
    def end(self) -> chess.Board:
        return self.after(len(self.moves))

    @property
    def first(self) -> int:
        """The ply of the winner's first move."""
        return int(self.start.turn != self.winner)

    @property
    def turns(self) -> range:
        """The plies at which the winner moves."""
        return range(self.first, len(self.moves), 2)

    def san(self, ply: int) -> str:
        return self.after(ply).san(self.moves[ply])

    def favouring(self, winner: chess.Color) -> "Line":
        return Line(self.start, self.moves, winner)

    def gain(self, since: int) -> int:
        return balance(self.end, self.winner) - balance(self.after(since), self.winner)


def balance(board: chess.Board, color: chess.Color) -> int:
    return sum(
        VALUES[piece.piece_type] * (1 if piece.color == color else -1)
        for piece in board.piece_map().values()
    )


def is_mated(board: chess.Board, within: int) -> bool:
    """Whether the side to move has lost, or cannot last more than so many moves."""
    if board.is_checkmate() or board.is_variant_loss():
        return True
    replies = list(board.legal_moves) if within else []
    return bool(replies) and all(
        has_mate(after, within) for after in positions_after(board, replies)
    )


def has_mate(board: chess.Board, within: int) -> bool:
    moves = sorted(board.legal_moves, key=board.gives_check, reverse=True)
    return any(is_mated(after, within - 1) for after in positions_after(board, moves))


def positions_after(
    board: chess.Board, moves: list[chess.Move]
) -> Iterator[chess.Board]:
    for move in moves:
        after = board.copy(stack=False)
        after.push(move)
        yield after


def find(board: chess.Board, words: str, color: chess.Color) -> chess.Square:
    """The square of `the king` or `the rook on a8`, which must be there."""
    name, _, place = words.removeprefix("the ").partition(" on ")
    square = chess.parse_square(place) if place else board.king(color)
    assert square is not None
    expected = chess.Piece(chess.PIECE_NAMES.index(name), color)
    require(board.piece_at(square) == expected, f"{words} is not there")
    return square


def pieces_in(words: str) -> Iterator[chess.PieceType]:
    for count, name in re.findall(r"(a|two|three) (\w+?)s?\b", words):
        yield from [chess.PIECE_NAMES.index(name)] * COUNTS[count]


def confirm_mate(line: Line, moves: int) -> None:
    require(is_mated(line.end, 0) and line.end.turn != line.winner, "no mate")
    require(len(line.moves) - line.first == 2 * moves - 1, "a mate of another length")
    if moves <= PROVED_MATE:
        require(is_mated(line.after(line.first + 1), moves - 1), "mate is not forced")
        quicker = moves > 1 and has_mate(line.after(line.first), moves - 1)
        require(not quicker, "there is a quicker mate")


def counted_from(line: Line, other: Line) -> int:
    """Material counts from after the first move if both lines begin by taking the same piece."""
    return int(
        line.moves[0].to_square == other.moves[0].to_square
        and all(line.start.is_capture(each.moves[0]) for each in (line, other))
    )


def confirm_gain(line: Line, other: Line, material: str = "material") -> int:
    """The line wins the material, the other line does not, and the loser has had the last word."""
    since = counted_from(line, other)
    gain = line.gain(since)
    require(gain > 0, "no material is won")
    require(other.favouring(line.winner).gain(since) < gain, "both win")
    require(line.end.turn == line.winner or line.end.is_game_over(), "cut short")
    if material != "material":
        taken, _, given = material.partition(" for ")
        stated = sum(VALUES[kind] for kind in pieces_in(taken))
        require(
            gain == stated - sum(VALUES[kind] for kind in pieces_in(given)),
            "miscounted",
        )
        for words, color in [(taken, not line.winner), (given, line.winner)]:
            for kind, count in Counter(pieces_in(words)).items():
                before = line.after(since).pieces(kind, color)
                gone = len(before) - len(line.end.pieces(kind, color))
                require(gone >= count, f"{words} is not taken")
    return gain


def confirm_capture(line: Line, other: Line, piece: str, price: str | None) -> None:
    board, move = line.after(line.first), line.moves[line.first]
    square = find(board, piece, not line.winner)
    require(board.is_capture(move), "nothing is taken")
    require(
        line.after(line.first + 1).piece_at(square) != board.piece_at(square), piece
    )
    name = piece.split()[1]
    gain = confirm_gain(line, other, f"a {name} for {price}" if price else "material")
    require(price or gain >= VALUES[chess.PIECE_NAMES.index(name)], "it is not free")


def confirm_promotion(line: Line, other: Line, pawn: str, prize: str | None) -> None:
    square = find(line.after(line.first), pawn, line.winner)
    confirm_gain(line, other)
    taken = Counter(
        line.after(ply).piece_type_at(line.moves[ply].to_square) for ply in line.turns
    )
    require(Counter(pieces_in(prize or "")) <= taken, f"{prize} is not taken")
    for move in line.moves[line.first :: 2]:
        if move.from_square == square:
            if move.promotion:
                return
            square = move.to_square
    raise FalseClaim("it does not promote")


def confirm_motif(line: Line, motif: str, detail: str) -> None:
    """The named moves are the line's, from its start, and the last sets up what it is said to."""
    lead, _, clause = (
        detail.partition(", ") if detail.startswith("after ") else ("", "", detail)
    )
    named = lead.split()[1:] + ([] if clause.startswith("the ") else clause.split()[:1])
    ply = line.first + len(named) - 1
    require(ply + 3 <= len(line.moves), "nothing falls")
    require(
        named == [line.san(each) for each in range(line.first, ply + 1)], "other moves"
    )
    board, (blow, reply, capture) = line.after(ply + 1), line.moves[ply : ply + 3]
    pieces = re.findall(PIECE, clause)
    if motif == "trap":
        square = find(board, pieces[0], not line.winner)
        confirm_trap(board, square)
        require(is_taken(line, ply + 1, square), "nothing falls")
    elif motif == "in-between move":
        square, before = chess.parse_square(clause[-2:]), line.after(ply)
        was_possible = any(
            before.generate_legal_moves(to_mask=chess.BB_SQUARES[square])
        )
        require(
            was_possible and before.piece_at(square), "there was no capture to put off"
        )
        require(blow.to_square != square == capture.to_square, "it is not put off")
    elif motif == "threat of mate":
        require(not board.is_check(), "it is a check")
        board.push(chess.Move.null())
        mates = (board.san(it) for it in board.legal_moves)
        threat = clause.split()[-1]
        require(threat.endswith("#") and threat in mates, "no mate is threatened")
        require(line.after(ply + 2).is_capture(capture), "nothing falls")
    elif motif == "promotion":
        is_exchanged = blow.to_square == reply.to_square == capture.to_square
        require(blow.promotion and is_exchanged, "no new piece is taken")
    else:
        confirm_pattern(line, ply, motif, pieces)


def confirm_pattern(line: Line, ply: int, motif: str, pieces: list[str]) -> None:
    board, (blow, _, capture) = line.after(ply + 1), line.moves[ply : ply + 3]
    falls = line.after(ply + 2).is_capture(capture)
    owner = line.winner if motif == "discovered attack" else not line.winner
    one, two = find(board, pieces[0], owner), find(board, pieces[1], not line.winner)
    through = board.copy()
    through.remove_piece_at(one)
    shielded_from = (
        through.attackers(line.winner, two) & board.attackers(line.winner, one)
    ) - board.attackers(line.winner, two)
    if motif == "fork":
        forked = {find(board, piece, owner) for piece in pieces}
        holds = forked <= set(board.attacks(blow.to_square))
        holds &= capture.to_square in forked
    elif motif == "skewer":
        holds = blow.to_square in shielded_from and capture.to_square == two
    elif motif == "pin":
        holds, falls = bool(shielded_from), is_taken(line, ply + 1, one)
    else:
        holds = blow.from_square in chess.SquareSet(chess.between(one, two))
        holds &= two in board.attacks(one)
    require(falls, "nothing falls")
    require(holds, f"it is no {motif}")


def is_taken(line: Line, since: int, square: chess.Square) -> bool:
    """Whether the piece on a square is captured in the rest of the line, wherever it goes."""
    for move in line.moves[since:]:
        if move.to_square == square:
            return True
        if move.from_square == square:
            square = move.to_square
    return False


def confirm_trap(board: chess.Board, square: chess.Square) -> None:
    """The piece is attacked, and wherever it goes it can be taken at a profit."""
    require(board.is_attacked_by(not board.turn, square), "it is not attacked")
    for flight in board.generate_legal_moves(chess.BB_SQUARES[square]):
        taken = board.piece_type_at(flight.to_square)
        (after,) = positions_after(board, [flight])
        cost = exchange(after, flight.to_square)
        require(cost > (VALUES[taken] if taken else 0), f"{board.san(flight)} is safe")


def exchange(board: chess.Board, square: chess.Square) -> int:
    """The most that the side to move wins by captures on one square."""
    captures = list(board.generate_legal_moves(to_mask=chess.BB_SQUARES[square]))
    before = balance(board, board.turn)
    gains = (
        balance(after, board.turn) - before - exchange(after, square)
        for after in positions_after(board, captures)
    )
    return max([0, *gains])


def confirm_draw(line: Line, other: Line, draw: str) -> None:
    def is_drawn_so(line: Line) -> bool:
        if draw == "stalemate":
            return line.end.is_stalemate()
        if draw == "a draw by the fifty-move rule":
            return line.end.is_fifty_moves()
        if draw == "a draw by threefold repetition":
            return line.end.is_repetition(3)
        boards = [line.after(ply) for ply in range(len(line.moves) + 1)]
        start = [board.epd() for board in boards].index(line.end.epd())
        checks = (it.is_check() for it in boards[start + 1 :] if it.turn != line.winner)
        return start < len(line.moves) and (draw != "perpetual check" or all(checks))

    require(is_drawn_so(line), f"it is not {draw}")
    require(not is_drawn_so(other.favouring(line.winner)), "both lines draw")
