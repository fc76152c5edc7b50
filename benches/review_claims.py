"""Has python-chess replay the lines of an annotated file, and confirm what each reason claims.

lucena analyse games.pgn --nodes 20000 | python3 benches/review_claims.py
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import chess
import chess.pgn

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


def men(words: str) -> Iterator[chess.PieceType]:
    for count, name in re.findall(r"(a|two|three) (\w+?)s?\b", words):
        yield from [chess.PIECE_NAMES.index(name)] * COUNTS[count]


def confirm_mate(line: Line, moves: int) -> None:
    require(is_mated(line.end, 0) and line.end.turn != line.winner, "no mate")
    require(len(line.moves) - line.first == 2 * moves - 1, "a mate of another length")
    if moves <= PROVED_MATE:
        require(is_mated(line.after(line.first + 1), moves - 1), "mate is not forced")
        quicker = moves > 1 and has_mate(line.after(line.first), moves - 1)
        require(not quicker, "there is a quicker mate")


def confirm_gain(line: Line, other: Line, spoils: str = "material") -> int:
    """The line wins the spoils, the other line does not, and the loser has had the last word."""
    both_take = line.moves[0].to_square == other.moves[0].to_square and all(
        line.start.is_capture(each.moves[0]) for each in (line, other)
    )
    since = int(both_take)
    gain = line.gain(since)
    require(gain > 0, "no material is won")
    require(Line(other.start, other.moves, line.winner).gain(since) < gain, "both win")
    require(line.end.turn == line.winner or line.end.is_game_over(), "cut short")
    if spoils != "material":
        taken, _, given = spoils.partition(" for ")
        stated = sum(VALUES[kind] for kind in men(taken))
        require(gain == stated - sum(VALUES[kind] for kind in men(given)), "miscounted")
        for words, color in [(taken, not line.winner), (given, line.winner)]:
            for kind, count in Counter(men(words)).items():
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


def confirm_promotion(line: Line, other: Line, pawn: str) -> None:
    square = find(line.after(line.first), pawn, line.winner)
    confirm_gain(line, other)
    for move in line.moves[line.first :: 2]:
        if move.from_square == square:
            if move.promotion:
                return
            square = move.to_square
    raise FalseClaim("it does not promote")


def confirm_motif(line: Line, motif: str, detail: str) -> None:
    """The named move is in the line, and sets up what it is said to. A named piece then falls."""
    san = detail.removeprefix("after ").split()[0].rstrip(",")
    plies = range(line.first, len(line.moves) - 2, 2)
    failure = FalseClaim(f"{san} is not played")
    for ply in (ply for ply in plies if line.after(ply).san(line.moves[ply]) == san):
        try:
            return confirm_pattern(line, ply, motif, re.findall(PIECE, detail))
        except FalseClaim as error:
            failure = error
    raise failure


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
        holds = {one, two} <= set(board.attacks(blow.to_square))
        holds &= capture.to_square in (one, two)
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


def confirm(reason: str, played: Line, better: Line) -> None:
    def tactic(line: Line, other: Line, spoils: str, motif: str, detail: str) -> None:
        confirm_gain(line, other, spoils)
        confirm_motif(line, motif, detail)

    reason, _, missed = reason.removesuffix(".").partition(", and misses ")
    if missed:
        confirm(f"Misses {missed}", played, better)
    mate, price = r"(?:mate|a forced win) in (\d+)", r"(?: for (.*))?"
    checks: dict[str, Callable[..., object]] = {
        f"Allows {mate}": lambda moves: confirm_mate(played, int(moves)),
        f"Misses {mate}": lambda moves: confirm_mate(better, int(moves)),
        f"Leaves ({PIECE}) to be taken{price}": lambda *claim: confirm_capture(
            played, better, *claim
        ),
        f"Misses taking ({PIECE}){price}": lambda *claim: confirm_capture(
            better, played, *claim
        ),
        f"Allows ({PIECE}) to promote": lambda pawn: confirm_promotion(
            played, better, pawn
        ),
        f"Misses promoting ({PIECE})": lambda pawn: confirm_promotion(
            better, played, pawn
        ),
        "Loses (.*) to a (.*): (.*)": lambda *claim: tactic(played, better, *claim),
        "Misses a (.*) that wins (.*): (.*)": lambda motif, spoils, detail: tactic(
            better, played, spoils, motif, detail
        ),
        "Loses (.*)": lambda spoils: confirm_gain(played, better, spoils),
        "Misses winning (?:more )?(.*)": lambda spoils: confirm_gain(better, played, spoils),
        "Gives stalemate": lambda: require(
            played.after(1).is_stalemate(), "no stalemate"
        ),
        "Allows stalemate": lambda: require(played.end.is_stalemate(), "no stalemate"),
        # These two are the search's opinion, which no line can prove.
        "Throws away a won ending|The position gets worse": lambda: None,
    }
    for pattern, check in checks.items():
        if found := re.fullmatch(pattern, reason):
            check(*found.groups())
            return
    raise FalseClaim("unknown wording")


def line_of(node: chess.pgn.ChildNode, label: str, winner: chess.Color) -> Line:
    lines = (
        [first.move, *first.mainline_moves()]
        for first in node.parent.variations[1:]
        if f"[%lucena {label}]" in " ".join(first.end().comments)
    )
    return Line(node.parent.board(), next(lines, [node.move]), winner)


def main() -> None:
    games, false_claims = 0, 0
    errors: Counter[str] = Counter()
    blunders: Counter[str] = Counter()
    while game := chess.pgn.read_game(sys.stdin):
        games += 1
        require(not game.errors, f"game {games} has an illegal move")
        for node in game.mainline():
            mark = r"\[%lucena (\S+)[^]]*\] (?:The engine calls it (.*?)\. )?(.*?\.)"
            if not (found := re.search(mark, " ".join(node.comments))):
                continue
            kind, called, reason = found.groups()
            errors[kind] += 1
            is_blunder = called == "a blunder" if called else 4 in node.nags
            blunders[kind] += is_blunder
            played = line_of(node, "punishment", node.turn())
            try:
                confirm(reason, played, line_of(node, "better", not node.turn()))
            except FalseClaim as error:
                false_claims += 1
                print(
                    f"game {games}, {played.start.fen()}, {node.san()}: {reason} ({error})"
                )
    print(f"{'Reason':<20}{'Errors':>8}{'Blunders':>10}")
    for kind, count in errors.most_common():
        print(f"{kind:<20}{count:>8}{blunders[kind]:>10}")
    concrete = blunders.total() - blunders["worsens"]
    share = concrete / max(1, blunders.total())
    print(f"{games} games, {errors.total()} errors, {false_claims} false claims")
    print(
        f"{concrete} of {blunders.total()} blunders have a concrete reason ({share:.1%})"
    )
    sys.exit(false_claims > 0)


if __name__ == "__main__":
    main()
