"""Trains one of the reader's networks on generated pictures. See docs/training.md."""
from __future__ import annotations

import argparse
import time
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

import assets
from network import SHAPES, Network
from pool import LABELS, SIDE, Batch, Pool

SIDES = {"scene": SIDE, "sheet": SIDE, "sign": 64}  # of an example, in pixels
WARM_UP = 150  # steps
REPORT_EVERY = 500
# A pitch's logit is in octaves from this level. As in solver/network/labelling.cpp.
MIDDLE_PITCH_LEVEL = 112
LEVELS_PER_OCTAVE = 24
# The rarer a label, the more it counts. Missing one of the rarest counts double.
WEIGHTS = {"scene": {"inside": 1.0},
           "sheet": {"inside": 1.0, "door": 4.0, "mark": 6.0, "attempt": 2.0, "thing": 0.8,
                     "bridge": 2.0, "unseen": 2.0}}


def cross_entropy(logits: Tensor, truth: Tensor, weight: Tensor, usual: float) -> Tensor:
    """Each picture's loss grows only logarithmically beyond the `usual`.

    A few pictures come out unreadable, and would otherwise have most of the say.
    """
    errors = F.binary_cross_entropy_with_logits(logits, truth, weight, reduction="none")
    return usual * torch.log1p(errors.flatten(1).mean(1) / usual).mean()


def losses(framing: str, outputs: list[Tensor], batch: Batch) -> dict[str, Tensor]:
    said = dict(zip(LABELS, outputs[0][:, :len(LABELS)].float().contiguous().unbind(1)))
    truth = dict(zip(LABELS, batch.labels.unbind(1)))
    if framing == "sign":
        middle = truth["mark"] / truth["mark"].mean()
        return {end: cross_entropy(said[end], truth[end], middle, 3) for end in ("start", "goal")}
    seen = 1 - truth["unseen"]
    for small in ("door", "mark", "attempt"):
        truth[small] = (1.5 * truth[small]).clamp(max=1) * seen
    parts = {name: weight * cross_entropy(said[name], truth[name], 1 + (weight > 1) * truth[name],
                                          0.4 / weight)
             for name, weight in WEIGHTS[framing].items()}
    octaves = (255 * truth["pitch"] - MIDDLE_PITCH_LEVEL) / LEVELS_PER_OCTAVE
    error = F.smooth_l1_loss(said["pitch"], octaves, reduction="none", beta=0.2)
    parts["pitch"] = (0.4 if framing == "scene" else 0.1) * (error * truth["inside"]).mean()
    if framing == "sheet":
        # Just where a wall's edge lies matters little, and what lies under a cover cannot be known.
        beside = F.avg_pool2d(batch.walls, 3, 1, 1) > 0.05
        weight = torch.where(beside & (batch.walls < 0.75), 0.35, 1.0)
        # Whether a line is a wall or an attempt matters much.
        weight *= F.interpolate((seen + 2 * truth["attempt"])[:, None], scale_factor=4.0)
        walls = F.pixel_shuffle(outputs[1][:, :4].float().contiguous(), 2)
        parts["wall"] = 6 * cross_entropy(walls, (2 * batch.walls - 0.5).clamp(0, 1), weight, 0.08)
    return parts


def train(network: Network, pool: Pool, options: argparse.Namespace) -> None:
    inner = [layer.weight for layer in network.steps[1:] if layer.shape.rectified]
    rest = [weight for weight in network.parameters() if all(weight is not w for w in inner)]
    optimisers = [torch.optim.Muon(inner, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
                  torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.005)]
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    sums: dict[str, Tensor] = {}
    began, step = time.monotonic(), 0
    while (left := 1 - (time.monotonic() - began) / 60 / options.minutes) > 0:
        step += 1
        batch = pool.draw(options.batch * SIDE // SIDES[options.network])
        with torch.autocast(options.device, torch.bfloat16, not options.float32):
            outputs = network(batch.features)
        parts = losses(options.network, outputs, batch)
        network.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        rate = options.last_rate + left * (options.rate - options.last_rate)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / WARM_UP, 1)
            optimiser.step()
        sums = {name: part.detach() + sums.get(name, 0) for name, part in parts.items()}
        if step % 8 == 0:
            average.update_parameters(network)
        if step % REPORT_EVERY == 0:
            average.module.save(options.weights)
            means = " ".join(f"{name} {total / REPORT_EVERY:.4f}" for name, total in sums.items())
            print(f"{1 - left:4.0%} step {step} pictures {pool.made} {means}", flush=True)
            sums.clear()
    average.module.save(options.weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=SHAPES)
    parser.add_argument("weights", type=Path, help="the file to resume from and to write")
    parser.add_argument("--generator", type=Path, required=True, help="mazesolve-examples")
    parser.add_argument("--minutes", type=float, default=120)
    parser.add_argument("--rate", type=float, default=1e-3, help="the first learning rate")
    parser.add_argument("--last-rate", type=float, default=0)
    parser.add_argument("--fresh", action="store_true", help="start from random weights")
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--float32", action="store_true", help="for processors without bfloat16")
    parser.add_argument("--batch", type=int, default=8, help="pictures in a step")
    parser.add_argument("--threads", type=int, default=1, help="that train")
    parser.add_argument("--generators", type=int, default=1, help="that run at once")
    parser.add_argument("--gigabytes", type=float, default=4, help="of examples that are kept")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.backends.cudnn.benchmark = True
    stock = options.generator.with_name("assets")
    if not stock.exists():
        with stock.with_suffix(".part").open("wb") as out:
            assets.write(out)
        stock.with_suffix(".part").replace(stock)
    pool = Pool(options.generator, options.network, SIDES[options.network], options.generators,
                options.gigabytes, options.device)
    network = Network(SHAPES[options.network]).to(options.device)
    if not options.fresh:
        network.load(options.weights, pool.draw(64).features)
    train(network, pool, options)


if __name__ == "__main__":
    main()
