from typing import NamedTuple

class Code(NamedTuple):
    matrix: tuple[bytearray, ...]

def encode(content: str, *, error: str, micro: bool, mask: int) -> Code: ...
