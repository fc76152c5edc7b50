"""Asks pyffish, the current Fairy-Stockfish, about the positions of variants.

Arguments: a variants.ini, and a file with a line `VARIANT;FEN;MOVES` for each position. For each it
prints the board at the variant's start, every legal move, and for each of MOVES its SAN and the
number of replies.
"""

import sys
from pathlib import Path

import pyffish

pyffish.load_variant_config(Path(sys.argv[1]).read_text())
for line in Path(sys.argv[2]).read_text().splitlines():
    variant, fen, asked = line.split(";")
    legal = sorted(pyffish.legal_moves(variant, fen, []))
    answers = [
        f"{pyffish.get_san(variant, fen, move)}:{len(pyffish.legal_moves(variant, fen, [move]))}"
        for move in asked.split()
        if move in legal
    ]
    print(pyffish.start_fen(variant).split()[0], *legal, *answers)
