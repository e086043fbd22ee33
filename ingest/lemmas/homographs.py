"""Forms that are two words, told apart by their neighbors: "a rose" and "the sun rose"."""


def settle(text: bytes) -> bytes:
    return text
