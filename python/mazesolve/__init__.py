"""Finds, follows and solves mazes in NumPy images.

    result = mazesolve.solve(image)    # one picture
    solver = mazesolve.Solver()        # a video
    result = solver.process(frame)
    mazesolve.draw(frame, result)
"""

from ._native import Calibration, Result, Solver, WallMap, __version__, draw, solve, solve_all

__all__ = [
    "Calibration", "Result", "Solver", "WallMap", "__version__", "draw", "solve", "solve_all",
]
