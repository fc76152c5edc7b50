"""Measures how quickly UCI engines start, answer and leave, and the memory that they hold.

Usage: responsiveness.py ENGINE...

The engines take turns, so that they meet the same load. Memory is read from Linux's /proc.
"""

import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROUNDS = 40
LARGE_HASH_MEGABYTES = 4096


class Engine:
    def __init__(self, program: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [program], stdin=pipe, stdout=pipe, text=True, bufsize=1
        )

    def send(self, lines: str) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write(lines + "\n")

    def ask(self, lines: str, answer: str) -> None:
        assert self.process.stdout is not None
        self.send(lines)
        if not any(line.startswith(answer) for line in self.process.stdout):
            sys.exit(f"{self.process.args!r} ended without {answer}")

    def quit(self) -> None:
        self.send("quit")
        self.process.wait()

    def resident_megabytes(self) -> float:
        words = Path(f"/proc/{self.process.pid}/status").read_text().split()
        return int(words[words.index("VmRSS:") + 1]) / 1024


def milliseconds_since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def one_round(program: str, thinking_seconds: float) -> Iterator[tuple[str, float]]:
    start = time.perf_counter()
    engine = Engine(program)
    engine.ask("uci", "uciok")
    yield "start to uciok, ms", milliseconds_since(start)

    engine.ask("go infinite", "info depth")
    for command, answer in [("isready", "readyok"), ("stop", "bestmove")]:
        time.sleep(thinking_seconds)
        start = time.perf_counter()
        engine.ask(command, answer)
        yield f"{command} to {answer}, ms", milliseconds_since(start)
    yield "resident with Hash 16, MB", engine.resident_megabytes()

    engine.ask("go infinite", "info depth")
    time.sleep(thinking_seconds)
    start = time.perf_counter()
    engine.quit()
    yield "quit to exit, ms", milliseconds_since(start)


def large_hash(program: str) -> Iterator[tuple[str, float]]:
    engine = Engine(program)
    engine.ask(f"setoption name Hash value {LARGE_HASH_MEGABYTES}\nisready", "readyok")
    yield (
        f"resident at readyok with Hash {LARGE_HASH_MEGABYTES}, MB",
        engine.resident_megabytes(),
    )
    start = time.perf_counter()
    engine.ask("go movetime 100", "bestmove")
    yield "then go movetime 100, ms", milliseconds_since(start)
    start = time.perf_counter()
    engine.quit()
    yield "then quit to exit, ms", milliseconds_since(start)


def main() -> None:
    programs = sys.argv[1:] or sys.exit(__doc__)
    samples: dict[tuple[str, str], list[float]] = defaultdict(list)
    for number in range(ROUNDS):
        for program in programs:
            for name, value in one_round(
                program, thinking_seconds=0.01 + 0.001 * number
            ):
                samples[program, name].append(value)
    for program in programs:
        for name, value in large_hash(program):
            samples[program, name].append(value)
    for program in programs:
        print(f"{program:<42}{'median':>9}{'most':>9}")
        for (measured, name), values in samples.items():
            if measured == program:
                print(
                    f"  {name:<40}{statistics.median(values):>9.1f}{max(values):>9.1f}"
                )


if __name__ == "__main__":
    main()
