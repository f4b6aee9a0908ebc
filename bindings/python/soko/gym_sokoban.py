"""A stand-in for gym-sokoban's `SokobanEnv`, for programs that build on it, as RAGEN does.

    from soko.gym_sokoban import SokobanEnv as GymSokobanEnv

It has the old Gym interface. It needs only NumPy, and for its spaces Gym or Gymnasium. A subclass
may set `room_fixed` and `room_state`.
"""

from __future__ import annotations

import importlib
import importlib.util
import random
import secrets
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import GYM_BOX, GYM_BOX_ON_GOAL, GYM_PLAYER
from ._games import Games
from ._generate import generate
from ._level import Level

DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
ACTION_LOOKUP = dict(
    enumerate(
        ["no operation", *(f"{verb} {way}" for verb in ("push", "move") for way in DIRECTIONS)]
    )
)
RENDERING_MODES = ["rgb_array", "tiny_rgb_array", "raw"]
PIXELS_A_SQUARE = 16


class SokobanEnv:
    """With `labels`, a step's info also has `distance` and `optimal_actions`, as in `soko.env`."""

    room_fixed: NDArray[np.int64]
    room_state: NDArray[np.int64]
    labels = False
    # What Gym's wrappers look for.
    metadata = {"render.modes": RENDERING_MODES, "render_modes": RENDERING_MODES}  # noqa: RUF012
    reward_range = (-float("inf"), float("inf"))
    spec = None
    render_mode = None

    def __init__(
        self,
        dim_room: tuple[int, int] = (10, 10),
        max_steps: int = 120,
        num_boxes: int = 4,
        num_gen_steps: int | None = None,
        reset: bool = True,
    ) -> None:
        self.dim_room, self.max_steps, self.num_boxes = dim_room, max_steps, num_boxes
        self.num_gen_steps = int(1.7 * sum(dim_room)) if num_gen_steps is None else num_gen_steps
        self.penalty_for_step, self.penalty_box_off_target = -0.1, -1.0
        self.reward_box_on_target, self.reward_finished = 1.0, 10.0
        self.num_env_steps, self.reward_last, self.boxes_on_target = 0, 0.0, 0
        self._loaded: object = None
        self.np_random = np.random.default_rng()
        self._is_seeded = False
        if reset:
            self.reset()

    @cached_property
    def action_space(self) -> Any:
        return _spaces().Discrete(len(ACTION_LOOKUP))

    @cached_property
    def observation_space(self) -> Any:
        height, width = (PIXELS_A_SQUARE * side for side in self.dim_room)
        return _spaces().Box(0, 255, (height, width, 3), np.uint8)

    @property
    def unwrapped(self) -> SokobanEnv:
        return self

    def seed(self, seed: int | None = None) -> list[int]:
        """Until a seed is given, rooms follow `random.seed` and `np.random.seed`, as theirs do."""
        self._is_seeded = seed is not None
        seed = secrets.randbits(63) if seed is None else seed
        self.np_random = np.random.default_rng(seed)
        return [seed]

    def reset(self, second_player: bool = False, render_mode: str = "rgb_array") -> Any:
        if second_player:
            raise ValueError("there is no second player")
        height, width = self.dim_room
        if self._is_seeded:
            seed = int(self.np_random.integers(2**63))
        else:
            seed = random.getrandbits(32) << 31 | np.random.randint(2**31)
        level = generate(
            width=width, height=height, boxes=self.num_boxes, seed=seed, loose=True, threads=1
        )[0]
        self.room_state, self.room_fixed = level.to_gym()
        self.player_position = np.argwhere(self.room_state == GYM_PLAYER)[0]
        self.num_env_steps, self.reward_last, self.boxes_on_target = 0, 0.0, 0
        return self.get_image(render_mode)

    def step(
        self, action: int, observation_mode: str = "rgb_array"
    ) -> tuple[Any, float, bool, dict[str, Any]]:
        if action not in ACTION_LOOKUP:
            raise ValueError(f"{action!r} is not an action; they are 0 to 8")
        games = self._games()
        offset = list(DIRECTIONS.values())[(action - 1) % 4]
        faces_box = action > 4 and self._is_box(*(self.player_position + offset))
        # The native batch leaves a game alone for an action that it does not know.
        played = -1 if action == 0 or faces_box else (action - 1) % 4
        games.step(np.array([played], np.int64), restarts=False)
        found = {key: value[0] for key, value in games.report().info.items()}
        self.room_state = np.minimum(games.observe("symbols")[0], GYM_PLAYER).astype(np.int64)
        self._loaded = self._fingerprint()
        if found["moved"]:
            self.player_position = self.player_position + offset
        self.old_box_position = tuple(self.player_position) if found["pushed"] else None
        self.new_box_position = tuple(self.player_position + offset) if found["pushed"] else None
        self.num_env_steps += 1

        placed = int(np.count_nonzero(self.room_state == GYM_BOX_ON_GOAL))
        self.reward_last = self.penalty_for_step
        if placed != self.boxes_on_target:
            is_better = placed > self.boxes_on_target
            self.reward_last += (
                self.reward_box_on_target if is_better else self.penalty_box_off_target
            )
        self.boxes_on_target = placed
        is_solved, is_late = bool(found["is_success"]), self.num_env_steps == self.max_steps
        self.reward_last += self.reward_finished if is_solved else 0

        info: dict[str, Any] = {
            "action.name": ACTION_LOOKUP[action],
            "action.moved_player": bool(found["moved"]),
            "action.moved_box": bool(found["pushed"]),
        }
        if is_solved or is_late:
            info |= {"maxsteps_used": is_late, "all_boxes_on_target": is_solved}
        if self.labels:
            info |= {
                "distance": int(found["distance"]),
                "optimal_actions": found["optimal_actions"],
            }
        return self.get_image(observation_mode), self.reward_last, is_solved or is_late, info

    def get_image(self, mode: str = "rgb_array", scale: int = 1) -> Any:
        """`rgb_array` and `tiny_rgb_array` are in soko's own colours. `raw` gives four planes."""
        if mode == "raw":
            return tuple(self._games().observe("planes")[0].view(np.int8))
        if mode not in RENDERING_MODES:
            raise ValueError(f"the mode must be one of {RENDERING_MODES}, not {mode!r}")
        image = self._games().observe("rgb")[0]
        if mode == "rgb_array":
            return image
        middles = slice(PIXELS_A_SQUARE // 2, None, PIXELS_A_SQUARE)
        return image[middles, middles].repeat(scale, 0).repeat(scale, 1)

    def render(self, mode: str = "rgb_array", close: bool | None = None, scale: int = 1) -> Any:
        return self.get_image(mode, scale)

    def set_maxsteps(self, num_steps: int) -> None:
        self.max_steps = num_steps

    def get_action_lookup(self) -> dict[int, str]:
        return ACTION_LOOKUP

    get_action_meanings = get_action_lookup

    def close(self) -> None:
        self._loaded = None

    def _is_box(self, row: int, column: int) -> bool:
        return bool(
            np.isin(
                self.room_state[row : row + 1, column : column + 1], (GYM_BOX_ON_GOAL, GYM_BOX)
            ).any()
        )

    def _fingerprint(self) -> object:
        return (
            self.labels,
            self.room_state.shape,
            self.room_state.tobytes(),
            self.room_fixed.tobytes(),
        )

    def _games(self) -> Games:
        """It is made anew whenever someone else has changed the arrays."""
        if self._loaded != self._fingerprint():
            level = Level.from_gym(self.room_state, self.room_fixed)
            self._native = Games(1, None, level, labels=self.labels)
            self._native.reset([0])
            self.player_position = np.argwhere(self.room_state >= GYM_PLAYER)[0]
            self._loaded = self._fingerprint()
        return self._native


def _spaces() -> Any:
    """Gym's if it is installed, since its wrappers take no others."""
    return importlib.import_module(
        "gym.spaces" if importlib.util.find_spec("gym") else "gymnasium.spaces"
    )
