"""What python-chess reads from a Polyglot book, for Lucena's reader to agree with.

    polyglot.py BOOK [MOVES...]

Prints FEN;key;move:weight ... for every position that the book's moves reach from the start, or
from the positions along MOVES.
"""

import sys

import chess
import chess.polyglot


def main() -> None:
    boards = [chess.Board()]
    for text in sys.argv[2:]:
        boards.append(boards[-1].copy())
        boards[-1].push_san(text)
    seen = set()
    with chess.polyglot.open_reader(sys.argv[1]) as book:
        while boards:
            board = boards.pop()
            key = chess.polyglot.zobrist_hash(board)
            if key in seen:
                continue
            seen.add(key)
            entries = list(book.find_all(board))
            moves = " ".join(f"{entry.move}:{entry.weight}" for entry in entries)
            sys.stdout.write(f"{board.fen(en_passant='fen')};{key:016x};{moves}\n")
            for entry in entries:
                boards.append(board.copy(stack=False))
                boards[-1].push(entry.move)


if __name__ == "__main__":
    main()
