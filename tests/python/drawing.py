"""A maze drawn with NumPy, and the truth about it."""

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

COLUMNS, ROWS = 10, 8
PITCH, WALL, MARGIN = 32, 4, 64  # pixels
SIZE = (1800, 1440)  # millimetres
GREEN, RED = (40, 180, 20), (30, 30, 220)  # B, G, R


def centre(column: float, row: float) -> tuple[float, float]:
    """Of a cell, in pixels."""
    return MARGIN + (column + 0.5) * PITCH - 0.5, MARGIN + (row + 0.5) * PITCH - 0.5


START, GOAL = centre(0, 0), centre(COLUMNS - 1, ROWS - 1)


def along(path: NDArray[Any]) -> NDArray[Any]:
    """The pixels under a line through the points, as rows of x and y."""
    pieces = [np.linspace(a, b, int(np.hypot(*(b - a))) + 2) for a, b in zip(path, path[1:])]
    return np.rint(np.concatenate(pieces)).astype(int)


class Maze:
    """A perfect maze in a closed outer wall, with a green start and a red goal."""

    def __init__(self, seed: int = 1, marks: bool = True) -> None:
        y, x = np.mgrid[: ROWS * PITCH + 2 * MARGIN, : COLUMNS * PITCH + 2 * MARGIN]

        def near(point: tuple[float, float], across: float, down: float) -> NDArray[np.bool_]:
            return (abs(x - point[0]) < across / 2) & (abs(y - point[1]) < down / 2)

        middle = centre((COLUMNS - 1) / 2, (ROWS - 1) / 2)
        self.walls = near(middle, COLUMNS * PITCH + WALL, ROWS * PITCH + WALL)
        chance = random.Random(seed)
        trail = [(0, 0)]
        unvisited = {(column, row) for column in range(COLUMNS) for row in range(ROWS)} - {(0, 0)}
        while trail:
            c, r = trail[-1]
            ways = sorted(unvisited & {(c - 1, r), (c + 1, r), (c, r - 1), (c, r + 1)})
            if not ways:
                trail.pop()
                continue
            nc, nr = ways[int(chance.random() * len(ways))]
            both = centre((c + nc) / 2, (r + nr) / 2)
            across, down = (abs(nc - c) + 1) * PITCH, (abs(nr - r) + 1) * PITCH
            self.walls &= ~near(both, across - WALL, down - WALL)
            unvisited.remove((nc, nr))
            trail.append((nc, nr))

        self.picture: NDArray[np.uint8] = np.full((*x.shape, 3), 245, np.uint8)
        self.picture[self.walls] = 20
        if marks:
            for end, colour in (START, GREEN), (GOAL, RED):
                self.picture[np.hypot(x - end[0], y - end[1]) < 0.28 * PITCH] = colour

    def is_solved_by(self, path: NDArray[Any] | None) -> bool:
        if path is None:
            return False
        x, y = along(path).T
        ends_right = np.allclose(path[[0, -1]], [START, GOAL], rtol=0, atol=PITCH / 2)
        return ends_right and not self.walls[y, x].any()
