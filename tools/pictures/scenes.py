"""Puts a board on a screen or before a camera. `python -m tools.pictures.scenes FOLDER` writes some to look at."""

import sys
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image

from tools.pictures.boards import Board, Position, draw, random_position, stamp
from tools.pictures.glyphs import HELD_OUT, families, printed
from tools.pictures.themes import app_theme, mixed, print_theme


def screenshot(seed: int, fonts: list[list[str]], position: Position | None = None, rules: str = "") -> Board:
    """An app's window or the whole screen, with cells of 36 to 110 pixels."""
    random = Random(seed)
    position = position or random_position(random, random.choice([0.3, 0.7, 1]))
    board = draw(position, app_theme(random, fonts), random.randint(52, 110), random, rules)
    return saved(scaled(surrounded(board, random), random.choice([1, random.uniform(0.7, 1)])), random, 0.3, 70)


def photo(seed: int, fonts: list[list[str]], position: Position | None = None) -> Board:
    """A newspaper, with the entries in handwriting."""
    random = Random(seed)
    board = draw(position or random_position(random, 0), print_theme(random, fonts), random.randint(42, 80), random)
    return saved(exposed(tilted(surrounded(board, random), random), random), random, 1, 50)


def surrounded(board: Board, random: Random) -> Board:
    """Among bars, text and a keypad; or cropped to the grid."""
    theme, whole = board.theme, len(board.pixels)
    side = whole / 10
    if theme.highlights and random.random() < 0.15:
        edge = int(board.nodes[0, 0, 0])
        return board.moved(board.pixels[edge:-edge, edge:-edge], _shift(-edge, -edge))
    width, height = (round(whole * part) for part in random.choice([(1, 2.1), (1.1, 1.4), (2.3, 1.3), (1.3, 1.1)]))
    pixels = np.full((height, width, 3), theme.page, np.uint8)
    contrast = (0, 0, 0) if sum(theme.page) > 380 else (255, 255, 255)
    for _ in range(random.randint(2, 8)):
        x, y = random.randrange(width), random.randrange(height)
        end = round(x + side * random.uniform(-6, 6)), round(y + side * random.uniform(0.5, 3))
        cv2.rectangle(pixels, (x, y), end, mixed(theme.page, contrast, random.random()), random.choice([-1, 1, 3]))
    left, top = random.randint(0, width - whole), random.randint(0, height - whole) // 2
    for key in range(9):
        x, y = left + side * (key + 1), top + whole + side * 0.5
        corners = [(round(x + way * side * 0.45), round(y + way * side * 0.45)) for way in (-1, 1)]
        cv2.rectangle(pixels, *corners, theme.thin, 2)
        stamp(pixels, printed(theme.given.font, key + 1), contrast, x, y, side * 0.5, side * 0.3)
    pixels[top : top + whole, left : left + whole] = board.pixels
    return board.moved(pixels, _shift(left, top))


def scaled(board: Board, factor: float) -> Board:
    pixels = cv2.resize(board.pixels, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    return board.moved(pixels, np.diag([factor, factor, 1.0]))


def tilted(board: Board, random: Random) -> Board:
    corners = board.nodes[[0, 0, 9, 9], [0, 9, 9, 0]]
    side, turn = corners[1, 0] - corners[0, 0], random.gauss(0, 0.12)
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    skew = np.array([[random.uniform(-0.08, 0.08) for _ in "xy"] for _ in corners]) * side
    size = round(side * 1.7), round(side * 1.5)
    seen = (corners - corners.mean(axis=0) + skew) @ rotation + np.array(size) / 2
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    table = mixed((0, 0, 0), (200, 170, 140), random.random())
    return board.moved(cv2.warpPerspective(board.pixels, matrix, size, borderValue=table), matrix)


def exposed(board: Board, random: Random) -> Board:
    """Print showing through from the back, uneven light, a shadow, a soft lens, a shaky hand and a noisy sensor."""
    noise, size = np.random.default_rng(random.getrandbits(32)), board.pixels.shape[1::-1]
    side = np.linalg.norm(board.nodes[4, 4] - board.nodes[4, 5])
    light = cv2.resize(noise.uniform(0.5, 1.05, (3, 3)).astype(np.float32), size, interpolation=cv2.INTER_CUBIC)
    if random.random() < 0.3:
        shadow = np.ones((128, 128), np.float32)
        cv2.fillPoly(shadow, [noise.integers(-40, 168, (3, 2), dtype=np.int32)], random.uniform(0.5, 0.85))
        light *= cv2.resize(cv2.GaussianBlur(shadow, (0, 0), random.uniform(0.5, 3)), size)
    if not board.theme.highlights:
        back = np.roll(board.pixels[:, ::-1, 1], noise.integers(0, 200, 2), (0, 1)).astype(np.float32) / 255
        light *= 1 - random.uniform(0, 0.14) * (1 - cv2.GaussianBlur(back, (0, 0), side * 0.025))
    pixels = board.pixels * (light[..., None] * noise.uniform(0.85, 1, 3).astype(np.float32))
    softest = 0.02 if board.spots or board.caged else 0.055 * min(board.theme.given.height + 0.2, 0.8)
    across, down = (side * random.uniform(0.005, softest) for _ in "xy")
    pixels = cv2.GaussianBlur(pixels, (0, 0), across, sigmaY=down)
    if random.random() < 0.3:
        shake = np.zeros((9, 9), np.float32)
        x, y = (round(side * softest * random.uniform(-1.2, 1.2)) for _ in "xy")
        cv2.line(shake, (4 - x, 4 - y), (4 + x, 4 + y), 1)
        pixels = cv2.filter2D(pixels, -1, shake / shake.sum())
    pixels += noise.standard_normal((*light.shape, 1), np.float32) * random.uniform(1, 6)
    blotches = noise.standard_normal((size[1] // 3, size[0] // 3, 3), np.float32)
    pixels += cv2.resize(blotches, size) * random.choice([0, 2, random.uniform(2, 7)])
    if random.random() < 0.6:  # a phone sharpens
        pixels += random.uniform(0.3, 2) * (
            pixels - cv2.GaussianBlur(pixels, (0, 0), side * random.uniform(0.02, 0.06))
        )
    return board.moved(pixels.clip(0, 255).astype(np.uint8), np.eye(3))


def saved(board: Board, random: Random, chance: float, worst: int) -> Board:
    """By chance, through a JPEG of at least the quality `worst`."""
    if random.random() >= chance:
        return board
    _, data = cv2.imencode(".jpg", board.pixels, [cv2.IMWRITE_JPEG_QUALITY, random.randint(worst, 95)])
    return board.moved(cv2.imdecode(data, cv2.IMREAD_COLOR), np.eye(3))


def _shift(x: float, y: float) -> np.ndarray:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


if __name__ == "__main__":
    for seed in range(12):
        for scene in (screenshot, photo):
            Image.fromarray(scene(seed, families(HELD_OUT)).pixels).save(
                Path(sys.argv[1], f"{scene.__name__}-{seed}.png")
            )
