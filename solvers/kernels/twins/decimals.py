"""Writes out millions of scores."""


def write_decimals(numbers: bytes) -> str:
    """Native 32-bit numbers, with a comma and a space between them."""
    return ", ".join(map(str, memoryview(numbers).cast("I")))
