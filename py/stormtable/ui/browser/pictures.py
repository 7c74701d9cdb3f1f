"""Shrinks a picture that the user has chosen to a portrait of a few kB."""

from typing import Any

from pyscript import document, window

_SIDE_PX = 128
_QUALITY = 0.75
_BEHIND_CLEAR_PARTS = "#171a2e"
_LARGEST_FILE = 30_000_000


async def shrunk(file: Any) -> str:
    """A square from its middle, as a JPEG's `data:` URL; empty if it cannot be read."""
    if file.size > _LARGEST_FILE:
        return ""
    try:
        image = await window.createImageBitmap(file)
    except Exception:  # Whatever the browser throws for a file that it cannot decode.
        return ""
    canvas = document.createElement("canvas")
    canvas.width = canvas.height = _SIDE_PX
    pen = canvas.getContext("2d")
    pen.fillStyle, pen.imageSmoothingQuality = _BEHIND_CLEAR_PARTS, "high"
    pen.fillRect(0, 0, _SIDE_PX, _SIDE_PX)
    side = min(image.width, image.height)
    left, top = (image.width - side) / 2, (image.height - side) / 4  # A face is above the middle.
    pen.drawImage(image, left, top, side, side, 0, 0, _SIDE_PX, _SIDE_PX)
    image.close()
    return str(canvas.toDataURL("image/jpeg", _QUALITY))
