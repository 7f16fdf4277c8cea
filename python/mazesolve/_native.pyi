from collections.abc import Sequence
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
_View = Literal["camera", "rectified", "walls"]

__version__: str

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
    path: Final[NDArray[np.float64] | None]
    sheet_path: Final[NDArray[np.float64] | None]
    length: Final[float]
    seen_length: Final[float]
    crosses_walls: Final[bool]
    expanded: Final[int]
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
    ) -> None: ...
    def process(self, frame: _Frame, *, elapsed: float = ..., late: bool = False) -> Result: ...
    def pick_end(self, point: _Pair, *, overrule: bool = True) -> None: ...
    def add_wall(self, a: _Pair, b: _Pair) -> None: ...
    def erase_wall(self, a: _Pair, b: _Pair) -> None: ...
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
) -> Result: ...
def draw(
    frame: _Frame,
    result: Result,
    *,
    path_color: int = 0xFFFF0000,
    path_width: float = 0,
    path_progress: float = 1,
    show_status: bool = True,
    view: _View = "camera",
) -> None: ...
