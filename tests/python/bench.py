"""The module's CPU time for a tracked frame over the library's, on the same frames by turns.

    bench.py BENCH_LIBRARY
"""

import ctypes
import statistics
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import mazesolve

FRAMES = 70
FIRST = 10  # the frames before it lock on, and are not timed
ROUNDS = 31


def play(frames: NDArray[np.uint8]) -> float:
    """As `play` in bench_library.cpp, and it reads what a robot would."""
    solver = mazesolve.Solver()
    for index, frame in enumerate(frames):
        if index == FIRST:
            start = time.process_time()
        result = solver.process(frame)
        mazesolve.draw(frame, result)
        solved = result.state == "solved" and result.sheet_path is not None
    return time.process_time() - start if solved else -1


def main() -> None:
    library = ctypes.CDLL(str(Path(sys.argv[1]).resolve()))
    library.play.restype = ctypes.c_double
    for width, height in (640, 480), (1920, 1080):
        frames = np.empty((FRAMES, height, width, 3), np.uint8)
        pixels = ctypes.c_void_p(frames.ctypes.data)
        library.film(pixels, FRAMES, height, width)
        clean = frames.copy()
        native, bound = [], []
        for _ in range(ROUNDS):
            frames[:] = clean
            native.append(library.play(pixels, FRAMES, height, width, FIRST))
            frames[:] = clean
            bound.append(play(frames))
        if min(native + bound) < 0:
            sys.exit("the maze was not solved")
        ms = [1000 * statistics.median(times) / (FRAMES - FIRST) for times in (native, bound)]
        ratio = statistics.median(b / n for n, b in zip(native, bound))
        print(f"{width}x{height}: library {ms[0]:.3f} ms, Python {ms[1]:.3f} ms, ratio {ratio:.3f}")


if __name__ == "__main__":
    main()
