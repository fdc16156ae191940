"""The shapes of digits: from Debian's fonts, or written with a shaky pen."""

import re
import shutil
import subprocess
from functools import cache
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

TRAINING = """adf-gillius b612 cabin comfortaa comic-neue crosextra-caladea crosextra-carlito dejavu-core dosis firacode
freefont-ttf inter jetbrains-mono jura lato league-spartan liberation manrope open-sans oxygen paratype play
quicksand roboto-slab roboto-unhinted sil-andika texgyre urw-base35 vollkorn"""
HELD_OUT = "cantarell clear-sans go hack karla linuxlibertine sil-charis sora"
BUILT_IN = "Aileron"  # comes with Pillow, and is held out too
_UNLIKE_A_PUZZLE = re.compile(
    r"ital|obli|It\b|thin|hair|(extra|ultra)-?light|Symbol|D050|Z003|chorus|math|_K|_I|I\.|initial|smallcaps|Tamil",
    re.I,
)
_TALL = 64  # pixels in the height of a stored digit

# Ways to write each digit: strokes apart by "|", each a list of xy on a lattice of 0-9. A doubled point is a corner.
_STROKES = {
    1: ["50 59", "60 49", "23 60 60 59", "32 50 50 59|29 89", "14 60 60 69", "50 55 49"],
    2: ["12 40 71 64 19 19 89", "12 40 72 56 19 17 47 89", "21 50 82 45 19 19 48 98", "10 70 72 19 19 89"],
    3: ["11 50 72 44 44 86 69 18", "10 80 80 34 34 76 69 18", "20 60 62 34 34 75 78 29"],
    4: ["60 16 16 96|60 69", "20 15 15 85|71 69", "40 16 16 86|64 69", "10 14 45 74|70 79", "30 14 35 74|80 59"],
    5: ["80 20 20 14 14 54 86 69 18", "20 24 24 64 77 49 18|20 90", "80 30 22 44 76 69 19"],
    6: ["70 32 16 39 78 75 45 17", "60 24 17 49 87 65 26", "81 50 13 17 49 87 64 15"],
    7: ["10 80 80 39", "10 80 80 49|25 85", "12 10 10 80 80 54 49", "11 50 80 80 59|35 84", "13 21 70 82 59"],
    8: [
        "71 40 12 44 87 49 17 44 72 60",
        "40 12 44 72 40|44 17 49 87 44",
        "80 30 23 66 59 28 45 81",
        "60 21 44 57 39 27 54 91",
    ],
    9: ["71 40 12 34 73 80 80 69", "81 40 12 35 83 81 81 86 59 18", "71 30 13 44 71 71 79", "72 40 12 44 72 72 49"],
}


@cache
def families(packages: str) -> list[list[str]]:
    """The upright font files of each of these Debian packages that is installed."""
    found = [[BUILT_IN]] if packages == HELD_OUT else []
    for package in packages.split() if shutil.which("dpkg") else ():
        listed = subprocess.run(["dpkg", "-L", f"fonts-{package}"], capture_output=True, text=True).stdout.split("\n")
        files = [file for file in sorted(listed) if file.endswith((".ttf", ".otf"))]
        if files := [file for file in files if not _UNLIKE_A_PUZZLE.search(file.rpartition("/")[2])]:
            found.append(files)
    return found


@cache
def printed(font_file: str, digit: int) -> np.ndarray:
    """A digit's coverage, cropped to its ink."""
    font = ImageFont.load_default(90) if font_file == BUILT_IN else ImageFont.truetype(font_file, 90)
    sheet = Image.new("L", (200, 200))
    ImageDraw.Draw(sheet).text((40, 20), str(digit), 255, font)
    return np.asarray(sheet.crop(sheet.getbbox()))


def written(digit: int, random: Random) -> np.ndarray:
    """As `printed`, and different each time."""
    sheet = np.zeros((3 * _TALL, 3 * _TALL), np.uint8)
    wide, slant, pen = random.uniform(0.5, 1.15), random.gauss(-0.15, 0.22), random.randint(3, 11)
    tilt, waist, taper = random.gauss(-0.05, 0.13), random.uniform(0.75, 1.35), random.gauss(0, 0.25)
    for stroke in random.choice(_STROKES[digit]).split("|"):
        shaken = {xy: [int(part) + random.gauss(0, 0.42) for part in xy] for xy in stroke.split()}
        points = np.array([shaken[xy] for xy in stroke.split()])
        for _ in range(3):  # the four-point scheme: a smooth curve through the points
            padded = np.pad(points, ((1, 1), (0, 0)), "edge")
            between = (9 * (padded[1:-2] + padded[2:-1]) - padded[:-3] - padded[3:]) / 16
            points = np.insert(points, range(1, len(points)), between, axis=0)
        y = (points[:, 1] / 9 + 0.2).clip(0) ** waist / (1.2**waist - 0.2**waist) - 0.65
        x = (points[:, 0] / 9 - 0.5) * (1 + taper * y)
        placed = (np.c_[x, y] @ np.array([[wide, tilt], [slant, 1]]) + 1.5) * _TALL
        cv2.polylines(sheet, [placed.round().astype(np.int32)], False, 255, pen, cv2.LINE_AA)
    left, top, width, height = cv2.boundingRect(sheet)
    return sheet[top : top + height, left : left + width]
