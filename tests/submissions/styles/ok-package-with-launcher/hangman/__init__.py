from .game import Game
from .words import pick_word

__all__ = ["Game", "pick_word"]
