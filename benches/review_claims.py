"""Has python-chess replay the lines of an annotated file, and confirm what each reason claims.

With an engine named, it also counts the claims of material that its own best line bears out.

lucena analyse games.pgn --nodes 60000 | python3 benches/review_claims.py --engine stockfish
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack

import chess
import chess.engine
import chess.pgn
import review_positions as positions
import review_tactics as tactics
from review_tactics import PIECE, FalseClaim, Line, require

MARK = r"\[%lucena ([\w-]+)[^]]*\] (?:The engine calls it an? (\w+)\. )?(.*?\.)"
GLYPHS = {6: "inaccuracy", 2: "mistake", 4: "blunder"}
NO_ERRORS = {"only-move", "sacrifice", "clock"}
ENGINE_DEPTH = 14
ENGINE_PLIES = 16

Check = Callable[..., object]


def confirm_tactic(
    line: Line, other: Line, material: str, motif: str, detail: str
) -> None:
    tactics.confirm_gain(line, other, material)
    tactics.confirm_motif(line, motif, detail)


# Each check gets the line that the reason speaks of, the other line, and the pattern's groups.
MATERIAL: dict[str, Check] = {
    f"Leaves ({PIECE}) to be taken(?: for (.*))?": tactics.confirm_capture,
    f"Misses taking ({PIECE})(?: for (.*))?": tactics.confirm_capture,
    f"Allows ({PIECE}) to promote(?:, and loses (.*))?": tactics.confirm_promotion,
    f"Misses promoting ({PIECE})(?:, and winning (.*))?": tactics.confirm_promotion,
    "Loses (.*) to an? (.*): (.*)": confirm_tactic,
    "Misses an? (.*) that wins (.*): (.*)": lambda line, other, motif, material, detail: (
        confirm_tactic(line, other, material, motif, detail)
    ),
    "(?:Loses|Misses winning(?: more)?) (material|(?:a|two|three) .*)": tactics.confirm_gain,
}
EITHER = "(?:Allows|Misses)"
OTHERS: dict[str, Check] = {
    rf"{EITHER} (?:mate|a forced win) in (\d+)": lambda line, _, moves: (
        tactics.confirm_mate(line, int(moves))
    ),
    f"(?:Gives|{EITHER}) (stalemate|perpetual check|a draw by .*)": tactics.confirm_draw,
    f"{EITHER} an attack on the king by (.*)": positions.confirm_pressure,
    "Exposes the king to (.*): the pawn leaves (..)": positions.confirm_exposure,
    r"(?:Gives up|Loses) the right to castle|Misses stopping \w+ from castling": positions.confirm_castling,
    r"(?:Leaves \w+ with|Misses giving \w+) (\w+)(, isolated)? pawns on the (.)-file(, and an open king)?": positions.confirm_pawns,
    r"(?:Gives \w+|Misses making) a passed pawn()(?:, which reaches| on) (..)": positions.confirm_passed_pawn,
    "(?:Allows|Misses getting) the passed pawn on (..) to (?:reach )?(..)": positions.confirm_passed_pawn,
    rf"{EITHER} a trade into a \w+ (?:(\w+) )?ending": positions.confirm_ending,
    f"{EITHER} a trade of queens, (.*)": positions.confirm_queens,
    "(?:Gives up|Misses winning) the bishop pair": positions.confirm_bishops,
    rf"{EITHER} a rook's entry on the \w+ rank: it gets to (..)": positions.confirm_rook,
    f"{EITHER} an outpost for a knight: no pawn can drive it from (..)": positions.confirm_outpost,
    rf"{EITHER} the entry of \w+'s king: it gets to (..)": positions.confirm_king,
    rf"Loses time: (\S+) drives ({PIECE}) away": positions.confirm_tempo,
    # These two are the search's opinion, which no line can prove.
    "Throws away a won ending|The position gets worse": lambda *_: None,
}


def in_order(reason: str, played: Line, better: Line) -> tuple[Line, Line]:
    line, other = (better, played) if reason.startswith("Misses") else (played, better)
    return line, other.favouring(line.winner)


def confirm(reason: str, played: Line, better: Line) -> None:
    reason, _, missed = reason.partition(", and misses ")
    if missed:
        confirm(f"Misses {missed}", played, better)
    for pattern, check in (MATERIAL | OTHERS).items():
        if found := re.fullmatch(pattern, reason):
            check(*in_order(reason, played, better), *found.groups())
            return
    raise FalseClaim("unknown wording")


def is_borne_out(engine: chess.engine.SimpleEngine, line: Line, other: Line) -> bool:
    """Whether the engine's best line mates, or wins as much to within a pawn, and at least a pawn.

    It counts once the loser has replied, and must still be there a move later.
    """
    limit = chess.engine.Limit(depth=ENGINE_DEPTH)
    best = Line(line.start, line.moves[: line.first], line.winner)
    # The engine's hash table may cut its line short, and it is then asked to go on.
    while len(best.moves) < ENGINE_PLIES and not best.end.is_game_over():
        found = engine.analyse(best.end, limit, game=line)
        if found["score"].pov(line.winner) > chess.engine.Cp(100_000):
            return True
        best.moves += found["pv"]
    del best.moves[ENGINE_PLIES:]
    since = tactics.counted_from(line, other)
    least = max(1, line.gain(since) - 1) + tactics.balance(
        line.after(since), line.winner
    )
    rests = range(line.first + 2, len(best.moves) + 1, 2)
    kept = [tactics.balance(best.after(ply), line.winner) >= least for ply in rests]
    return any(map(all, zip(kept, kept[1:] or kept, strict=False)))


def line_of(node: chess.pgn.ChildNode, label: str, winner: chess.Color) -> Line:
    lines = (
        [first.move, *first.mainline_moves()]
        for first in node.parent.variations[1:]
        if f"[%lucena {label}]" in " ".join(first.end().comments)
    )
    return Line(node.parent.board(), next(lines, [node.move]), winner)


def report(errors: Counter[tuple[str, str]]) -> None:
    names = list(GLYPHS.values())
    print(f"{'Reason':<20}" + "".join(f"{name:>12}" for name in names))
    for kind in sorted({kind for kind, _ in errors}):
        print(f"{kind:<20}" + "".join(f"{errors[kind, name]:>12}" for name in names))
    for name in names:
        total = sum(count for (_, each), count in errors.items() if each == name)
        print(
            f"{name}: {share(total - errors['worsens', name], total)} have a concrete reason"
        )


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(1, whole):.1%})"


def check_games(engine: chess.engine.SimpleEngine | None) -> int:
    games, false_claims = 0, 0
    errors: Counter[tuple[str, str]] = Counter()
    borne_out: list[bool] = []
    while game := chess.pgn.read_game(sys.stdin):
        games += 1
        require(not game.errors, f"game {games} has an illegal move")
        for node in game.mainline():
            found = re.search(MARK, " ".join(" ".join(node.comments).split()))
            if not found or found[1] in NO_ERRORS:
                continue
            kind, called, reason = found[1], found[2], found[3].removesuffix(".")
            errors[
                kind, called or next(GLYPHS[it] for it in node.nags if it in GLYPHS)
            ] += 1
            played = line_of(node, "punishment", node.turn())
            better = line_of(node, "better", not node.turn())
            place = f"game {games}, {played.start.fen()}, {node.san()}: {reason}"
            try:
                confirm(reason, played, better)
            except FalseClaim as error:
                false_claims += 1
                print(f"{place} (false: {error})")
            if engine and any(re.fullmatch(pattern, reason) for pattern in MATERIAL):
                borne_out.append(
                    is_borne_out(engine, *in_order(reason, played, better))
                )
                if not borne_out[-1]:
                    print(f"{place} (not borne out)")
    report(errors)
    print(f"{games} games, {errors.total()} errors, {false_claims} false claims")
    if engine:
        print(
            f"{share(sum(borne_out), len(borne_out))} claims of material are borne out"
        )
    return false_claims


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", help="a UCI engine to judge the claims of material")
    command = parser.parse_args().engine
    with ExitStack() as stack:
        engine = command and stack.enter_context(
            chess.engine.SimpleEngine.popen_uci(command)
        )
        sys.exit(check_games(engine) > 0)


if __name__ == "__main__":
    main()
