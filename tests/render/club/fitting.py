"""Whether a club's picture fits."""


def fits(text):
    return len(text.encode("utf-16-le")) <= 2048
