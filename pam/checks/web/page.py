"""What a person sees on one page: its text, links and forms."""

import itertools
import re
from dataclasses import dataclass, field
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from pam.checks.web.transport import ORIGIN, inside_app

_UNSEEN = {"script", "style", "head", "template", "noscript", "option"}
_INLINE = {"a", "b", "i", "u", "em", "strong", "span", "small", "mark", "code", "sub", "sup", "font", "q", "abbr", "s"}
_CELLS = {"td", "th"}
_TYPED = ("text", "search", "email", "password", "number", "tel", "url")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")

_HIDING_CLASSES = {"hidden", "hide", "d-none", "invisible"}  # Bootstrap's and Materialize's.


@dataclass(frozen=True)
class Link:
    """A link that stays inside the app."""

    text: str
    url: str
    """Its path and query, such as `/riddle?number=2`."""


@dataclass(frozen=True)
class Form:
    """A form that submits to the app."""

    url: str
    fields: dict[str, str]
    """Each field that a person types into, by name, with its type, such as `text` or `password`."""
    buttons: tuple[str, ...]
    """The words on each button that submits it."""
    text: str
    """Its labels and placeholders."""
    number: int = field(repr=False)
    """Its place among all the page's forms."""


class Page:
    def __init__(self, url: str, status: int, html: str, refresh: str = "") -> None:
        self.address, self.status, self.html = url, status, html
        self.soup = BeautifulSoup(html, "lxml")
        self.text = _visible_text(self.soup)
        self._base = next((attribute(base, "href") for base in self.soup.find_all("base", href=True)), "")
        self.links = [
            Link(_words_on(anchor), target)
            for anchor in self.soup.find_all("a", href=True)
            if not attribute(anchor, "href").startswith("#") and (target := self.resolved(attribute(anchor, "href")))
        ]
        forms = (self._form(number, form) for number, form in enumerate(self.soup.find_all("form")))
        self.forms = [form for form in forms if form]
        self.refresh = self._refresh(refresh)

    def resolved(self, reference: str) -> str | None:
        """The path that a link on this page leads to, or None if it leaves the app."""
        try:
            url = inside_app(urljoin(urljoin(self.address, self._base if reference else ""), reference.strip()))
        except ValueError:
            return None
        return url and url.removeprefix(ORIGIN)

    def _form(self, number: int, form: Tag) -> Form | None:
        target = self.resolved(attribute(form, "action"))
        if target is None:
            return None
        typed = [each for each in form.find_all(["input", "textarea"]) if _is_typed_into(each)]
        words = [form.get_text(" ", strip=True), *(attribute(each, "placeholder") for each in typed)]
        fields = {attribute(each, "name"): kind_of(each) for each in typed}
        return Form(target, fields, tuple(map(_words_on, buttons_of(form))), " ".join(words).strip(), number)

    def _refresh(self, header: str) -> str | None:
        metas = [meta for meta in self.soup.find_all("meta") if attribute(meta, "http-equiv").lower() == "refresh"]
        found = re.search(
            r"url\s*=\s*['\"]?([^'\"]+)", header or attribute(metas[0], "content") if metas else header, re.I
        )
        return self.resolved(found[1]) if found else None


def attribute(tag: Tag, name: str) -> str:
    return str(tag.get(name) or "")


def kind_of(control: Tag) -> str:
    return attribute(control, "type").lower() or ("submit" if control.name == "button" else "text")


def buttons_of(form: Tag) -> list[Tag]:
    return [each for each in form.find_all(["input", "button"]) if kind_of(each) in ("submit", "image")]


def _words_on(tag: Tag) -> str:
    pictures = [attribute(picture, "alt") for picture in tag.find_all("img")]
    choices = [tag.get_text(" ", strip=True), attribute(tag, "value"), attribute(tag, "title"), *pictures]
    return " ".join(next(filter(None, choices), "").split())


def _is_unseen(tag: Tag) -> bool:
    return tag.name in _UNSEEN or tag.has_attr("hidden") or bool(_HIDING_STYLE.search(attribute(tag, "style")))


def _is_typed_into(control: Tag) -> bool:
    if not control.get("name") or kind_of(control) not in _TYPED:
        return False
    if control.has_attr("readonly") or control.has_attr("disabled"):
        return False
    # A whole form that is hidden is one that a script reveals, so only what lies inside the form counts.
    inside_form = [control, *itertools.takewhile(lambda tag: tag.name != "form", control.parents)]
    return not any(
        _is_unseen(tag) or _HIDING_CLASSES.intersection(tag.get_attribute_list("class")) for tag in inside_form
    )


def _visible_text(soup: BeautifulSoup) -> str:
    """One line for each block or row of a table. It does not recurse, since a page may nest without limit."""
    pieces: list[str] = []
    waiting: list[object] = [soup]
    while waiting:
        node = waiting.pop()
        if type(node) is NavigableString:
            pieces.append(re.sub(r"\s+", " ", node))
        elif type(node) is str:
            pieces.append(node)
        elif isinstance(node, Tag) and not _is_unseen(node):
            gap = _gap_around(node)
            shown = attribute(node, "value") if node.name == "input" and kind_of(node) in (*_TYPED, "submit") else ""
            waiting += [gap, *reversed(node.contents), shown, gap]
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return "\n".join(filter(None, lines))


def _gap_around(tag: Tag) -> str:
    if tag.name in _INLINE:
        return " " if tag.name in ("a", "span") and isinstance(tag.next_sibling, Tag) else ""
    return " " if tag.name in _CELLS else "\n"
