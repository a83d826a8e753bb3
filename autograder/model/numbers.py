"""Points and grades as people read them."""


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):g}"
