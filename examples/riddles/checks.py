"""A riddle quiz on the web, with the student's own routes, forms, wording and riddles.

The answers are read from the submission's data, and the way through the app is found as a visitor would find it.
A rule fails only on something that was seen for certain. Otherwise a person is asked.
"""

import re

from riddle_board import board_urls, order_on, other_rows
from riddle_data import find_riddles
from riddle_player import JOINING, Player, is_elsewhere

import pam

WRONG, OTHER_WRONG = "xylograph", "submarine"
found = {}  # What earlier checks have learned. PAM runs this file afresh for each submission.


@pam.check("A named player reaches a riddle", points=15)
def starts(program):
    found["riddles"] = find_riddles(program.files)
    home = program.start_app().browser()
    home.visit("/")
    if home.status >= 400:
        home.fail(f'Your app has no home page: "/" answers with status {home.status}.')
    links = [link for link in home.links if link.url != "/" and not is_elsewhere(link.text, link.url)]
    links.sort(key=lambda link: not re.search(JOINING, f"{link.text} {link.url}".lower()))
    routes = [[], *([link.url] for link in links[:5]), *([form.url] for form in home.forms if not form.fields)]
    lost = None
    for route in routes:
        player = Player(program.start_app(), found["riddles"], "PlayerA")
        if player.give_name(route):
            player.go_on()
            if player.answer_form():
                found["route"] = route
                return
            lost = lost or player.browser
    if lost:
        require_page(lost, "giving a name")
    (lost or home).could_not_check("PAM could not find the way from your home page to a riddle.")


@pam.check("A right answer moves on", points=15, hint="Compare with the answer to the riddle that is being shown.")
def right_answers(program):
    player = join(program)
    for _ in range(min(3, max(len(found["riddles"]) - 1, 1))):
        riddle = known_riddle(player)
        step = player.solve()
        require_page(player.browser, "a right answer")
        if step.after == riddle and player.solve().after == riddle:  # A riddle that is drawn at random may come twice.
            player.browser.fail(f'After the right answer "{riddle.answers[0]}", your app asks the same riddle again.')
        if not step.asks and len(player.seen) == 1:
            player.browser.could_not_check("PAM could not find the way to the next riddle.")
        if not step.asks:
            return


@pam.check("A wrong answer earns nothing, and is shown back", points=15)
def wrong_answers(program):
    player = join(program)
    before = player.score()
    step = player.answer(WRONG)
    require_page(player.browser, "a wrong answer", at_least=404)
    found["wrong moves on"] = step.after not in (None, step.before)
    if None not in (before, player.score()) and player.score() > before:
        player.browser.fail(f'The wrong answer "{WRONG}" raises the score from {before} to {player.score()}.')
    if WRONG not in step.text.lower():
        if found["wrong moves on"] and is_taken_as_right(program, 0, WRONG) is None:
            player.browser.fail(f'Your app treats the wrong answer "{WRONG}" as it does the right one.')
        player.browser.fail(f'The wrong answer "{WRONG}" is not shown back to the player.')
    if before is None:
        require_no_point_on_board(program, player)


@pam.check("A near answer is accepted", points=10, hint="difflib.SequenceMatcher tells how alike two texts are.")
def near_answers(program):
    program.needs(right_answers)
    player = join(program)
    lengths = [len(riddle.answers[0]) for riddle in found["riddles"]]
    wanted = min(6, max(lengths, default=0))
    for solved in range(len(lengths)):
        if len(known_riddle(player).answers[0]) >= max(wanted, 4):
            break
        if not player.solve().asks or solved == len(lengths) - 1:
            player.browser.could_not_check("No answer is long enough for another to be 80% like it.")
    for change in (with_more, with_less):
        verdict = is_taken_as_right(program, solved, change)
        if verdict is None:
            program.needs(wrong_answers)
            program.could_not_check("PAM cannot tell from your pages whether an answer was accepted.")
        if not verdict[0]:
            verdict[1].browser.fail(f'"{verdict[2]}" is at least 80% like the answer, but is not accepted.')


@pam.check("The quiz ends without an error", points=10, hint="Check what happens when there is no next riddle.")
def finishes(program):
    program.needs(right_answers)
    player = join(program)
    play_to_the_end(player)
    require_page(player.browser, "the last riddle")


@pam.check("A name that is taken is refused", points=10, hint="Remember each name as soon as a player gives it.")
def unique_names(program):
    app = program.start_app()
    join(program, app)
    second = Player(app, found["riddles"], "PlayerA")
    second.give_name(found["route"])
    is_told = re.search(
        r"(?i)\btaken\b|already (in use|used|exist|regist|play)|in use|(another|different) (user)?name",
        second.browser.text,
    )
    if not second.answer_form() and (
        is_told or second.is_asked_for_a_name() or second.browser.status in (400, 403, 409)
    ):
        return
    second.go_on()
    if second.riddle or (second.answer_form() and not is_told):
        second.browser.fail('A second player gives the name "PlayerA" too, and is let in.')
    second.browser.could_not_check("PAM cannot tell whether the second player with this name was refused.")


@pam.check("Two players are kept apart", points=15, hint="A global variable is shared by everyone who visits.")
def two_players(program):
    program.needs(right_answers)
    if "wrong moves on" not in found:
        program.needs(wrong_answers)
    learn_order(program)
    app = program.start_app()
    one = join(program, app)
    one.solve()
    two = join(program, app, "PlayerB")
    if len(found["riddles"]) > 3:
        require_own_progress(one, one.solve(), moves_on=True)
    require_own_progress(one, one.answer(WRONG), moves_on=found["wrong moves on"])
    known_riddle(two)
    step = two.answer(OTHER_WRONG)
    if WRONG in step.text.lower():
        two.browser.fail(f'PlayerB is shown "{WRONG}", which was PlayerA\'s wrong answer.')
    require_own_progress(two, step, moves_on=found["wrong moves on"])
    if (two.score() or 0) > 0 and two.score() != score_after_one_wrong_answer(program):
        two.browser.fail(f"PlayerB has solved nothing, but is shown a score of {two.score()}.")
    if one.riddle and OTHER_WRONG in one.answer(WRONG).text.lower():
        one.browser.fail(f'PlayerA is shown "{OTHER_WRONG}", which was PlayerB\'s wrong answer.')


@pam.check("The leaderboard lists everyone, highest first", points=10)
def leaderboard(program):
    program.needs(right_answers)
    # The right order is neither that of joining nor that of the names, forwards or backwards.
    scores = {"PlayerC": 1, "PlayerB": 3, "PlayerA": 2} if len(found["riddles"]) > 3 else {"PlayerB": 1, "PlayerA": 2}
    app, players = program.start_app(), []
    for name, score in scores.items():
        players.append(join(program, app, name))
        for _ in range(score):
            if players[-1].riddle is None:
                program.needs(two_players)
            known_riddle(players[-1])
            players[-1].solve()
    browser = open_board(program, app, players)
    order = order_on(browser.text, scores)
    if missing := [name for name in scores if name not in order]:
        if other_rows(browser.text, scores) >= 5:
            browser.could_not_check(
                "Your leaderboard is already full, so PAM cannot tell whether new players get on it."
            )
        browser.fail(f"{missing[0]} has solved {scores[missing[0]]} and not finished, and is not on the leaderboard.")
    wanted = sorted(scores, key=scores.get, reverse=True)
    if order != wanted:
        program.needs(two_players)
        browser.fail(f"By their scores the order is {', '.join(wanted)}, but the leaderboard has {', '.join(order)}.")


def join(program, app=None, name="PlayerA"):
    """A player on their first riddle, in a fresh app unless one is given."""
    program.needs(starts)
    player = Player(app or program.start_app(), found["riddles"], name)
    player.give_name(found["route"])
    player.go_on()
    if player.answer_form() is None:
        player.browser.could_not_check(f"PAM could not get {name} to a riddle.")
    return player


def known_riddle(player):
    if player.riddle is None:
        player.browser.could_not_check("PAM cannot find this riddle and its answer as text in your files.")
    return player.riddle


def require_page(browser, after, at_least=400):
    if browser.status >= at_least:
        browser.fail(f"After {after}, your app goes to {browser.url}, which answers with status {browser.status}.")


def with_more(answer):
    article = "an" if answer[0].lower() in "aeiou" else "a"
    return f"{article} {answer}" if len(answer) >= 8 and " " not in answer else f"{answer}s"


def with_less(answer):
    return answer[:-1] if len(answer) >= 6 else with_more(answer)


def is_taken_as_right(program, solved, typed):
    """Whether an answer counts, the player who gave it, and the answer. None where right and wrong look alike.

    `typed` is the answer, or a function that makes it from the right one. `solved` riddles come first.
    """

    def attempt(make):
        player = join(program)
        while len(player.seen) <= solved or (callable(typed) and len(known_riddle(player).answers[0]) < 4):
            if player.solve().after in (None, *player.seen[:-1]):
                player.browser.could_not_check("PAM could not get back to the same place in the quiz.")
        text = make(known_riddle(player).answers[0])
        step = player.answer(text)
        return step.after != step.before, player.words_of(step, text), player, text

    if ("wrong", solved) not in found:
        found["wrong", solved], found["right", solved] = attempt(lambda _: OTHER_WRONG), attempt(str)
    wrong, right = found["wrong", solved], found["right", solved]
    if wrong[:2] == right[:2]:
        return None
    moved, words, player, text = attempt(typed if callable(typed) else lambda _: typed)
    if wrong[0] != right[0]:
        return moved == right[0], player, text
    from_right, from_wrong = (((words - other[1]) + (other[1] - words)).total() for other in (right, wrong))
    return None if from_right == from_wrong else (from_right < from_wrong, player, text)


def require_no_point_on_board(program, player):
    """Where the riddle's page shows no score, a point for a wrong answer can show only on the leaderboard."""
    for url in board_urls([player], program.files)[:1]:
        try:
            player.browser.visit(url)
        except pam.Failure:
            return  # That is for `leaderboard` to report.
        row = re.search(rf"(?im)^\W*(?:\d+\W+)?{player.name}\W+(\d+)(?: points?| pts)?$", player.browser.text)
        if row and int(row[1]) > 0:
            player.browser.fail(
                f"After one wrong answer and no right one, the leaderboard gives {player.name} {row[1]}."
            )


def score_after_one_wrong_answer(program):
    player = join(program)
    player.answer(OTHER_WRONG)
    return player.score()


def learn_order(program):
    """The first riddles as a lone player meets them, and whether the next lone player meets the same."""
    orders = []
    for _ in range(2):
        player = join(program)
        for _ in range(3):
            if player.riddle:
                player.solve()
        orders.append(player.seen)
    found["order"], found["is shuffled"] = orders[0], orders[0] != orders[1]


def require_own_progress(player, step, *, moves_on):
    """The player must be where they would be if nobody else were playing."""
    if step.after is None:
        if step.asks or len(player.seen) < len(found["riddles"]) - 1:
            player.browser.could_not_check(f"PAM lost {player.name}'s way while two were playing.")
        return
    order = found["order"]
    is_in_order = player.seen[:-1] == order[: len(player.seen) - 1] and len(order) >= len(player.seen) > 1
    if moves_on and step.after == player.seen[-1] != step.before:
        if not is_in_order or found["is shuffled"] or step.after == order[len(player.seen) - 1]:
            return
    elif not moves_on and step.after == step.before:
        return
    player.browser.fail(f"While another player is in the quiz, {player.name} is moved to the wrong riddle.")


def play_to_the_end(player):
    for _ in range(len(found["riddles"]) + 3):
        riddle = known_riddle(player)
        step = player.solve()
        if not step.asks:
            return
        if step.after == riddle and len(player.seen) == len(found["riddles"]):
            player.browser.fail("After the right answer to the last riddle, your app asks that riddle again.")
        if step.after in player.seen[:-1] or step.after == riddle:
            break
    player.browser.could_not_check("PAM could not reach the end of the quiz.")


def open_board(program, app, players):
    """A browser on the leaderboard. A page that is not named as one counts only if it lists all the players."""
    browser, names = players[-1].browser, [player.name for player in players]
    named = None
    for url in [*board_urls(players[::-1], program.files), "/"]:
        browser.visit(url)
        if browser.status < 400 and len(order_on(browser.text, names)) == len(names) and (url != "/" or not named):
            return browser
        if url != "/" and browser.status < 400 and re.search("(?i)leader|high ?score|rank|hall", url + browser.text):
            named = named or url
    if named:
        browser.visit(named)
        return browser
    program.needs(finishes)
    finisher = join(program, app, "PlayerD")
    play_to_the_end(finisher)
    for url in board_urls([finisher], {})[:1]:
        finisher.browser.visit(url)
    if re.search("(?i)leader|high ?scores|hall of", finisher.browser.text) and order_on(
        finisher.browser.text, ["PlayerD"]
    ):
        return finisher.browser
    if not any(re.search("(?i)leader|high_?score|rank|sort", text) for text in program.files.values()):
        finisher.browser.fail("Your app has no leaderboard.")
    return finisher.browser.could_not_check("PAM could not find your leaderboard.")
