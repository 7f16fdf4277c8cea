"""Gathers the fonts, clip art and photographs of Debian's packages into one file.

The format is described with `Assets::read`, and the sources are credited in docs/training.md.
"""
from __future__ import annotations

import struct
from pathlib import Path
from typing import BinaryIO, Iterator

from PIL import Image, ImageDraw, ImageFont

SHARE = Path("/usr/share")
FONTS = ("opentype/comic-neue", "truetype/dejavu", "truetype/fifthhorseman",
         "truetype/humor-sans", "truetype/liberation2")
CLIP_ART = ("animals", "buildings", "containers", "decorations", "education", "electronics",
            "food", "office", "people", "plants", "recreation", "tools", "transportation")
LARGEST_FILE = 150_000  # bytes; larger clip art is slow to open and no better when reduced


def glyphs() -> Iterator[Image.Image]:
    for folder in FONTS:
        for file in sorted((SHARE / "fonts" / folder).glob("*.[ot]tf")):
            font = ImageFont.truetype(str(file), 28)
            for character in map(chr, range(ord(" "), ord("~") + 1)):
                glyph = Image.new("L", (max(2, round(font.getlength(character))), 40))
                ImageDraw.Draw(glyph).text((0, 29), character, 255, font, anchor="ls")
                yield glyph


def clip_art() -> Iterator[Image.Image]:
    for folder in CLIP_ART:
        for file in sorted((SHARE / "openclipart/png" / folder).rglob("*.png")):
            if file.is_symlink() or file.stat().st_size > LARGEST_FILE:
                continue
            figure = Image.open(file).convert("RGBA")
            figure = figure.crop(figure.getbbox()).convert("RGBa")
            figure.thumbnail((112, 112))
            if min(figure.size) > 30 and "maze" not in file.name:
                red, green, blue, alpha = figure.split()
                yield Image.merge("RGBA", (blue, green, red, alpha))


def photographs() -> Iterator[Image.Image]:
    files = sorted((SHARE / "backgrounds/mate/nature").glob("*.jpg"))
    files += [max(folder.glob("*.jpg"), default=Path()) for folder in
              sorted(SHARE.glob("wallpapers/*/contents/images"))]
    for file in filter(Path.is_file, files):
        picture = Image.open(file)
        picture.thumbnail((720, 720))
        yield Image.merge("RGB", picture.convert("RGB").split()[::-1])


def write(out: BinaryIO) -> None:
    for source in (glyphs, clip_art, photographs):
        for image in source():
            out.write(struct.pack("=3i", len(image.mode), image.height, image.width))
            out.write(image.tobytes())
