"""Tell a request for a guess from any other question, and get past the other questions."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from pam.assignments.hangman import wordlist
from pam.assignments.hangman.read import boards
from pam.assignments.hangman.settings import Settings
from pam.runner.transcript import Place, Turn

_YES_NO = re.compile(r"\by(es)?\W{1,4}(or\W+)?no?\b|[(\[]\w{1,4} ?/ ?n\w{0,3}[)\]]|\b(would|do|shall) (you|we)\b.*\?")
_AGAIN = re.compile(r"\b(play|go|start)\b.*\bagain\b|another (game|round|go|word)|\breplay|\brestart|new game|^again")
_PRESS = re.compile(r"^\W*(press|hit)\b(?!.*\bletter)|\b(enter|return|any key)\W* to \w")
_OTHER = re.compile(r"\b(name|ready|difficulty|how many|how old|file ?name)\b|\b1\b.*\b2\b.*\bword")
_GUESS = re.compile(r"\b(letters?|guess|character|char|alphabet)\b")
_ASKS_FOR_LETTER = re.compile(r"^\W*(what|which) (\w+ )?letter|\b(guess|enter|type|pick|choose) an? (\w+ )?letter")
_MENU = re.compile(r"\b(menu|option|choice|choose|select|level|mode|continue|start|begin|category)\b")
_OPTION = re.compile(r"(?<![\w/])[\[(]?(\d|[a-z])[\]).:=]\W*([a-z][a-z ]*)|\b(\d|[a-z])'? (?:to|for) ([a-z]+)")
_DETOUR = re.compile(r"\b(whole|entire|full|the) word\b|\b(hint|clue|solve|give up|quit)\b")
_LEAVE = re.compile(r"quit|exit|stop|leave|\bno\b|\bend\b")
_NOT_WORDS = re.compile(r"\S*[*_]\S*|\d+|\b\w\b|[^\w\s]")

Kind = Literal["guess", "maybe-guess", "pause"]
Stage = Literal["before", "during", "after"]


@dataclass
class Manner:
    """What the first games taught about this program's questions, by their `key`."""

    kinds: dict[object, Kind] = field(default_factory=dict)
    refused: dict[object, int] = field(default_factory=dict)  # How many answers led nowhere.


def last_line(text: str) -> tuple[int, str]:
    """Where the last line with words starts, and that line."""
    end = len(text)
    while end > 0:
        start = text.rfind("\n", 0, end) + 1
        if _NOT_WORDS.sub("", text[start:end][-300:]).strip():
            return start, text[start:end]
        end = start - 1
    return len(text), ""


def key(turn: Turn) -> object:
    """The same for each time that a question is asked."""
    return turn.asked_at, " ".join(_NOT_WORDS.sub(" ", turn.text.rpartition("\n")[2][-300:].lower()).split())


def squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def asks_to_play_again(turn: Turn) -> bool:
    return bool(_AGAIN.search(last_line(turn.text)[1][-300:].lower()))


def classify(turn: Turn, prompt: str, manner: Manner, guess_places: Collection[Place | None]) -> Kind:
    if turn.text.endswith((prompt, prompt + "\n")):
        return "guess"
    question = last_line(turn.text)[1][-300:].lower()
    if squeezed(question).endswith(squeezed(prompt) or prompt):
        return "guess"
    if kind := manner.kinds.get(key(turn)):
        return kind
    if _ASKS_FOR_LETTER.search(question) and not re.search(r"y/n|yes/no|\b1\b.*\b2\b", question):
        return "guess"
    if any(pattern.search(question) for pattern in (_YES_NO, _AGAIN, _PRESS, _OTHER)):
        return "pause"
    if turn.asked_at and turn.asked_at in guess_places and not _MENU.search(question):
        return "guess"
    if _GUESS.search(question):
        return "maybe-guess"
    likely = prompt in turn.text or (boards.looks_like_one(turn.text) and not _MENU.search(question))
    return "maybe-guess" if likely else "pause"


def answers(turn: Turn, stage: Stage, settings: Settings) -> list[str]:
    """Answers to try in turn: to get into a game, to stay in it, or to leave after it."""
    question, text = last_line(turn.text)[1][-300:].lower(), turn.text[-1000:].lower()
    options = [(a or c, b or d) for a, b, c, d in _OPTION.findall(text)]
    leaving = [choice for choice, label in options if _LEAVE.search(label)]
    playing = [choice for choice, label in options if re.search("play|start|new|letter|begin", label)]
    agree, decline = (["yes", "y"], ["no", "n"]) if re.search(r"\byes\b", question) else (["y", "yes"], ["n", "no"])
    if pair := re.search(r"[(\[](\w{1,4}) ?/ ?(n\w{0,3})[)\]]", question):  # Its own words, in any language.
        agree, decline = [pair[1], *agree], [pair[2], *decline]
    if stage == "after":
        tries = [*(() if _YES_NO.search(question) else leaving), *decline, "q", "quit", "exit", "0", ""]
    elif re.search(r"how many (lives|guesses|tries|attempts)", question):
        tries = [str(settings.lives)]
    elif re.search(r"\bfile", question):
        tries = [wordlist.FILE_NAME]
    elif _YES_NO.search(question):
        go_on = stage == "before" or re.search("continue|keep|go on|carry on|letter", question)
        tries = [*agree, "Y", *decline, "1"] if go_on and not _DETOUR.search(question) else [*decline, *agree]
    elif _PRESS.search(question) and not playing:
        tries = ["", "y", "1"]
    else:
        named = re.findall(r"""['"(/]([a-z]+)(?=['"/,)])""", question)
        tries = [*playing, *named, "y", "1", "yes", "play", "start", "easy", "2", "5", ""]
    return list(dict.fromkeys(tries))
