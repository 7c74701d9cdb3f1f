from collections.abc import Callable
from typing import Any

document: Any
window: Any

def when(kind: str, targets: list[Any]) -> Callable[[Callable[[Any], None]], object]: ...
