"""A player who finds their own way through a quiz, knowing none of its routes or field names."""

import re
from collections import Counter
from typing import NamedTuple

from riddle_data import Riddle, squeezed

ONWARD = r"next|continue|start|begin|play|try again|retry|go\b|proceed|ready|enter|riddle|question|onward|quiz|game"
ELSEWHERE = (
    r"home|leader|score|rank|log ?(out|off)|sign ?out|quit|exit|give up|skip|pass\b|hint|reveal|show answer|restart"
    r"|reset|play again|start (again|over)|new (game|player)|about|contact|rules|help|how to|delete|clear|back to start"
    r"|abandon|leave|forfeit|profile|account"
)
JOINING = r"regist|sign ?up|join|new|start|play|begin|name|enter|log ?in"
BOARD = r"leader|score|rank|top\b|best|hall|standing|board|winners|table|results"
SIDE_FORM = r"search|subscri|newsletter|contact|feedback|your message|suggest|add (a|your) "
PASSWORD = "Placeholder1!"


class Step(NamedTuple):
    """What came of giving an answer."""

    text: str  # Of every page on the way.
    before: Riddle
    after: Riddle | None
    asks: bool  # Whether it ended on a page that wants an answer.


class Player:
    def __init__(self, app, riddles, name):
        self.browser, self.name, self._riddles = app.browser(), name, riddles
        self.seen = []  # The riddles so far.
        self.board_links = {}
        self._name_form = None
        self._home_links = set()
        self._side_forms = []  # What stands beside the name's form, and so asks for no answer.
        self._pages = []

    # Getting in.

    def give_name(self, route):
        """Go by these links from the home page, and fill in the form there. Returns whether there was one."""
        self._open("/")
        self._home_links = {link.url for link in self.browser.links}
        for url in route:
            self._open(url)
        forms = [form for form in self.browser.forms if form.fields and not is_side_form(form)]
        if not forms:
            return False
        form = self._name_form = max(forms, key=likeness_to_joining)
        others = [other for other in self.browser.forms if other != form and not asks_for_an_answer(other)]
        self._side_forms = [(other.fields, other.text) for other in others]
        self._pages = []
        values = {"password": PASSWORD, "email": f"{self.name.lower()}@example.org", "number": 20}
        self._submit(form, {field: values.get(kind, self.name) for field, kind in form.fields.items()})
        return True

    def is_asked_for_a_name(self):
        return any(self._is_name_form(form) for form in self.browser.forms)

    def _is_name_form(self, form):
        named = self._name_form
        if not named or form.fields != named.fields:
            return False
        # A refusal may show the form at another address, or with more words. An answer may go in a field so named too.
        if self._riddles_shown():
            return (form.url, form.text) == (named.url, named.text)
        return True

    def _riddles_shown(self):
        page = squeezed(self.browser.text)
        return [riddle for riddle in self._riddles if squeezed(riddle.question) in page]

    def answer_form(self):
        forms = [form for form in self.browser.forms if form.fields and not self._is_name_form(form)]
        forms = [form for form in forms if not is_side_form(form) and (form.fields, form.text) not in self._side_forms]
        forms = [form for form in forms if not re.search("(?i)e-?mail|password", str(form.fields))]
        likely = [form for form in forms if asks_for_an_answer(form)]
        named_again = [form for form in forms if all(re.search("(?i)name|user|player", field) for field in form.fields)]
        return next((form for form in [*likely, *forms] if form in likely or form not in named_again), None)

    # Playing.

    @property
    def riddle(self):
        """The riddle that the page asks. It may also show one that is over."""
        if self.answer_form() is None:
            return None
        shown = self._riddles_shown()
        fresh = [riddle for riddle in shown if riddle not in self.seen] or [
            each for each in self.seen if each in shown
        ][-1:]
        return max(fresh, key=lambda riddle: len(riddle.question)) if 0 < len(fresh) < 3 else None

    def go_on(self):
        """Take the likeliest ways on, until a page wants an answer or there is no way on."""
        tried = set()
        for _ in range(5):
            if self.answer_form() or self.is_asked_for_a_name() or not self._take_way_on(tried):
                break
        if (riddle := self.riddle) and riddle not in self.seen:
            self.seen.append(riddle)

    def answer(self, text):
        before, form = self.riddle, self.answer_form()
        self._pages = []
        self._submit(form, {max(form.fields, key=likeness_to_an_answer): text})
        self.go_on()
        return Step("\n".join(self._pages), before, self.riddle, self.answer_form() is not None)

    def solve(self):
        """Give the right answer. The data may hold it in other capitals than the app compares with."""
        riddle = self.riddle
        for text in list(dict.fromkeys([*riddle.answers, riddle.answers[0].lower()]))[:4]:
            step = self.answer(text)
            if step.after != riddle:
                break
        return step

    def _take_way_on(self, tried):
        browser = self.browser
        if browser.refresh and browser.refresh not in tried:
            tried.add(browser.refresh)
            self._open(browser.refresh)
            return True
        ways = [(words, form) for form in browser.forms if not form.fields for words in form.buttons]
        ways += [(link.text, link) for link in browser.links if link.url != "/"]
        ways = [
            (words, way) for words, way in ways if (words, way.url) not in tried and not is_elsewhere(words, way.url)
        ]
        if not ways:
            return False
        # Where no words say which way is on, the page's own link is likelier than the menu's, which comes first.
        ways = [each for each in ways if is_onward(each[0])] + [each for each in ways[::-1] if not is_onward(each[0])]
        words, way = max(ways, key=lambda each: each[1].url not in self._home_links)
        if way.url in self._home_links and not is_onward(words):
            return False
        tried.add((words, way.url))
        if hasattr(way, "buttons"):
            browser.submit({}, form=way, button=words)
        else:
            browser.follow(way)
        self._note_page()
        return True

    def _submit(self, form, values):
        buttons = [words for words in form.buttons if not re.search(ELSEWHERE, words.lower())]
        likely = [words for words in buttons if re.search("(?i)regist|sign ?up|submit|answer|guess|check", words)]
        self.browser.submit(values, form=form, button=next(iter(likely + buttons), None))
        self._note_page()

    def _open(self, url):
        self.browser.visit(url)
        self._note_page()

    def _note_page(self):
        self._pages.append(self.browser.text)
        for link in self.browser.links:
            if re.search(BOARD, f"{link.text} {link.url}".lower().replace("dashboard", "")):
                self.board_links.setdefault(link.text, link.url)

    # Reading.

    def score(self):
        """The score that the page shows, if it shows just one."""
        found = re.findall(
            r"(?i)\b(?:score|points)\b[^\w\n-]*(?:is |so far\W*)?\n?(-?\d+)|(-?\d+) points?\b", self.browser.text
        )
        scores = {int(one or other) for one, other in found}
        return scores.pop() if len(scores) == 1 else None

    def words_of(self, step, typed):
        """How the app reacted, without the riddles and answers, which differ from try to try."""
        text = step.text.lower().replace(typed.lower(), " ")
        for riddle in self._riddles:
            for part in (riddle.question, *riddle.answers):
                text = re.sub(rf"\b{re.escape(part.lower())}(?!\w)", " ", text)
        return Counter(re.findall(r"\w+", text))


def is_side_form(form):
    """Whether it is a search box or the like, which is no part of the quiz."""
    if any(re.search("(?i)answer|guess|user|player", field) for field in form.fields):
        return False
    return bool(re.search(SIDE_FORM, " ".join([*form.fields, *form.fields.values(), *form.buttons]).lower()))


def asks_for_an_answer(form):
    return bool(re.search("(?i)answer|guess", " ".join([*form.fields, form.text])))


def likeness_to_joining(form):
    words = f"{form.url} {form.text}".lower()
    takes_a_name = any(kind == "text" for kind in form.fields.values())
    return takes_a_name, bool(re.search(r"regist|sign ?up|new(?!s)", words))


def likeness_to_an_answer(field):
    is_bookkeeping = re.search(r"(?i)index|num|\bid\b|_id|score|attempt|count|name|level|correct|right", field)
    return not is_bookkeeping, bool(re.search("(?i)answer|guess", field))


def is_onward(words):
    return bool(re.search(ONWARD, words.lower()))


def is_elsewhere(words, url):
    return bool(re.search(ELSEWHERE, words.lower())) or bool(re.search("logout|reset|restart|delete|skip|quit", url))
