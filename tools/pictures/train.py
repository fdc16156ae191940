"""Trains the network that reads a cell, on rendered boards only, and writes it as ONNX.

It needs torch, onnx, and Debian's package fonts-NAME for each name in `glyphs.TRAINING`.

python -m tools.pictures.train [--boards N] [--steps N] [--out FILE]
"""

import argparse
import sys
from random import Random

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from tools.pictures import scenes
from tools.pictures.boards import Board, draw, random_position
from tools.pictures.glyphs import TRAINING, families
from tools.pictures.themes import app_theme, print_theme
from whydoku.grid.formats.pictures.arrays import projected
from whydoku.grid.formats.pictures.crops import SIDE, cell_maps, crops, inputs, reduced
from whydoku.grid.formats.pictures.network import MODEL

STRIDE = 4
SPOTS = SIDE // STRIDE  # places across a cell at which a mark is looked for
BATCH = 64
NO_DIGIT = 10  # the class of a digit on its side, which shows that the picture must be turned


def conv(before: int, after: int, size: int = 3, stride: int = 1) -> nn.Module:
    plain = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(plain, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Muon(torch.optim.Optimizer):
    """Momentum, made nearly orthogonal by a Newton-Schulz iteration: it learns in far fewer steps than Adam.

    Torch's own takes no convolutions, and works in bfloat16, which is slow on most processors.
    """

    def __init__(self, weights: list[nn.Parameter], lr: float) -> None:
        super().__init__(weights, {"lr": lr})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight)).lerp_(weight.grad, 0.1)
            update = weight.grad.lerp(momentum, 0.9).reshape(len(weight), -1)
            update = update / (update.norm() + 1e-7)
            for _ in range(5):
                gram = update @ update.T
                update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
            weight.mul_(1 - 0.03 * group["lr"]).sub_(update.view(weight.shape), alpha=group["lr"])


class Network(nn.Module):
    """Marks are looked for at every place by their shape alone, so their layout does not matter."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(conv(2, 16, 4, 2), conv(16, 24), conv(24, 48, 4, 2), conv(48, 48))
        self.whole = nn.Sequential(conv(48, 48, 3, 2), conv(48, 64, 3, 2), nn.Flatten(), nn.Linear(576, 96), nn.ReLU())
        self.facts = nn.Linear(96, 15)  # a lone digit or none, no upright digit; handwritten, caged, lined; height
        self.context = nn.Linear(96, 48)  # a cage's sum is no mark, and nor is a piece of a large digit
        self.marks = nn.Sequential(conv(48, 64, 1), nn.Conv2d(64, 9, 1))
        nn.init.constant_(self.marks[1].bias, -5)

    def forward(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        near = self.near(planes)
        whole = self.whole(near)
        return self.facts(whole), self.marks(near + self.context(whole).reshape(-1, 48, 1, 1))


def training_board(random: Random) -> Board:
    fonts, on_paper = families(TRAINING), random.random() < 0.3
    theme = (print_theme if on_paper else app_theme)(random, fonts)
    position = random_position(random, random.choice([0, 0, 0.5]) if on_paper else random.choice([0.7, 0.95]))
    if on_paper:  # more handwriting than a real page has
        position.entries |= {cell for cell in range(81) if position.digits[cell] and random.random() < 0.3}
    elif random.random() < 0.1:
        theme.entry.font = None
    side, photographed = random.randint(44, 72), on_paper or random.random() < 0.08
    board = draw(position, theme, side, random, random.choice([""] * 12 + ["cages", "lines"] * 2))
    smallest = min(7 / board.theme.mark.height, 44) if board.spots else min(11 / board.theme.given.height, 40)
    board = scenes.scaled(board, min(1, random.uniform(smallest, 70) / side))
    if photographed:
        return scenes.saved(scenes.exposed(board, random), random, 1, 30)
    return scenes.saved(board, random, 0.3, 50)


def examples(seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A board's cells, cut a little askew as the finder would: their planes, facts, and each mark's place or NaN."""
    random, noise = Random(f"training {seed}"), np.random.default_rng(seed)
    board = training_board(random)
    slack = (board.nodes[0, 1, 0] - board.nodes[0, 0, 0]) * random.uniform(0.005, 0.04)
    nodes = board.nodes + noise.normal(0, slack, (10, 1, 2)) * 0.7 + noise.normal(0, slack, (1, 10, 2)) * 0.7
    planes, maps = inputs(crops(*reduced(board.pixels, nodes))), cell_maps(nodes)
    places = np.full((81, 9, 2), np.nan, np.float32)
    for cell, digit, x, y in board.spots:
        places[cell, digit - 1] = projected(np.array([x, y]), maps[cell])
    facts = np.zeros((81, 5), np.float32)
    for cell in range(81):
        digit, height = board.lone.get(cell, (0, 0))
        by_hand = cell in board.position.entries and board.theme.entry.font is None
        facts[cell] = digit, by_hand, cell in board.caged, cell in board.lined, height
        if board.position.digits[cell] and random.random() < 0.05:
            turns = random.choice([1, 3] if digit in (1, 6, 8, 9) else [1, 2, 3])
            planes[cell], facts[cell, 0] = np.rot90(planes[cell], turns, (1, 2)), NO_DIGIT
    kept = facts.any(axis=1) | np.isfinite(places).any(axis=(1, 2)) | (noise.random(81) < 0.4)  # blanks teach little
    return (planes[kept] * 127).round().astype(np.int8), facts[kept], places[kept]


def loss_of(network: Network, planes: torch.Tensor, facts: torch.Tensor, places: torch.Tensor) -> torch.Tensor:
    said, spots = network((planes / 127).contiguous(memory_format=torch.channels_last))
    middles = (torch.arange(SPOTS) + 0.5) * STRIDE
    across, down = ((middles - places[..., axis, None]).abs().nan_to_num(SIDE) for axis in (0, 1))
    away = torch.maximum(down[..., :, None], across[..., None, :])
    # The nearest place must fire, those beside it may, and no other may.
    wanted, counted = away <= STRIDE / 2, (away <= STRIDE / 2) | (away > STRIDE * 1.1)
    binary = functional.binary_cross_entropy_with_logits
    # One cell cannot show whether a small digit in its middle is a mark. The reader compares heights for that.
    heights = facts[:, 4]
    clear = ((heights == 0) | (heights > 0.33)).float()[:, None]
    located = binary(spots, wanted.float(), counted * clear[..., None, None], reduction="sum")
    listed = binary(spots.flatten(2).max(dim=2).values, places[..., 0].isfinite().float(), clear, reduction="sum")
    flags = binary(said[:, 11:14], facts[:, 1:4], reduction="sum")
    digits = functional.cross_entropy(said[:, :11], facts[:, 0].long(), reduction="sum")
    sized = functional.smooth_l1_loss(said[:, 14], heights.clamp(min=0.1).log() + 1, reduction="none", beta=0.05)
    return (0.5 * (located + listed + flags) + 2 * digits + 2 * sized[heights > 0].sum()) / len(planes)


def trained(data: list[torch.Tensor], steps: int) -> Network:
    torch.manual_seed(0)
    network = Network().to(memory_format=torch.channels_last)
    named = dict(network.named_parameters())
    hidden = [named.pop(name) for name in list(named) if name.endswith((".0.weight", "whole.3.weight"))]
    optimisers = [Muon(hidden, lr=0.02), torch.optim.AdamW(named.values(), lr=0.006)]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / 50, 1 - step / steps))
        for each in optimisers
    ]
    recent = 0.0
    for step in range(1, steps + 1):
        chosen = torch.randint(len(data[0]), (BATCH,))
        network.zero_grad()
        loss = loss_of(network, *(part[chosen] for part in data))
        loss.backward()
        for each in (*optimisers, *schedules):
            each.step()
        recent += loss.item()
        if step % 250 == 0:
            print(f"step {step}: loss {recent / 250:.3f}", flush=True)
            recent = 0.0
    return network.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=2400)
    parser.add_argument("--steps", type=int, default=4500)
    parser.add_argument("--out", default=MODEL)
    options = parser.parse_args()
    if len(families(TRAINING)) < len(TRAINING.split()):
        sys.exit("First: apt-get install " + " ".join(f"fonts-{name}" for name in TRAINING.split()))
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    data = [torch.from_numpy(np.concatenate(part)) for part in zip(*map(examples, range(options.boards)), strict=True)]
    export(trained(data, options.steps), options.out)


def export(network: Network, path: str) -> None:
    names = {"input_names": ["planes"], "output_names": ["facts", "marks"]}
    torch.onnx.export(network, (torch.zeros(81, 2, SIDE, SIDE),), path, opset_version=13, dynamo=False, **names)


if __name__ == "__main__":
    main()
