"""Numbers and times in a message."""


def signed(points: int) -> str:
    return f"{points:+d}".replace("-", "−") if points else "0"


def number(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def relative_time(time: float) -> str:
    """Discord shows it as "in 2 minutes", in the reader's language."""
    return f"<t:{int(time)}:R>"
