"""Read moves and results in a student's own words."""

import re
from functools import cache

ROCK, PAPER, SCISSORS = MOVES = ("rock", "paper", "scissors")
BEATS = {ROCK: SCISSORS, PAPER: ROCK, SCISSORS: PAPER}
WIN, LOSS, TIE = "the player wins", "the computer wins", "it is a tie"
OPPOSITE = {WIN: LOSS, LOSS: WIN}
NAME, NONSENSE = "Tester", "banana"

WORD = {ROCK: r"rocks?|stone|🪨|✊|👊", PAPER: r"papers?|📄|📃|📜|🧻|✋|🖐", SCISSORS: r"s[ck]?is+[oe]r+s?|✂|✌"}
ANY_MOVE = rf"(?<![a-z])(?:{'|'.join(WORD.values())})(?![a-z])"
PAUSE = r"\b(press|hit)\b.*\b(enter|return|any key)\b|\b(enter|return)\W* to (continue|start|begin|play|see|reveal)"
REFUSAL = (
    r"invalid|(n't|not) (understand|know|recogni[sz]e)|not (a |an )?(valid|move|option|choice)|incorrect|try again"
    r"|(wrong|bad|unknown) (input|choice|move)"
)

PLAYER = rf"you|your|yours|u|player|user|human|{NAME.lower()}"
COMPUTER = r"computer|computers|comp|cpu|bot|ai|pc|robot|machine|opponent|enemy|system|program|python|i|me|my"
PICKS = r"cho+se[sn]?|choo?sed|choices?|pick(?:s|ed)?|play(?:s|ed)|move|select(?:s|ed|ion)|thr[oe]ws?|went|shows?|used"
LOSES = r"loo?ses?|lost|loo?ser|loss|defeat|(?:were|was|got|been|are|is|re) (?:beat|beaten|defeated|crushed)"
WINS = (
    r"wins?|won|winner|victory|victorious|beats?|defeat(?:s|ed)|smash(?:es)?|crush(?:es)?|covers?|cuts?|wraps?|breaks?"
    r"|blunts?|scores|scored|(?:gets?|got|takes?|earns?|gains?|score) (?:a|the|this|that|one) (?:point|round|one)"
)
TIES = rf"\b(?:tie|tied|draw|drew|drawn|stalemate|deadlock|(?:nobody|no ?one|neither) wins|no winner)\b(?! {ANY_MOVE})"
TONES = {WIN: r"well done|congrat|good job|nice|hooray|yay", LOSS: r"sorry|better luck|too bad|unlucky|oh no"}
OF_PLAYERS, OF_MOVES, BARE = range(3)  # What a result is said of: "You win", "Rock wins" or just "Win".
COUNTED = r"wins?|won|loss(?:es)?|lost|loses|ties?|tied|draws?|drawn"


@cache
def moves_in(text):
    return frozenset(move for move in MOVES if re.search(rf"(?<![a-z])(?:{WORD[move]})(?![a-z])", text.lower()))


def tidied(text):
    """In lower case, with no tallies such as "Wins: 0", which would read as results."""
    text = re.sub(r"\b(player|p) ?(1|one)\b", "player", text.lower().replace("’", "'"))
    text = re.sub(r"\b(player|p) ?(2|two)\b", "computer", text).replace("a.i.", "ai")
    text = re.sub(r"\b(round|game) #?\d+|\b(1|one) point\b", lambda part: part[1] or "a point", text)
    return re.sub(rf"\b(?:{COUNTED})[ \t]*[:=]?[ \t]*\d+|\d+[ \t]*(?:(?:game|round)s? )?(?:{COUNTED})\b", "#", text)


@cache
def stated_results(text, computer, move):
    """Each result that the text states, with its line. Words about players outrank those about moves.

    `computer` is a pattern for the computer's names, and `move` is the player's move, if there was one.
    """
    ranked = {}
    for line in text.split("\n"):
        statements = re.sub(r"[^.!?]*\?", "", tidied(line))
        for clause in re.split(rf"[.!,;|]|\b(?:and|so|but)(?= (?:the )?(?:{PLAYER}|{computer}|it)\b)", statements):
            rank, result = clause_result(clause, computer, move)
            is_about_computer = rank == BARE and re.search(rf"\b({computer})\b", statements)
            if result and not is_about_computer:
                ranked.setdefault(rank, {}).setdefault(result, line.strip())
    return ranked[min(ranked)] if ranked else {}


def clause_result(clause, computer, move):
    """How much this part of a sentence is to be trusted (the lowest rank is best), and the result that it states."""
    if re.search(TIES, clause):
        return OF_PLAYERS, TIE
    if re.search(r"n't|\b(not|never|no|if|next|will|to win|first to|who)\b", clause):
        return OF_PLAYERS, None
    who = rf"\b(?:(?P<player>{PLAYER})|(?P<computer>{computer}))\b"
    award = re.search(
        rf"(?:winner\W*(?:\w+\W+){{0,4}}?|(?:point|win|victory|round|goes|\+1) (?:to|for) (?:the )?){who}", clause
    )
    if award:
        return OF_PLAYERS, WIN if award["player"] else LOSS
    verb = re.search(rf"\b(?:(?P<loses>{LOSES})|{WINS})\b", clause)
    if not verb:
        return OF_PLAYERS, None
    rank, result = subject_of(clause[: verb.start()], who, move)
    return rank, OPPOSITE.get(result) if verb["loses"] else result


def subject_of(words, who, move):
    """How sure it is, and the result if whoever these words end on has won."""
    subjects = list(re.finditer(rf"{who}(?:'s)?(?: {ANY_MOVE})?|{ANY_MOVE}", words))
    if not subjects:
        is_bare = not re.search(r"[a-z]", re.sub(r"\b(result|outcome|round|game|it|that|s|is|a|an)\b", "", words))
        return BARE, WIN if is_bare else None
    subject = subjects[-1]
    if subject["player"] or subject["computer"]:
        return OF_PLAYERS, WIN if subject["player"] else LOSS
    if move is None:
        return OF_MOVES, None
    return OF_MOVES, WIN if moves_in(subject[0]) == {move} else LOSS


def result_by_score(text, computer):
    """After one round the score tells who won it, as in `You: 1  Computer: 0`."""
    scores = []
    for who in (PLAYER, computer):
        score = re.search(rf"\b(?:{who})\b(?:'s)?(?: (?:score|points|wins))?(?: is)?[ :=]*([01])\b", text.lower())
        if not score:
            return None
        scores.append(score[1])
    return {"10": WIN, "01": LOSS, "00": TIE}.get("".join(scores))


def pictures(lines):
    return {line for line in lines if len(line) > 2 and not re.search("[A-Za-z0-9]", line)}


def question_of(text):
    """The last line with words in it."""
    return next((line.strip().lower() for line in reversed(text.split("\n")) if re.search("[A-Za-z]", line)), "")


def right_result(move, theirs):
    if move == theirs:
        return TIE
    return WIN if BEATS[move] == theirs else LOSS
