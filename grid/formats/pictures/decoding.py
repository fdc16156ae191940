"""From a picture's bytes to its pixels."""

import io
import warnings
from typing import IO

import numpy as np
from PIL import Image, ImageOps

from whydoku.grid.errors import InputError
from whydoku.grid.formats.pictures.arrays import Pixels

MOST_MEGABYTES = 50
MOST_MEGAPIXELS = 65
_ENOUGH_PIXELS = 2000 * 1500  # a larger picture is halved as long as it keeps so many


def decoded(stream: IO[bytes]) -> Pixels:
    data = stream.read(MOST_MEGABYTES * 10**6 + 1)
    too_large = InputError("pictures.too-large", megabytes=MOST_MEGABYTES, megapixels=MOST_MEGAPIXELS)
    if len(data) > MOST_MEGABYTES * 10**6:
        raise too_large
    try:
        with warnings.catch_warnings(action="ignore"):  # about odd metadata, or a size that is refused here anyway
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))  # reads only the header
            if image.width * image.height <= MOST_MEGAPIXELS * 10**6:
                return _pixels(image)
    except Image.DecompressionBombError:
        pass
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError("pictures.damaged") from error
    raise too_large


def _pixels(image: Image.Image) -> Pixels:
    """Upright as the camera noted it, and opaque."""
    if image.format != "PNG":  # a photo has pixels to spare, and a JPEG is quicker to decode without them
        factor = max(int((image.width * image.height / _ENOUGH_PIXELS) ** 0.5), 1)
        image.draft("RGB", (max(image.width // factor, 1), max(image.height // factor, 1)))
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        # Light ink on nothing was meant for a dark page.
        sample = np.asarray(image.resize((200, 200), Image.Resampling.NEAREST)).reshape(-1, 4)
        drawn = sample[sample[:, 3] > 127, :3]
        light_ink = 0 < len(drawn) < 0.3 * len(sample) and np.percentile(drawn, 10) > 127
        image = Image.alpha_composite(Image.new("RGBA", image.size, "black" if light_ink else "white"), image)
    return np.asarray(image.convert("RGB"))
