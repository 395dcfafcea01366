import random


def mask(word: str, letters: list) -> str:
    """Hide the letters that have not been guessed.

    >>> mask("apple", ["p"])
    '*pp**'
    """
    return "".join(map(lambda c: c if c in letters else "*", word))


def misses(word: str, letters: list) -> int:
    return len([c for c in letters if c not in word])


def play(word: str, ask=input) -> bool:
    letters = []
    while misses(word, letters) < 7:
        if mask(word, letters) == word:
            return True
        print(mask(word, letters))
        letters.append(ask("Please enter your next guess: "))
    return False


if __name__ == "__main__":
    with open("word_list.txt") as f:
        chosen = random.SystemRandom().choice(list(f)).strip()
    print("Congratulations you win" if play(chosen) else "You lose")
