from collections.abc import Sequence
from os import PathLike
from typing import Any, Final, Literal, Union

import numpy as np
from numpy.typing import NDArray

# Any array, since OpenCV's own stubs do not say that a frame is of uint8.
_Frame = NDArray[Any]
_Pair = Union[Sequence[float], NDArray[Any]]
_Occlusion = Literal["remember", "block"]
_Detect = Literal["auto", "frame"]
_Algorithm = Literal["incremental", "bfs", "dfs", "astar", "dijkstra", "wavefront", "morphology"]
_Cost = Literal["walls", "soft-walls", "gradient", "color-strict", "color-fuzzy"]
_Dictionary = Literal[
    "4x4-50", "4x4-100", "4x4-250", "4x4-1000", "5x5-50", "5x5-100", "5x5-250", "5x5-1000",
    "6x6-50", "6x6-100", "6x6-250", "6x6-1000", "7x7-50", "7x7-100", "7x7-250", "7x7-1000",
    "aruco-original", "apriltag-16h5", "apriltag-25h9", "apriltag-36h10", "apriltag-36h11",
]
_Corners = Union[Sequence[_Pair], Sequence[float], NDArray[Any]]
_Lens = Union[str, PathLike[str], "Calibration"]
_View = Literal["camera", "rectified", "walls", "overlay"]

__version__: str

class Calibration:
    def __init__(
        self,
        camera_matrix: Sequence[Sequence[float]] | NDArray[Any],
        distortion: Sequence[float] | NDArray[Any],
        *,
        size: tuple[int, int] = (0, 0),
        fisheye: bool = False,
    ) -> None: ...

class WallMap:
    WALL: Final[int]
    OUTSIDE: Final[int]
    FLOOR: Final[int]
    image: Final[NDArray[np.uint8]]
    resolution: Final[float]
    origin: Final[tuple[float, float]]

class Result:
    state: Final[Literal["searching", "unclear", "no-ends", "unsolvable", "solved"]]
    reason: Final[str | None]
    hint: Final[str | None]
    maze_id: Final[int]
    route_id: Final[int]
    width: Final[int]
    height: Final[int]
    corners: Final[NDArray[np.float64] | None]
    homography: Final[NDArray[np.float64] | None]
    start: Final[tuple[float, float] | None]
    goal: Final[tuple[float, float] | None]
    spot: Final[tuple[float, float] | None]
    heading: Final[float | None]
    path: Final[NDArray[np.float64] | None]
    sheet_path: Final[NDArray[np.float64] | None]
    length: Final[float]
    seen_length: Final[float]
    crosses_walls: Final[bool]
    expanded: Final[int]
    trail: Final[NDArray[np.float64] | None]
    trail_state: Final[Literal["none", "on-route", "astray", "through-wall", "finished"]]
    trail_progress: Final[float]
    def wall_map(self) -> WallMap | None: ...

class Solver:
    start: _Pair | None
    goal: _Pair | None
    sheet_start: _Pair | None
    sheet_goal: _Pair | None
    maze_size: _Pair | None
    clearance: float
    occlusion: _Occlusion
    detect: _Detect
    algorithm: _Algorithm
    cost: _Cost
    wall_cost: int
    color_tolerance: float
    show_search: bool
    search_speed: int
    start_marker: int
    goal_marker: int
    marker_dictionary: _Dictionary
    follow_start: bool
    fixed_corners: _Corners | None
    calibration: _Lens | None
    def __init__(
        self,
        *,
        start: _Pair | None = None,
        goal: _Pair | None = None,
        sheet_start: _Pair | None = None,
        sheet_goal: _Pair | None = None,
        maze_size: _Pair | None = None,
        clearance: float = 0,
        occlusion: _Occlusion = "remember",
        detect: _Detect = "auto",
        algorithm: _Algorithm = "incremental",
        cost: _Cost = "walls",
        wall_cost: int = 100,
        color_tolerance: float = 2.25,
        show_search: bool = False,
        search_speed: int = 0,
        start_marker: int = -1,
        goal_marker: int = -1,
        marker_dictionary: _Dictionary = "4x4-50",
        follow_start: bool = False,
        fixed_corners: _Corners | None = None,
        calibration: _Lens | None = None,
    ) -> None: ...
    def process(self, frame: _Frame, *, elapsed: float = ..., late: bool = False) -> Result: ...
    def pick_maze(self, point: _Pair) -> None: ...
    def pick_end(self, point: _Pair, *, overrule: bool = True) -> None: ...
    def add_wall(self, a: _Pair, b: _Pair) -> None: ...
    def erase_wall(self, a: _Pair, b: _Pair) -> None: ...
    def trace(self, a: _Pair, b: _Pair) -> None: ...
    def clear_trail(self) -> None: ...
    def reset(self) -> None: ...
    def expect_jump(self) -> None: ...
    def step(self) -> None: ...
    def restart_search(self) -> None: ...

def solve(
    image: _Frame,
    *,
    start: _Pair | None = None,
    goal: _Pair | None = None,
    sheet_start: _Pair | None = None,
    sheet_goal: _Pair | None = None,
    maze_size: _Pair | None = None,
    clearance: float = 0,
    occlusion: _Occlusion = "remember",
    detect: _Detect = "auto",
    algorithm: _Algorithm = "incremental",
    cost: _Cost = "walls",
    wall_cost: int = 100,
    color_tolerance: float = 2.25,
    show_search: bool = False,
    search_speed: int = 0,
    start_marker: int = -1,
    goal_marker: int = -1,
    marker_dictionary: _Dictionary = "4x4-50",
    follow_start: bool = False,
    fixed_corners: _Corners | None = None,
    calibration: _Lens | None = None,
) -> Result: ...
def solve_all(
    image: _Frame,
    *,
    sheet_start: _Pair | None = None,
    sheet_goal: _Pair | None = None,
    maze_size: _Pair | None = None,
    clearance: float = 0,
    occlusion: _Occlusion = "remember",
    algorithm: _Algorithm = "incremental",
    cost: _Cost = "walls",
    wall_cost: int = 100,
    color_tolerance: float = 2.25,
    show_search: bool = False,
    search_speed: int = 0,
) -> list[Result]: ...
def draw(
    frame: _Frame,
    result: Result,
    *,
    path_color: int = 0xFFFF0000,
    path_width: float = 0,
    path_progress: float = 1,
    show_status: bool = True,
    view: _View = "camera",
    hint_length: float = 0,
) -> None: ...
