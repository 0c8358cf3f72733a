"""Binary STL files: 80 bytes of heading, a count, and then a record for each triangle."""

import numpy as np

from case.shapes import Array, areas

RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


def encode(surface: Array) -> bytes:
    records = np.zeros(len(surface), RECORD)
    outwards = areas(surface)
    records["normal"] = outwards / np.linalg.norm(outwards, axis=1, keepdims=True).clip(1e-12)
    records["corners"] = surface
    return b"sandless, in millimetres".ljust(80) + len(surface).to_bytes(4, "little") + records.tobytes()


def decode(data: bytes) -> Array:
    count = int.from_bytes(data[80:84], "little")
    return np.frombuffer(data, RECORD, count, offset=84)["corners"].astype(np.float64)
