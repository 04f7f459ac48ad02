"""Makes the title picture from the map's data: `python -m tests.tools.pictures.panorama`."""

from itertools import groupby

from PIL import Image, ImageDraw

from conflict_tui.conflict2026.scenarios.geography import load_geography
from conflict_tui.ui.widgets import panorama
from conflict_tui.ui.widgets.panorama import EAST, NORTH, SOUTH, WEST

WIDTH, HEIGHT = 240, 160
KINDS = {"Israel": panorama.ISRAEL, "Iran": panorama.IRAN}


def raster():
    image = Image.new("L", (WIDTH, HEIGHT), ord(panorama.SEA))
    draw = ImageDraw.Draw(image)
    for outline in load_geography().outlines:
        kind = KINDS.get(outline.country, panorama.LAND)
        ring = outline.rings[0]
        corners = [
            ((lon - WEST) / (EAST - WEST) * WIDTH, (NORTH - lat) / (NORTH - SOUTH) * HEIGHT)
            for lon, lat in zip(ring[::2], ring[1::2], strict=True)
        ]
        draw.polygon(corners, fill=ord(kind))
    pixels = image.tobytes().decode()
    rows = (pixels[start : start + WIDTH] for start in range(0, len(pixels), WIDTH))
    return "".join(
        "".join(f"{len(list(run))}{kind}" for kind, run in groupby(row)) + "\n" for row in rows
    )


if __name__ == "__main__":
    panorama.RASTER.write_text(raster())
