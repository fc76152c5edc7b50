"""Short mates, long mates and combinations."""

from itertools import pairwise

import chess
from chess.engine import Limit

from .subject import Answer, Figures, Subject, read_problems, share

LASKER_THOMAS = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 6 11"
ROOK_AND_KNIGHT = "8/8/8/8/2K1N3/2R5/7k/8 w - - 0 60"


def depths(subject: Subject) -> Figures:
    for title, name, tried in [
        ("Avoids a mate in one", "avoid-mate-in-1", [2, 6, 10]),
        ("Plays a mate in two", "mate-in-2", [3, 6, 10]),
    ]:
        problems = subject.problems(f"soundness/{name}.epd")
        for depth in tried:
            results = [
                subject.ask(each.board, Limit(depth=depth)).move in each.best_moves
                for each in problems
            ]
            yield f"{title}, at depth {depth}", share(results)
    results = [
        subject.ask(each.board, Limit(depth=10)).score.mate() == 3
        for each in subject.problems("soundness/mate-in-3.epd")
    ]
    yield "Reports a mate in three, at depth 10", share(results)


def go_mate(subject: Subject) -> Figures:
    problems = read_problems(subject.data / "tactics/matetrack.epd")
    for moves in [2, 3, 4]:
        boards = [each.board for each in problems if each.mate == moves]
        # An engine that misses the mate may never stop by itself.
        limit = Limit(mate=moves, nodes=20_000_000)
        found = [
            subject.ask(board, limit).score.mate()
            for board in boards[: subject.at_most(15)]
        ]
        results = [mate is not None and 0 < mate <= moves for mate in found]
        yield f"`go mate {moves}` solves problems of matetrack", share(results)


def goes_back_on_mate(answer: Answer) -> bool:
    mates = [info["score"].relative.mate() for info in answer.reports]
    return any(
        earlier is not None and (later is None or abs(later) > abs(earlier))
        for earlier, later in pairwise(mates)
    )


def shows_false_mate(board: chess.Board, known: int, answer: Answer) -> bool:
    for info in answer.reports:
        mate = info["score"].relative.mate()
        if mate is None or info.get("lowerbound") or info.get("upperbound"):
            continue
        end = board.copy()
        for move in info["pv"]:
            end.push(move)
        plies = 2 * mate - 1 if mate > 0 else -2 * mate
        if mate * known < 0 or not end.is_checkmate() or len(info["pv"]) != plies:
            return True
    return False


def long_mates(subject: Subject) -> Figures:
    found, shortest, false = [], [], []
    ending = subject.ask(chess.Board(ROOK_AND_KNIGHT), Limit(depth=14))
    withdrawn = [goes_back_on_mate(ending)]
    for problem in subject.problems("tactics/mates2000.epd", 100):
        assert problem.mate is not None
        answer = subject.ask(problem.board, Limit(nodes=300_000))
        mate = answer.score.mate()
        found.append(mate is not None)
        shortest.append(mate is not None and abs(mate) <= abs(problem.mate))
        false.append(shows_false_mate(problem.board, problem.mate, answer))
        withdrawn.append(goes_back_on_mate(answer))
    yield "Mates of `mates2000.epd`, at 300,000 nodes", share(found)
    yield "The shortest known mate", share(shortest)
    yield "A mate of the wrong sign, or that its line does not show", share(false)
    yield "A mate dropped or lengthened by a later line", share(withdrawn)

    answer = subject.ask(chess.Board(LASKER_THOMAS), Limit(nodes=1_000_000))
    nodes = [info["nodes"] for info in answer.reports if info["score"].is_mate()]
    yield (
        "Nodes to the mate of Lasker against Thomas",
        f"{nodes[0]:,}" if nodes else "over 1,000,000",
    )


def combinations(subject: Subject) -> Figures:
    results = [
        subject.ask(each.board, Limit(nodes=300_000)).move in each.best_moves
        for each in subject.problems("tactics/iq4.epd")
    ]
    yield "Best moves of `iq4.epd`, at 300,000 nodes", share(results)


def short_time(subject: Subject) -> Figures:
    answer = subject.ask(chess.Board(), Limit(time=0.01))
    yield "Nodes in `go movetime 10`", f"{answer.reports[-1]['nodes']:,}"
