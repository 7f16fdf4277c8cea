"""The U-Nets, and the file that solver/network runs them from."""
from __future__ import annotations

import io
import struct
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

FEATURES = 8
FEATURE_UNIT = 32
HEAD = 16  # channels of an output, of which not all are used
# Fixed-point units, as in solver/network/convolution.hpp.
WEIGHT_UNIT = 1 << 12
BIAS_UNIT = WEIGHT_UNIT << 7


@dataclass(frozen=True)
class Shape:
    """One convolution. Tensor 0 is the input, and tensor n the result of the nth layer."""
    source: int
    inputs: int
    outputs: int
    kernel: int = 3
    stride: int = 1
    rectified: int = 1
    onto: int = 0  # if set, the result is doubled in size and added to that tensor


def u_net(widths: list[int], down: list[int], up: list[int]) -> list[Shape]:
    """Level 0 has one sample for 2x2 pixels, and each further level half as many each way.

    `down` and `up` count each level's plain convolutions. The result has the coarse labels, from
    level 1, as an output. If the way up goes on to level 0, the walls are another.
    """
    shapes: list[Shape] = []
    skips = []
    for level, width in enumerate(widths):
        inputs = widths[level - 1] if level else FEATURES
        shapes.append(Shape(len(shapes), inputs, width, stride=2 if level else 1))
        shapes += [Shape(len(shapes) + i, width, width) for i in range(down[level])]
        skips.append(len(shapes))
    source = len(shapes)
    for level, count in zip(reversed(range(len(widths) - 1)), up):
        width = widths[level]
        shapes.append(Shape(source, widths[level + 1], width, 1, rectified=0, onto=skips[level]))
        shapes += [Shape(len(shapes) + i, width, width) for i in range(count)]
        source = len(shapes)
        if level <= 1:
            shapes.append(Shape(source, width, HEAD, 1, rectified=0))
    return shapes


SHAPES = {"scene": u_net([16, 32, 48, 64, 64], [0, 0, 1, 1, 2], [1, 1, 0]),
          "sheet": u_net([16, 32, 64, 96, 96], [1, 1, 1, 1, 4], [1, 1, 1, 1]),
          "sign": u_net([16, 32, 48, 64], [0, 1, 1, 1], [0, 0])}


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        fan_in = shape.kernel ** 2 * shape.inputs
        # A matrix, as Muon needs it: by output, then row, column and input.
        self.weight = nn.Parameter(torch.randn(shape.outputs, fan_in) / fan_in ** 0.5)
        self.bias = nn.Parameter(torch.zeros(shape.outputs))
        self.norm = nn.BatchNorm2d(shape.outputs, momentum=0.03) if shape.rectified else None

    def convolve(self, x: Tensor, bias: Tensor | None) -> Tensor:
        shape = self.shape
        kernel = self.weight.view(-1, shape.kernel, shape.kernel, shape.inputs).permute(0, 3, 1, 2)
        return F.conv2d(x, kernel, bias, shape.stride, shape.kernel // 2)

    def forward(self, x: Tensor) -> Tensor:
        if self.norm is None:
            return self.convolve(x, self.bias)
        return F.relu(self.norm(self.convolve(x, None)), inplace=True)

    def folded(self) -> tuple[Tensor, Tensor]:
        """The weight and bias of one convolution that also does the normalisation."""
        norm = self.norm
        if norm is None or norm.running_mean is None or norm.running_var is None:
            return self.weight, self.bias
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        return self.weight * gain[:, None], norm.bias - norm.running_mean * gain

    def unfold(self, x: Tensor) -> None:
        """Moves `bias` into a normalisation that leaves the results for `x` as they are."""
        if self.norm is None:
            return
        variance, mean = torch.var_mean(self.convolve(x, None), (0, 2, 3))
        self.norm.load_state_dict({"running_mean": mean, "running_var": variance,
                                   "weight": (variance + self.norm.eps).sqrt(),
                                   "bias": mean + self.bias}, strict=False)


class Network(nn.Module):
    def __init__(self, shapes: list[Shape]) -> None:
        super().__init__()
        self.steps = [Layer(shape) for shape in shapes]
        self.layers = nn.ModuleList(self.steps)

    def forward(self, features: Tensor, unfold: bool = False) -> list[Tensor]:
        """The results that no other layer uses."""
        tensors = [features / FEATURE_UNIT]
        for layer in self.steps:
            if unfold:
                layer.unfold(tensors[layer.shape.source])
            x = layer(tensors[layer.shape.source])
            if layer.shape.onto:
                x = F.interpolate(x, scale_factor=2.0) + tensors[layer.shape.onto]
            tensors.append(x)
        used = {layer.shape.source for layer in self.steps}
        return [tensor for index, tensor in enumerate(tensors) if index not in used]

    @torch.no_grad()
    def save(self, file: Path) -> None:
        """For each layer: its shape, each output's bias and step, and its weights as bytes.

        A weight is a count of its output's step. They go by input pair, then by output.
        """
        data = b""
        for layer in self.steps:
            weight, bias = (numbers.cpu() for numbers in layer.folded())
            step = (weight.abs().amax(1) * WEIGHT_UNIT / 127).ceil().clamp(1, 32767 // 127)
            counts = (weight * WEIGHT_UNIT / step[:, None]).round().clamp(-127, 127)
            data += struct.pack("<7i", *astuple(layer.shape))
            data += torch.cat([(bias * BIAS_UNIT).round(), step]).numpy().astype("<i4").tobytes()
            data += counts.view(len(bias), -1, 2).transpose(0, 1).numpy().astype("i1").tobytes()
        file.with_suffix(".part").write_bytes(data)
        file.with_suffix(".part").replace(file)

    @torch.no_grad()
    def load(self, file: Path, features: Tensor) -> None:
        """`features` are typical inputs, from which the normalisations are set up again."""
        data = io.BytesIO(file.read_bytes())
        for layer in self.steps:
            if Shape(*struct.unpack("<7i", data.read(28))) != layer.shape:
                raise ValueError(f"{file} is of another network; train with --fresh")
            bias, step = np.frombuffer(data.read(8 * layer.shape.outputs), "<i4").reshape(2, -1)
            counts = np.frombuffer(data.read(layer.weight.numel()), "i1").reshape(-1, len(bias), 2)
            weight = torch.from_numpy(counts * step[:, None] / WEIGHT_UNIT)
            layer.bias.copy_(torch.from_numpy(bias / BIAS_UNIT))
            layer.weight.copy_(weight.transpose(0, 1).flatten(1))
        self.eval()(features, unfold=True)
        self.train()
