"""The words of every hangman finding. The reader has programmed for ten hours: give a hint, not the solution."""

from typing import NamedTuple

from pam.results import Finding
from pam.runner.diagnosis import at
from pam.runner.transcript import Place


class Wording(NamedTuple):
    rule: str
    message: str
    fix: str
    kind: str = "error"  # or "near-miss", an error worth a human look, or "warning"


_COPY_PROMPT = "Write input({prompt})."
_COUNT = "Check the number that your count starts from and stops at, and that only a wrong guess changes it."
_PLAIN_OPEN = 'Keep the list beside your script and write open("word_list.txt").'

WORDINGS = {
    "no-guess": Wording(
        "runs", "Your program ends without asking for a guess.",
        "Ask with input({prompt}). If your game is in a function, call it at the end of the file.",
    ),
    "odd-guess": Wording(
        "runs", "Your program breaks when the player types {what}. This costs no points.",
        "Check what was typed before you use it.", "warning",
    ),
    "prompt-spacing": Wording("prompt", "Your prompt has {what}.", _COPY_PROMPT, "near-miss"),
    "prompt-case": Wording("prompt", "Your prompt has the wrong capital letters.", _COPY_PROMPT, "near-miss"),
    "prompt-wording": Wording("prompt", "Your prompt is not the one in the assignment.", _COPY_PROMPT),
    "prompt-missing": Wording("prompt", "Your program waits for a guess without showing the prompt.", _COPY_PROMPT),
    "prompt-repeated": Wording(
        "prompt", "The prompt is also printed where no guess is read.", "Leave the prompt to input().", "warning"
    ),
    "text-after-prompt": Wording(
        "prompt", "There is more text between the prompt and the place where the player types.", _COPY_PROMPT, "warning"
    ),
    "pause-before": Wording(
        "pauses", "Your program asks something else before the first guess.",
        "Remove this input(), so that the game starts straight away.",
    ),
    "pause-during": Wording(
        "pauses", "Your program stops for something that is not a guess.",
        "Remove this input(). Only guesses may wait for the player.",
    ),
    "pause-after": Wording(
        "pauses", "Your program waits for the player after the game is over.",
        "Remove this input(), so that the program ends after one game.",
    ),
    "starts-again": Wording(
        "pauses", "Your program starts another game instead of ending.", "Play one game, then let the program end."
    ),
    "board-missing": Wording(
        "board", "The word is not shown before {when}.",
        "Print the word, with a * for each unknown letter, just before every prompt.",
    ),
    "board-after-prompt": Wording(
        "board", "The word is shown after the prompt.", "Print the word first, then ask for the guess."
    ),
    "board-symbol": Wording("board", "Unknown letters are shown as {mask}.", "Show one * for each unknown letter."),
    "board-spacing": Wording(
        "board", "The word is shown {how}.", 'Print it as one piece of text. "".join(...) joins a list with no gaps.'
    ),
    "text-after-board": Wording(
        "board", "Other text comes between the word and the prompt.",
        "Remove it or print it earlier, so that the word is the last thing before the prompt.",
    ),
    "board-twice": Wording(
        "board", "The word is shown twice between two guesses.", "Print it in one place only: just before the prompt."
    ),
    "stray-star": Wording(
        "board", "This prints a * besides the word just before the prompt.",
        "Decorate with another symbol, such as = or -, and show the word only once.",
    ),
    "letter-not-shown": Wording(
        "reveal", "The correct guess {letter} is not shown in the word.",
        "Update the word after each guess and before you print it. Check that both use the same upper or lower case.",
    ),
    "letter-partly-shown": Wording(
        "reveal", "The letter {letter} is in the word more than once, but not every place is shown.",
        "Go through every position of the word, first to last. If you use index() or find(), they give only one.",
    ),
    "letter-forgotten": Wording(
        "reveal", "The letter {letter} was shown and is now hidden again.",
        "Remember all the guesses so far, not only the last one.",
    ),
    "board-changed": Wording(
        "reveal", "The word changes in a way that the guess does not explain.",
        "Change only the places where the guessed letter belongs.",
    ),
    "never-complete": Wording(
        "reveal", "Some * stay hidden whichever letter from a to z is guessed, so the game cannot be won.",
        "Check that a correct guess is stored, and that guess and word use the same upper or lower case.",
    ),
    "newline-in-word": Wording(
        "reveal", "The word has one * too many: the newline at the end of its line in the file counts as a letter.",
        "Remove the newline from each word, for example with strip().",
    ),
    "no-end-when-complete": Wording(
        "reveal", "The word is complete, but your program asks for another guess.",
        "After each guess, check whether any letter is still hidden, and leave the loop if none is.",
    ),
    "too-few-lives": Wording("lives", "The game ends before wrong guess number {lives}.", _COUNT),
    "too-many-lives": Wording("lives", "The game goes on after wrong guess number {lives}.", _COUNT),
    "hit-costs-life": Wording(
        "lives", "The game ends on a correct guess while letters are still hidden.",
        "Take a life only when the letter is not in the word.",
    ),
    "win-message": Wording("ending", "After a win, your program does not print {wanted}.", "{advice}"),
    "lose-message": Wording("ending", "After a loss, your program does not print {wanted}.", "{advice}"),
    "both-endings": Wording(
        "ending", "Your program prints both the win and the lose message.",
        "Choose between them with if and else, so that only one is printed.",
    ),
    "win-called-loss": Wording(
        "ending", "The player completed the word, but your program prints the lose message.",
        "Decide the ending by whether the word is complete.",
    ),
    "loss-called-win": Wording(
        "ending", "Your program prints the win message while letters are still hidden.",
        "Print it only when every letter of the word has been guessed.",
    ),
    "list-name": Wording("words", "Your program opens {name} instead of word_list.txt.", _PLAIN_OPEN, "near-miss"),
    "list-path": Wording("words", "Your program opens the word list with a folder in front.", _PLAIN_OPEN, "near-miss"),
    "words-pasted": Wording(
        "words", "Your words do not come from word_list.txt: with other words in that file, yours stayed the same.",
        "Remove the words from your script, and read them from word_list.txt.",
    ),
    "word-not-in-list": Wording(
        "words", "Your game can use a word that is not in word_list.txt.",
        "Use each line of the file as it is, less its newline, and add no words of your own.",
    ),
    "word-cut": Wording(
        "words", "Your game cuts a letter off the word.",
        "Remove only the newline from each line, for example with strip().",
    ),
    "list-not-split": Wording(
        "words", "Your game uses the whole of word_list.txt as one word.",
        "The file has one word on each line. Split it into lines first.",
    ),
    "blank-word": Wording(
        "words", "Your game can choose an empty word.",
        'The file ends with a newline, so split("\\n") leaves an empty last item. Use split() or splitlines().',
    ),
    "other-list-fails": Wording(
        "words", "Your game does not work with other words in word_list.txt.",
        "Rely on nothing about the words except that there is one on each line.",
    ),
    "list-edited": Wording(
        "words", "Your copy of word_list.txt differs from the course's list, which is the one that was played.",
        "Test your game with the course's list.", "warning",
    ),
    "secret-shown": Wording(
        "reveal", "Your program shows the secret word before the first guess.",
        "Remove this print now that you have finished testing.", "warning",
    ),
    "same-word": Wording("uniform", "Your game always chooses {word}.", "{advice}"),
    "word-never-drawn": Wording(
        "uniform", "{words} {never}.",
        "Check that every line gets into your list, and that the choice covers positions 0 to len(words) - 1.",
    ),
    "uneven-draw": Wording(
        "uniform", "{likely} {ratio} {unlikely}.", "Choose once, from the whole list, with each word in it once."
    ),
}  # fmt: skip


def say(code: str, place: Place | None, expected: str | None, actual: str | None, **values: object) -> Finding:
    rule, message, fix, kind = WORDINGS[code]
    return Finding(
        rule=rule, code=code, level="warning" if kind == "warning" else "error",
        message=message.format(**values), fix=fix.format(**values),
        expected=expected, actual=actual, near_miss=kind == "near-miss", **at(place),
    )  # fmt: skip


def count(number: int, thing: str, things: str | None = None) -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"
