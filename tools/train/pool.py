"""The most recent examples, which a generator renews while they are trained on."""
from __future__ import annotations

import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from network import FEATURES

# As in solver/model/label.hpp, without the walls.
LABELS = ("inside", "door", "mark", "start", "goal", "attempt", "thing", "bridge", "unseen",
          "pitch")
SIDE = 224          # pixels across a generated picture
CAPACITY = 4 << 30  # bytes
RUN = 400           # pictures from each run of the generator
USES = 4            # how often an example is trained on, if the generator keeps up


@dataclass
class Batch:
    features: Tensor
    walls: Tensor   # from 0 to 1
    labels: Tensor  # likewise, at a quarter of the size


class Pool:
    def __init__(self, generator: Path, framing: str, side: int, assets: Path) -> None:
        self.command = ["nice", "-n5", str(generator), framing, str(SIDE), str(assets)]
        self.run = RUN * SIDE // side
        record = np.dtype([("features", "i1", (side // 2, side // 2, FEATURES)),
                           ("walls", "u1", (side, side)),
                           ("labels", "u1", (len(LABELS), side // 4, side // 4))])
        self.records = np.zeros(CAPACITY // record.itemsize, record)
        self.made = self.used = 0
        self.random = np.random.default_rng()
        self.generate()
        self.renewer = threading.Thread(target=self.renew, daemon=True)
        self.renewer.start()

    def generate(self) -> None:
        seed = np.random.default_rng().integers(1 << 20, 1 << 31)  # the tests use small ones
        output = subprocess.check_output([*self.command, str(seed), str(self.run)])
        places = np.arange(self.made, self.made + self.run) % len(self.records)
        self.records[places] = np.frombuffer(output, self.records.dtype)
        self.made += self.run

    def renew(self) -> None:
        while True:
            if self.made > 10 * self.run + self.used / USES:
                time.sleep(1)
            else:
                self.generate()

    def draw(self, count: int) -> Batch:
        """Random examples, all mirrored and turned in one random way."""
        if not self.renewer.is_alive():
            raise RuntimeError("the generator has failed")
        self.used += count
        records = self.records[self.random.integers(min(self.made, len(self.records)), size=count)]
        features, walls, labels = (torch.from_numpy(records[name].copy())
                                   for name in ("features", "walls", "labels"))
        planes = [features.permute(0, 3, 1, 2), walls[:, None], labels]
        lumas = torch.arange(4).view(2, 2)  # the first features are pixels too
        flips = [axis for axis in (-1, -2) if self.random.random() < 0.5]
        turned = self.random.random() < 0.5
        features, walls, labels, lumas = (
            (plane.mT if turned else plane).flip(flips) for plane in (*planes, lumas))
        features = features[:, [*lumas.flatten().tolist(), *range(4, FEATURES)]]
        return Batch(features.contiguous(memory_format=torch.channels_last).float(),
                     walls.contiguous() / 255, labels.contiguous() / 255)
