import random

from . import settings


def pick_word():
    with open(settings.WORD_FILE, encoding="utf-8-sig") as handle:
        words = handle.read().split()
    return words[int(random.random() * len(words))]
