"""Settings, results and edits."""

import ast
import math
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import mazesolve
from drawing import GOAL, MARGIN, PITCH, SIZE, START, Maze, along, centre

MAZE = Maze()
MILLIMETRES = 180 / PITCH  # to a pixel


def test_a_result_has_the_way_in_pixels_and_millimetres() -> None:
    result = mazesolve.Solver(maze_size=SIZE, clearance=40).process(MAZE.picture)
    assert (result.state, result.reason, result.hint) == ("solved", None, None)
    assert (result.height, result.width) == MAZE.picture.shape[:2]
    assert result.path is not None and MAZE.is_solved_by(result.path)
    assert result.path.dtype == np.float64 and result.path.shape[1] == 2
    assert result.start == pytest.approx(START, abs=3)
    assert result.goal == pytest.approx(GOAL, abs=3)
    assert result.sheet_path is not None
    np.testing.assert_allclose(result.sheet_path[[0, -1]], [(90, 90), (1710, 1350)], atol=25)
    pixels = np.hypot(*np.diff(result.path, axis=0).T).sum()
    assert result.length == result.seen_length == pytest.approx(pixels * MILLIMETRES, rel=0.03)
    assert result.corners is not None and result.homography is not None
    np.testing.assert_allclose(result.corners[0], (MARGIN, MARGIN), atol=4)
    far = result.homography @ [*result.corners[2], 1]
    np.testing.assert_allclose(far[:2] / far[2], SIZE, atol=1)
    assert not result.crosses_walls and result.expanded > 0
    assert "solved" in repr(result)


def test_every_maze_of_a_picture_is_solved() -> None:
    both = np.hstack([MAZE.picture, MAZE.picture])
    left, right = mazesolve.solve_all(both)
    assert left.path is not None and MAZE.is_solved_by(left.path)
    assert right.path is not None and MAZE.is_solved_by(right.path - (MAZE.picture.shape[1], 0))
    with pytest.raises(ValueError, match="one maze"):
        mazesolve.solve_all(both, start=START)  # type: ignore[call-arg]


def test_no_maze_and_no_ends_are_results() -> None:
    blank = np.full((120, 160), 255, np.uint8)
    result = mazesolve.solve(blank)
    assert result.state == "searching"
    absent = result.path, result.sheet_path, result.start, result.corners, result.homography
    assert absent == (None,) * 5 and result.wall_map() is None
    mazesolve.draw(blank, result)
    assert (blank == 255).all()

    result = mazesolve.solve(Maze(marks=False).picture)
    assert (result.state, result.reason, result.path) == ("no-ends", "no-ends", None)
    assert result.hint and result.corners is not None


def test_a_moving_maze_is_followed_and_results_are_kept() -> None:
    solver = mazesolve.Solver()
    results = [solver.process(np.roll(MAZE.picture, shift, axis=1)) for shift in range(20)]
    assert len({(result.maze_id, result.route_id) for result in results}) == 1
    solver.reset()
    other = Maze(seed=2)
    assert other.is_solved_by(solver.process(other.picture).path)
    del solver
    for shift, result in enumerate(results):
        assert result.path is not None and MAZE.is_solved_by(result.path - (shift, 0))


def test_settings_change_between_frames() -> None:
    solver = mazesolve.Solver(maze_size=SIZE)
    assert (solver.maze_size, solver.algorithm, solver.sheet_start) == (SIZE, "incremental", None)
    solver.process(MAZE.picture)
    solver.sheet_start = np.array([810, 630], np.float32)
    assert solver.process(MAZE.picture).start == pytest.approx(centre(4, 3), abs=4)
    solver.clearance = 120
    assert solver.process(MAZE.picture).reason == "too-narrow"
    solver.maze_size = None
    with pytest.raises(ValueError, match="clearance needs"):
        solver.process(MAZE.picture)


def test_clicks_and_walls() -> None:
    maze = Maze(marks=False)
    solver = mazesolve.Solver()
    solver.process(maze.picture)
    solver.pick_end(START)
    solver.pick_end(GOAL)
    assert maze.is_solved_by(solver.process(maze.picture).path)
    line = centre(4.5, -1), centre(4.5, 8)
    solver.add_wall(*line)
    assert solver.process(maze.picture).reason == "blocked"
    solver.erase_wall(*line)
    solver.expect_jump()
    assert maze.is_solved_by(solver.process(maze.picture, elapsed=0.1).path)


def test_a_trail_and_its_hint() -> None:
    solver = mazesolve.Solver()
    path = solver.process(MAZE.picture).path
    assert path is not None
    for a, b in zip(path[: len(path) // 2], path[1:]):
        solver.trace(a, b)
    result = solver.process(MAZE.picture)
    assert result.trail_state == "on-route" and 0 < result.trail_progress < 1
    assert result.trail is not None and math.dist(result.trail[-1], b) < PITCH / 2

    def red_pixels(hint_length: float) -> int:
        frame = MAZE.picture.copy()
        mazesolve.draw(frame, result, view="overlay", path_progress=0, hint_length=hint_length)
        return int((frame == (0, 0, 255)).all(axis=2).sum())

    assert red_pixels(3) > red_pixels(0) + 2 * PITCH
    solver.clear_trail()
    assert solver.process(MAZE.picture).trail is None


def test_a_search_is_revealed_by_steps() -> None:
    solver = mazesolve.Solver(algorithm="bfs", show_search=True, search_speed=-1)

    def painted() -> int:
        frame = MAZE.picture.copy()
        mazesolve.draw(frame, solver.process(frame))
        return int((frame != MAZE.picture).sum())

    at_first = painted()
    for _ in range(100):
        solver.step()
    later = painted()
    solver.restart_search()
    assert later > max(at_first, painted())


@pytest.mark.parametrize(
    "settings, error, words",
    [
        ({"maze_sise": SIZE}, TypeError, "maze_sise"),
        ({"start": (1, 2, 3)}, TypeError, "start must be a pair"),
        ({"start": "12"}, TypeError, "start must be a pair"),
        ({"goal": (math.nan, 0)}, ValueError, "goal must be finite"),
        ({"maze_size": (0, 10)}, ValueError, "must be positive"),
        ({"clearance": 80}, ValueError, "clearance needs"),
        ({"clearance": -1}, ValueError, "clearance must be a number from 0"),
        ({"algorithm": "guess"}, ValueError, "algorithm must be one of .*'astar'.*'guess'"),
        ({"algorithm": "bfs", "cost": "gradient"}, ValueError, "cannot weigh"),
        ({"algorithm": "morphology", "cost": "gradient"}, ValueError, "morphology needs"),
        ({"wall_cost": 1.5}, TypeError, "wall_cost must be a whole number"),
        ({"show_search": None}, TypeError, "show_search must be True or False"),
    ],
)
def test_bad_settings_are_named(settings: Any, error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        mazesolve.Solver(**settings)


def test_a_refused_value_changes_nothing() -> None:
    solver = mazesolve.Solver(start=START)
    with pytest.raises(ValueError):
        solver.start = (math.inf, 0)
    with pytest.raises(AttributeError):
        setattr(solver, "strat", GOAL)
    with pytest.raises(ValueError, match="elapsed"):
        solver.process(MAZE.picture, elapsed=math.nan)
    assert solver.start == START

    frame = MAZE.picture.copy()
    with pytest.raises(ValueError, match="alpha"):
        mazesolve.draw(frame, solver.process(frame), path_color=0x0000FF)
    assert np.array_equal(frame, MAZE.picture)


def test_the_wall_map_is_in_sheet_coordinates() -> None:
    result = mazesolve.solve(MAZE.picture, maze_size=SIZE)
    walls = result.wall_map()
    assert walls is not None and walls.image.dtype == np.uint8
    assert result.sheet_path is not None and result.homography is not None
    x, y = along((result.sheet_path - walls.origin) / walls.resolution).T
    assert (walls.image[y, x] == walls.FLOOR).all()

    y, x = np.indices(walls.image.shape).reshape(2, -1)
    on_sheet = np.stack([x, y], axis=1) * walls.resolution + walls.origin
    seen = np.linalg.inv(result.homography) @ np.vstack([on_sheet.T, np.ones(len(x))])
    x, y = np.rint(seen[:2] / seen[2]).astype(int)
    drawn, mapped = MAZE.walls[y, x], walls.image.ravel() == walls.WALL
    assert mapped[drawn].mean() > 0.9 and mapped[~drawn].mean() < 0.1


def stub(scope: str) -> list[ast.stmt]:
    """The statements of a class in the type stubs, or with "" those outside any."""
    body = ast.parse((Path(mazesolve.__file__).parent / "_native.pyi").read_text()).body
    classes = {node.name: node.body for node in body if isinstance(node, ast.ClassDef)}
    return classes[scope] if scope else body


@pytest.mark.parametrize("name", ["Result", "Solver", "WallMap"])
def test_the_stubs_have_every_member(name: str) -> None:
    declared = {node.name for node in stub(name) if isinstance(node, ast.FunctionDef)}
    declared |= {ast.unparse(node.target) for node in stub(name) if isinstance(node, ast.AnnAssign)}
    assert declared - {"__init__"} == {n for n in dir(getattr(mazesolve, name)) if n[0] != "_"}


@pytest.mark.parametrize("scope, name", [("", "solve"), ("Solver", "__init__")])
def test_the_stubs_have_every_setting_with_its_default(scope: str, name: str) -> None:
    (given,) = [n.args for n in stub(scope) if isinstance(n, ast.FunctionDef) and n.name == name]
    declared = {
        keyword.arg: default and ast.literal_eval(default)
        for keyword, default in zip(given.kwonlyargs, given.kw_defaults)
    }
    names = [key for key, value in vars(mazesolve.Solver).items() if isinstance(value, property)]
    assert declared == {key: getattr(mazesolve.Solver(), key) for key in names}


def test_fixed_corners_are_the_sheets() -> None:
    corners = [centre(-0.5, -0.5), centre(9.5, -0.5), centre(9.5, 7.5), centre(-0.5, 7.5)]
    forms: list[Any] = [corners, np.array(corners), list(np.ravel(corners))]
    for given in forms:
        result = mazesolve.solve(MAZE.picture, maze_size=SIZE, fixed_corners=given)
        assert result.sheet_path is not None and result.heading is None
        np.testing.assert_allclose(result.sheet_path[0], (90, 90), atol=5)
    with pytest.raises(ValueError, match="cross"):
        mazesolve.Solver(fixed_corners=[corners[i] for i in (0, 1, 3, 2)])
    with pytest.raises(TypeError, match="fixed_corners"):
        mazesolve.Solver(fixed_corners=corners[:3])


def test_a_calibration_is_a_file_or_arrays(tmp_path: Path) -> None:
    matrix = [[400, 0, 224], [0, 400, 192], [0, 0, 1]]
    file = tmp_path / "lens.yaml"
    file.write_text(f"camera_matrix: {matrix}\ndistortion_coefficients: [-0.02, 0, 0, 0, 0]\n")
    from_file = mazesolve.solve(MAZE.picture, calibration=file)
    lens = mazesolve.Calibration(matrix, np.array([[-0.02, 0, 0, 0, 0]]))
    from_arrays = mazesolve.solve(MAZE.picture, calibration=lens)
    assert from_file.path is not None and MAZE.is_solved_by(from_file.path)
    assert from_file.length == from_arrays.length != mazesolve.solve(MAZE.picture).length
    file.write_text("image_width: 640\n")
    with pytest.raises(ValueError, match="lens.yaml.*camera_matrix"):
        mazesolve.Solver(calibration=str(file))


def test_a_followed_start_moves_with_its_disc() -> None:
    picture = Maze(marks=False).picture
    solver = mazesolve.Solver(start=START, goal=GOAL, follow_start=True)
    rows, columns = np.mgrid[: picture.shape[0], : picture.shape[1]]
    for x, y in START, (START[0] + 4, START[1]), centre(1, 0):
        frame = picture.copy()
        frame[np.hypot(columns - x, rows - y) < 8] = (200, 80, 20)
        assert solver.process(frame).start == pytest.approx((x, y), abs=2)
