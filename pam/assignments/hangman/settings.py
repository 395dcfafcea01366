"""What a hangman settings file can hold."""

from dataclasses import dataclass

from pam.assignments.hangman.wording import WORDINGS
from pam.runner import diagnosis
from pam.settings import ONE_LINE, Common, setting

LESSER_RULES = frozenset({"words", "uniform"})


@dataclass(frozen=True, kw_only=True)
class Points:
    """What each rule is worth. The descriptions are the rules' titles."""

    runs: int = setting(10, "Runs without crashing or hanging", minimum=0, maximum=1000)
    prompt: int = setting(10, "Asks with the exact prompt", minimum=0, maximum=1000)
    pauses: int = setting(10, "Waits only for guesses", minimum=0, maximum=1000)
    board: int = setting(10, "Shows the board before each prompt", minimum=0, maximum=1000)
    reveal: int = setting(15, "Reveals correct letters", minimum=0, maximum=1000)
    lives: int = setting(10, "Ends on the last wrong guess", minimum=0, maximum=1000)
    ending: int = setting(10, "Prints the right ending", minimum=0, maximum=1000)
    words: int = setting(15, "Takes its words from word_list.txt", minimum=0, maximum=1000)
    uniform: int = setting(10, "Gives every word the same chance", minimum=0, maximum=1000)


@dataclass(frozen=True, kw_only=True)
class Settings(Common):
    """One course's hangman."""

    points: Points = setting(Points, "Points for each rule.")
    games: int = setting(20, "Games in the battery.", minimum=1, maximum=200)
    lives: int = setting(7, "The wrong guess that ends the game.", minimum=1, maximum=15)
    prompt: str = setting(
        "Please enter your next guess: ",
        "The exact prompt. Quote it to keep a space at its end.",
        pattern=r"^[^\r\n*]*[^\s*][^\r\n*]*$",
        means="one line of text without a *",
    )
    win_message: str = setting("congratulations you win", "Printed after a win, in any case.", **ONE_LINE)
    lose_message: str = setting("you lose", "Printed after a loss, in any case.", **ONE_LINE)
    tolerate: tuple[str, ...] = setting(
        (), "Finding codes to demote to warnings.", choices=(*WORDINGS, *diagnosis.CODES)
    )
    word_list: str | None = setting(None, "The word list, relative to the settings file. PAM's own by default.")
