"""What python-chess reads from Syzygy tables, for Lucena's prober to agree with.

    syzygy.py probe FOLDER COUNT    FEN;WDL;DTZ for random positions of the folder's endings
    syzygy.py larger FOLDER COUNT SMALLER
                                    The same, where captures lead to the tables in SMALLER
    syzygy.py numbers FOLDER        FEN;index for every ending of up to seven pieces
    syzygy.py values FOLDER         FEN;stored WDL;stored DTZ for each result

Most tables of five pieces and more are too large to keep, so the last two write their own into
FOLDER. Those are well-formed but full of noise, and use every feature that the format has.
"""

import itertools
import random
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess
import chess.syzygy

MAGIC = {"rtbw": b"\x71\xe8\x23\x5d", "rtbz": b"\xd7\x66\x0c\xa5"}
CONSTANT, HAS_DICTIONARIES, WIDE = 128, 2, 16
NOISY_ENDINGS = [
    "KRBvKN", "KNNvKR", "KRRRvK", "KRPvKR", "KPPvKP", "KPPPvK",
    "KRRvKRR", "KRPvKRP", "KPPvKPP", "KNNNvKRR", "KPPPvKPP", "KPPPPPvK",
]  # fmt: skip

# The oracle's tables are private classes, whose names have differed between its releases.
Table = Any
generator = random.Random(1)


def pieces_of(ending: str) -> list[chess.Piece]:
    white, black = ending.split("v")
    return [chess.Piece.from_symbol(letter) for letter in white + black.lower()]


def random_board(ending: str) -> chess.Board:
    """Either colouring, and often on the long diagonals, where numbering has its special cases."""
    pieces = pieces_of(ending)
    while True:
        board = chess.Board.empty()
        board.turn = generator.random() < 0.5
        diagonal = generator.choice(
            [range(0, 64, 9), range(7, 57, 7), range(64), range(64)]
        )
        for piece in pieces:
            squares = diagonal if generator.random() < 0.8 else range(64)
            board.set_piece_at(generator.choice(squares), piece)
        if board.occupied.bit_count() == len(pieces) and board.is_valid():
            return board.mirror() if generator.random() < 0.5 else board


def en_passant_board() -> chess.Board:
    while True:
        board = chess.Board.empty()
        file = generator.randrange(7)
        pusher, taker = generator.sample([file, file + 1], 2)
        squares = [*generator.sample(range(64), 2), 8 + pusher, 24 + taker]
        board.set_piece_map(
            dict(zip(squares, map(chess.Piece.from_symbol, "KkPp"), strict=True))
        )
        push = chess.Move(8 + pusher, 24 + pusher)
        if len(set(squares)) == 4 and board.is_valid() and board.is_legal(push):
            if generator.random() < 0.8:
                board.push(push)
            return board.mirror() if generator.random() < 0.5 else board


def probe(folder: Path, count: int) -> Iterator[str]:
    endings = sorted(path.stem for path in folder.glob("*.rtbw"))
    with chess.syzygy.open_tablebase(str(folder)) as tables:
        for number in range(count):
            board = (
                random_board(generator.choice(endings))
                if number % 20
                else en_passant_board()
            )
            yield f"{board.fen()};{tables.probe_wdl(board)};{tables.probe_dtz(board)}"


def larger(folder: Path, count: int, smaller: Path) -> Iterator[str]:
    endings = sorted(path.stem for path in folder.glob("*.rtbw"))
    with chess.syzygy.open_tablebase(str(folder)) as tables:
        tables.add_directory(str(smaller))
        for _ in range(count):
            board = random_board(generator.choice(endings))
            yield f"{board.fen()};{tables.probe_wdl(board)};{tables.probe_dtz(board)}"


def random_encoding(pieces: list[chess.Piece], leader: chess.Color) -> list[int]:
    """The digits of the lead and of the other pawns, then the pieces in an order that is allowed."""
    kinds = list(dict.fromkeys(pieces))
    generator.shuffle(kinds)
    pawns = [kind for kind in kinds if kind.piece_type == chess.PAWN]
    pawns.sort(key=lambda pawn: pawn.color != leader)
    lead = pawns or [kind for kind in kinds if pieces.count(kind) == 1][:3]
    others = [kind for kind in kinds if kind not in lead]
    stated = max(1, len(pawns))
    codes = [
        kind.piece_type + 8 * (not kind.color)
        for kind in lead + others
        for _ in range(pieces.count(kind))
    ]
    return generator.sample(range(stated + len(others)), stated) + codes


def pad(data: bytes, alignment: int) -> bytes:
    return data + bytes(-len(data) % alignment)


def encodings(ending: str, extension: str) -> tuple[bytes, int]:
    """The start of a file, and the number of its parts."""
    pieces = pieces_of(ending)
    white, black = ending.split("v")
    has_pawns = "P" in ending
    # The side with fewer pawns leads, if it has any.
    leader = not ("P" in black and not 0 < white.count("P") <= black.count("P"))
    data = MAGIC[extension] + bytes(
        [(white != black) | has_pawns << 1 | len(pieces) << 4]
    )
    files = 4 if has_pawns else 1
    for _ in range(files):
        halves = zip(
            random_encoding(pieces, leader),
            random_encoding(pieces, leader),
            strict=True,
        )
        data += bytes(low | high << 4 for low, high in halves)
    return pad(data, 2), files * (2 if extension == "rtbw" and white != black else 1)


def open_table(path: Path, data: bytes) -> Table:
    path.write_bytes(pad(data, 64) + bytes(16))
    name = "WdlTable" if path.suffix == ".rtbw" else "DtzTable"
    return (getattr(chess.syzygy, name, None) or getattr(chess.syzygy, f"_{name}"))(
        str(path)
    )


def numbers(folder: Path) -> Iterator[str]:
    for ending in sorted(set(chess.syzygy.tablenames(piece_count=7))):
        data, parts = encodings(ending, "rtbw")
        table = open_table(
            folder / f"{ending}.rtbw", data + bytes([CONSTANT, 2] * parts)
        )
        # The oracle subtracts 2 from a stored value to make it a result.
        table.decompress_pairs = lambda _, index: index + 2
        for _ in range(8):
            board = random_board(ending)
            yield f"{board.fen()};{table.probe_wdl_table(board)}"
        table.close()


def part_sizes(path: Path, start: bytes, parts: int) -> list[int]:
    """How many positions the oracle expects in each part."""
    table = open_table(path, start + bytes([CONSTANT, 0] * parts))
    sizes: list[int] = []
    setup = table.setup_pairs

    def note_size(offset: int, size: int, *rest: int) -> object:
        sizes.append(size)
        return setup(offset, size, *rest)

    table.setup_pairs = note_size
    table.init_table_wdl() if path.suffix == ".rtbw" else table.init_table_dtz()
    table.close()
    return sizes


def noise(size: int, values: int) -> tuple[bytes, bytes, bytes, bytes]:
    """The header, landmarks, block lengths and blocks of a part that holds values below `values`."""
    # A complete code with few short codes and some of 26 bits, listed from 2 bits up.
    counts = [1, 1, 2, 4, 8, 16, 32] + [32] * 17 + [64]
    first_symbols = [sum(counts[length + 1 :]) for length in range(len(counts))]
    symbols = list(range(sum(counts)))
    generator.shuffle(symbols)
    lengths: dict[int, int] = {}
    definitions = {}
    for symbol in symbols:
        left, right = (
            generator.choices(list(lengths), k=2) if len(lengths) > 60 else (-1, -1)
        )
        if left < 0 or lengths[left] + lengths[right] > 256:
            left, right, lengths[symbol] = generator.randrange(values), 0xFFF, 1
        else:
            lengths[symbol] = lengths[left] + lengths[right]
        definitions[symbol] = (left | right << 12).to_bytes(3, "little")

    # Even the longest codes fit so many values into a block. Landmarks share blocks, so that the
    # file stays small however many positions it has.
    block_exponent, most_values = 12, 1200
    stretch_exponent = max(10, size.bit_length() - 18)
    margin = 2 + (1 << stretch_exponent) // 1200
    blocks = 2 * margin + 10
    header = struct.pack("<BBBIBB", block_exponent, stretch_exponent, 1, blocks, 26, 2)
    header += struct.pack(f"<{len(counts) + 1}H", *first_symbols, len(symbols))
    header += pad(b"".join(definitions[symbol] for symbol in sorted(symbols)), 2)
    choices = [
        struct.pack(
            "<IH",
            generator.randrange(margin, blocks - margin),
            generator.randrange(600),
        )
        for _ in range(500)
    ]
    landmarks = b"".join(generator.choices(choices, k=-(-size >> stretch_exponent)))
    block_lengths = [generator.randrange(600, most_values) for _ in range(blocks + 1)]
    bits = blocks << block_exponent + 3
    # Mostly zeros, to bring about the long codes.
    data = (
        generator.getrandbits(bits)
        & generator.getrandbits(bits)
        & generator.getrandbits(bits)
    )
    return (
        header,
        landmarks,
        struct.pack(f"<{blocks + 1}H", *block_lengths),
        data.to_bytes(bits // 8),
    )


def noisy_table(folder: Path, ending: str, extension: str) -> Table:
    path = folder / f"{ending}.{extension}"
    data, part_count = encodings(ending, extension)
    is_symmetric = len(set(ending.split("v"))) == 1
    dictionaries: list[tuple[int, int]] = []
    parts = []
    for size in part_sizes(path, data, part_count):
        flags, values = 0, 5
        if extension == "rtbz":
            flags, values = generator.choice(
                [(0, 4000), (HAS_DICTIONARIES, 99), (HAS_DICTIONARIES | WIDE, 700)]
            )
            flags |= generator.choice([0, 4, 8, 12]) | (
                not is_symmetric and generator.random() < 0.5
            )
        header, *sections = noise(size, values)
        data += bytes([flags]) + header
        parts.append(sections)
        dictionaries += [(flags, values)] * 4
    for flags, values in dictionaries:
        length = values + generator.randrange(4)
        if flags & WIDE:
            data = (
                pad(data, 2)
                + struct.pack("<H", length)
                + generator.randbytes(2 * length)
            )
        elif flags & HAS_DICTIONARIES:
            data += bytes([length]) + generator.randbytes(length)
    data = pad(data, 2)
    for section, sections in itertools.product(range(3), parts):
        data = pad(data, 64 if section == 2 else 1) + sections[section]
    return open_table(path, data)


def values(folder: Path) -> Iterator[str]:
    for ending in NOISY_ENDINGS:
        wdl, dtz = (
            noisy_table(folder, ending, "rtbw"),
            noisy_table(folder, ending, "rtbz"),
        )
        for _ in range(40):
            board = random_board(ending)
            stored = [dtz.probe_dtz_table(board, result) for result in (-2, -1, 1, 2)]
            distances = ";".join(
                str(plies if found > 0 else "-") for plies, found in stored
            )
            yield f"{board.fen()};{wdl.probe_wdl_table(board)};{distances}"


def main() -> None:
    task, folder = sys.argv[1], Path(sys.argv[2])
    if task == "probe":
        lines = probe(folder, int(sys.argv[3]))
    elif task == "larger":
        lines = larger(folder, int(sys.argv[3]), Path(sys.argv[4]))
    else:
        lines = numbers(folder) if task == "numbers" else values(folder)
    sys.stdout.writelines(f"{line}\n" for line in lines)


if __name__ == "__main__":
    main()
