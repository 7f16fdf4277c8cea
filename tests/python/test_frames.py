"""Which arrays are frames, and that they are read and drawn on in place."""

import subprocess
import sys
import threading
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import mazesolve
from drawing import GOAL, START, Maze, along

Array = NDArray[Any]
MAZE = Maze()


def transparent_paper(bgr: Array) -> Array:
    """What is transparent is black underneath, as drawing programs leave it."""
    bgra = np.dstack([bgr, np.full(bgr.shape[:2], 255, np.uint8)])
    bgra[(bgr > 240).all(axis=2)] = 0
    return bgra


COLOUR_LAYOUTS: dict[str, Callable[[Array], Array]] = {
    "bgr": lambda a: a.copy(),
    "bgra": transparent_paper,
    "rgb reversed": lambda a: a[..., ::-1].copy()[..., ::-1],
    "crop": lambda a: np.pad(a, ((3, 3), (5, 5), (0, 0)))[3:-3, 5:-5],
    "bottom up": lambda a: a[::-1].copy()[::-1],
    "every other pixel": lambda a: a.repeat(2, axis=0).repeat(2, axis=1)[::2, ::2],
    "planes": lambda a: a.transpose(2, 0, 1).copy().transpose(1, 2, 0),
    "columns first": np.asfortranarray,
}
GREY_LAYOUTS: dict[str, Callable[[Array], Array]] = {
    "grey": lambda a: a[..., 1].copy(),
    "one channel": lambda a: a[..., 1:2].copy(),
    "a channel of three": lambda a: a.copy()[..., 1],
    "broadcast": lambda a: np.broadcast_to(a[..., 1:2].copy(), a.shape),
}


@pytest.mark.parametrize("layout", COLOUR_LAYOUTS)
def test_a_colour_frame_is_solved_and_drawn_on(layout: str) -> None:
    frame = COLOUR_LAYOUTS[layout](MAZE.picture)
    before = frame.copy()
    result = mazesolve.solve(frame)
    assert result.path is not None and MAZE.is_solved_by(result.path)
    assert np.array_equal(frame, before)

    mazesolve.draw(frame, result, path_color=0xFF0000FF, path_width=6)
    x, y = along(result.path).T
    assert np.median(frame[y, x, :3], axis=0).tolist() == [255, 0, 0]
    assert np.array_equal(frame[:32], before[:32])


@pytest.mark.parametrize("layout", GREY_LAYOUTS)
def test_a_grey_frame_is_solved(layout: str) -> None:
    maze = Maze(marks=False)
    frame = GREY_LAYOUTS[layout](maze.picture)
    assert maze.is_solved_by(mazesolve.solve(frame, start=START, goal=GOAL).path)


@pytest.mark.parametrize(
    "frame, error, words",
    [
        (None, TypeError, "NumPy array, not NoneType"),
        ("maze.png", TypeError, "NumPy array, not str"),
        (MAZE.picture / 255, TypeError, "uint8, not float64"),
        (MAZE.walls, TypeError, "uint8, not bool"),
        (MAZE.picture.ravel(), ValueError, "shape"),
        (MAZE.picture[..., :2], ValueError, "shape"),
        (MAZE.picture[None], ValueError, "shape"),
        (MAZE.picture[:0], ValueError, "8 to 8192"),
        (MAZE.picture[:7], ValueError, "8 to 8192"),
        (np.zeros((8, 8193), np.uint8), ValueError, "8 to 8192"),
        (MAZE.picture[:, ::-1], ValueError, r"frame\.copy"),
    ],
)
def test_what_is_no_frame_is_refused(frame: Any, error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        mazesolve.solve(frame)


def test_drawing_needs_the_same_size_and_leave_to_write() -> None:
    frame = MAZE.picture.copy()
    frame.flags.writeable = False
    result = mazesolve.solve(frame)
    with pytest.raises(ValueError, match="read-only"):
        mazesolve.draw(frame, result)
    with pytest.raises(ValueError, match="448x100.*448x384"):
        mazesolve.draw(frame[:100].copy(), result)


def test_a_frame_is_neither_copied_nor_kept() -> None:
    frame = COLOUR_LAYOUTS["crop"](MAZE.picture)
    solver = mazesolve.Solver()
    references = sys.getrefcount(frame)
    tracemalloc.start()
    mazesolve.draw(frame, solver.process(frame))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < frame.size / 20
    assert sys.getrefcount(frame) == references


@pytest.mark.parametrize("call", ["solve", "process", "draw"])
def test_other_threads_run_meanwhile(call: str) -> None:
    frame = MAZE.picture.copy()
    solver = mazesolve.Solver()
    result = solver.process(frame)
    calls: dict[str, Callable[[], object]] = {
        "solve": lambda: mazesolve.solve(frame),
        "process": lambda: solver.process(MAZE.picture),
        "draw": lambda: mazesolve.draw(frame, result),
    }
    gate = threading.Lock()
    gate.acquire()
    other = threading.Thread(target=gate.acquire)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so the other thread runs only if this one gives up the GIL
    try:
        other.start()
        gate.release()
        for _ in range(20_000):
            calls[call]()
            if not other.is_alive():
                break
        assert not other.is_alive()
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_threads_may_share_a_solver() -> None:
    solver = mazesolve.Solver()

    def work(turn: int) -> bool:
        if turn % 10 == 0:
            solver.reset()
        frame = MAZE.picture.copy()
        result = solver.process(frame)
        mazesolve.draw(frame, result)
        return MAZE.is_solved_by(result.path)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(60)))


def test_a_program_ends_quietly_while_a_daemon_thread_solves() -> None:
    program = """
import threading, drawing, mazesolve
frame, solver, begun = drawing.Maze().picture, mazesolve.Solver(), threading.Event()
def work():
    while solver.process(frame):
        begun.set()
threading.Thread(target=work, daemon=True).start()
begun.wait()
"""
    ended = subprocess.run(
        [sys.executable, "-c", program], cwd=Path(__file__).parent, capture_output=True
    )
    assert (ended.returncode, ended.stderr) == (0, b"")
