"""The brief that students are given, which says what the course's settings ask for."""

from collections.abc import Sequence

from pam.assignments.hangman.settings import Settings
from pam.assignments.hangman.wordlist import WordList
from pam.results import Rule


def write(settings: Settings, rules: Sequence[Rule], script: str, word_list: WordList) -> str:
    duties = _duties(settings, word_list)
    rows = "".join(
        f"| `{rule.id}` | {rule.max_points} | {duties[rule.id].replace('|', '&#124;')} |\n" for rule in rules
    )
    named = "named" if settings.script else "named like"
    return (
        f"# Hangman\n\nWrite the game of hangman in Python 3, in a file {named} `{script}`.\n"
        "The program picks a secret word, and the player guesses it one letter at a time.\n\n"
        f"| Rule | Points | Your program must |\n|---|---|---|\n{rows}\n{_prompt(settings)}"
        "The rest is up to you: colours, pictures, delays, and what happens when a letter is guessed twice.\n"
    )


def _duties(settings: Settings, word_list: WordList) -> dict[str, str]:
    name = settings.list_name
    layout = "where they are all on one line" if word_list.is_one_line else "one a line"
    return {
        "runs": "Start, ask for a guess, and never crash, hang or print without end.",
        "prompt": "Ask for each guess with exactly the prompt below. Capitals and spaces count.",
        "pauses": 'Wait for nothing but guesses: no menu, no name, no "press Enter", no "play again".',
        "board": _board(settings),
        "reveal": "Show a correct letter in all its places and keep it there. End once the word is complete.",
        "lives": f"End the game on wrong guess number {settings.lives}. Correct guesses cost nothing.",
        "ending": f"After the last guess print {_any_of(settings.win_message)} if the word is complete, and otherwise "
        f"{_any_of(settings.lose_message)}. Capitals are up to you.",
        "words": f'Read the words from `{name}`, {layout}. Open it as `"{name}"`, with no folder.',
        "uniform": "Pick the word at random, so that every word has the same chance.",
    }


def _board(settings: Settings) -> str:
    mask = _any_of(settings.mask)
    word = f"show the word with one {mask} for each unknown letter, like `{settings.drawn('*a**a*')}`."
    if settings.board == "loose":
        return f"Before each prompt, {word} Spaces between the letters are up to you."
    return f"Just before each prompt, {word} Show no other {mask}."


def _prompt(settings: Settings) -> str:
    if not settings.has("prompt"):
        return ""
    line = settings.prompt.removesuffix("\n")
    then = "" if line == settings.prompt else ", and then a new line"
    return f'The prompt is the text between these quotes{then}:\n\n    "{line}"\n\n'


def _any_of(texts: Sequence[str]) -> str:
    return " or ".join(f"`{text}`" for text in texts)
