"""Start here."""
from hangman import Game, pick_word


def main():
    Game(pick_word()).run()


if __name__ == "__main__":
    main()
