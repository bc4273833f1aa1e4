"""Where the letters are on a QWERTY keyboard."""

_KEYS = {
    key: (column + row / 3, row)
    for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, key in enumerate(keys)
}


def key_distance(one: str, other: str) -> float:
    (x, y), (other_x, other_y) = _KEYS.get(one, (20, 0)), _KEYS.get(other, (-20, 0))
    return min(abs(x - other_x) + abs(y - other_y), 9)


NEIGHBOURS = {
    key: "".join(other for other in _KEYS if 0 < key_distance(key, other) < 1.7) for key in _KEYS
}
