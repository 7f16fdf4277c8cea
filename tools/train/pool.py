"""The most recent examples, which generators renew while they are trained on."""
from __future__ import annotations

import math
import subprocess
import tempfile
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
SIDE = 256  # pixels across a generated picture
RUN = 300   # pictures from each run of a generator
USES = 4    # how often an example is trained on, if the generators keep up


@dataclass
class Batch:
    features: Tensor
    walls: Tensor   # from 0 to 1
    labels: Tensor  # likewise, at a quarter of the size


class Pool:
    def __init__(self, generator: Path, framing: str, side: int, workers: int,
                 gigabytes: float, device: str) -> None:
        assets = generator.with_name("assets")
        self.command = ["nice", "-n5", str(generator), framing, str(SIDE), str(assets)]
        self.run = RUN * SIDE // side
        self.shapes = [(side // 2, side // 2, FEATURES), (1, side, side),
                       (len(LABELS), side // 4, side // 4)]
        self.sizes = [math.prod(shape) for shape in self.shapes]
        runs = max(int(gigabytes * 1e9) // sum(self.sizes) // self.run, 1)
        self.records = torch.empty(runs * self.run, sum(self.sizes), dtype=torch.uint8,
                                   device=device)
        self.made = self.used = 0
        self.random = np.random.default_rng()
        self.lock = threading.Lock()  # guards `made`
        self.renewers = [threading.Thread(target=self.renew, daemon=True) for _ in range(workers)]
        for renewer in self.renewers:
            renewer.start()
        while self.made < workers * self.run / 2:
            self.check()
            time.sleep(0.1)

    def check(self) -> None:
        if not all(renewer.is_alive() for renewer in self.renewers):
            raise RuntimeError("a generator has failed")

    def generate(self) -> None:
        seed = np.random.default_rng().integers(1 << 20, 1 << 31)  # the tests use small ones
        with tempfile.TemporaryFile() as file:
            subprocess.run([*self.command, str(seed), str(self.run)], stdout=file, check=True)
            file.seek(0)
            fresh = torch.from_numpy(np.fromfile(file, np.uint8)).view(self.run, -1)
        with self.lock:
            first = self.made % len(self.records)
            self.records[first:first + self.run] = fresh
            self.made += self.run

    def renew(self) -> None:
        while True:
            if self.made > 10 * len(self.renewers) * self.run + self.used / USES:
                time.sleep(1)
            else:
                self.generate()

    def draw(self, count: int) -> Batch:
        """Random examples, all mirrored and turned in one random way."""
        self.check()
        self.used += count
        filled = min(self.made, len(self.records))
        records = self.records[torch.randint(filled, (count,), device=self.records.device)]
        features, walls, labels = (part.unflatten(1, shape) for part, shape in
                                   zip(records.split(self.sizes, 1), self.shapes))
        planes = [features.view(torch.int8).permute(0, 3, 1, 2), walls, labels]
        lumas = torch.arange(4).view(2, 2)  # the first features are pixels too
        flips = [axis for axis in (-1, -2) if self.random.random() < 0.5]
        turned = self.random.random() < 0.5
        features, walls, labels, lumas = (
            (plane.mT if turned else plane).flip(flips) for plane in (*planes, lumas))
        order = [*lumas.flatten().tolist(), *range(4, FEATURES)]
        features = torch.stack([features[:, feature] for feature in order], -1).permute(0, 3, 1, 2)
        return Batch(features.float(), walls.contiguous() / 255, labels.contiguous() / 255)
