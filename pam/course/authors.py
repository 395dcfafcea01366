"""Work out whose a graded file or folder is, from its name. A guess never gives anybody a mark."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from pam.course.roster import Person

_FROM_MOODLE = re.compile(r"([^_]*)_(\d+)_assignsubmission_.*")


@dataclass(frozen=True)
class Match:
    """People are given by their place in the list that `Authors` was made from."""

    authors: Sequence[int] = ()
    """Who gets the mark: a student, a group or nobody."""
    doubtful: Sequence[int] = ()
    """Whom the instructor should look at."""


def name_parts(name: str) -> list[str]:
    """The words of a name, without capitals, accents or apostrophes."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", unaccented))


def _given_name_first(name: str) -> list[str]:
    last, _, first = name.partition(",")
    return name_parts(f"{first} {last}")


def _if_only_one(candidates: Sequence[int]) -> Match:
    return Match(authors=candidates) if len(candidates) == 1 else Match(doubtful=candidates)


class Authors:
    """Matches the names of one assignment's submissions to people."""

    def __init__(
        self, people: Sequence[Person], repositories: Mapping[str, Sequence[int]], names: Sequence[str], title: str
    ) -> None:
        self._people, self._repositories = people, repositories
        self._accounts: defaultdict[str, list[int]] = defaultdict(list)
        self._participants: defaultdict[str, list[int]] = defaultdict(list)
        self._full_names: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        self._surnames: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        for number, person in enumerate(people):
            self._index(number, person)
        names = [name.lower() for name in dict.fromkeys(names)]
        self._prefix, self._explained = _prefix(names, {*self._accounts, *repositories})
        words = Counter(word for name in names for word in set(name_parts(name)[2:]))
        self._title_words = {word for word, count in words.items() if count > 1} | set(name_parts(title))
        hand_ins = {(found[1], found[2]) for found in map(_FROM_MOODLE.fullmatch, names) if found}
        self._moodle_names = Counter(name for name, _ in hand_ins)

    def _index(self, number: int, person: Person) -> None:
        for account in {person.identifier.lower(), person.email.lower(), person.username.lower()} - {""}:
            self._accounts[account].append(number)
        if person.participant:
            self._participants[person.participant].append(number)
        if parts := _given_name_first(person.name):
            self._full_names[tuple(sorted(parts))].append(number)
        # A surname may have several words, so a person stands under every one that their name allows.
        for cut in range(1, len(parts)):
            self._surnames["".join(parts[cut:]), parts[0][0]].append(number)

    def of(self, submission: str) -> Match:
        """A submission is named after a repository, an account, a Moodle hand-in or a person."""
        name = submission.lower()
        if name in self._repositories:
            return Match(self._repositories[name])
        if name in self._accounts:
            return _if_only_one(self._accounts[name])
        if found := _FROM_MOODLE.fullmatch(name):
            return self._by_moodle_folder(found[1], found[2])
        if candidates := self._accounts.get(name.removeprefix(self._prefix)):
            if len(candidates) == 1 and self._explained == 1:  # A prefix that explains one name may be a coincidence.
                return Match(authors=candidates, doubtful=candidates)
            return _if_only_one(candidates)
        match = self._by_name(name_parts(name))
        if match.authors or match.doubtful:
            return match
        return Match(doubtful=self._accounts.get(re.split("[-_/]", name)[-1], []))

    def _by_moodle_folder(self, name: str, participant: str) -> Match:
        if participant in self._participants:
            return _if_only_one(self._participants[participant])
        candidates = self._full_names.get(tuple(sorted(name_parts(name))), [])
        has_another_number = any(self._people[number].participant for number in candidates)
        if has_another_number or self._moodle_names[name] > 1:
            return Match(doubtful=candidates)
        return _if_only_one(candidates)

    def _by_name(self, parts: list[str]) -> Match:
        """Surname_Initial_Title is certain if one person fits, and what follows the initial is no part of a name."""
        sure, unsure = set(), set()
        for cut in range(1, len(parts)):
            namesakes = self._surnames.get(("".join(parts[:cut]), parts[cut]), [])
            rest = parts[cut + 1 :]
            if not rest or rest[0] in self._title_words:
                sure.update(namesakes)
            else:
                unsure.update(namesakes)
            unsure.update(self._full_names.get(tuple(sorted(parts[: cut + 1])), []))
        candidates = sorted(sure | unsure)
        return _if_only_one(candidates) if sure else Match(doubtful=candidates)


def _prefix(names: list[str], accounts: Container[str]) -> tuple[str, int]:
    """The assignment's prefix, and how many names it explains. Both it and the usernames may hold hyphens."""
    starts = Counter(name[: cut.end()] for name in names for cut in re.finditer("[-_]", name))
    shared_by_most = [prefix for prefix, count in starts.items() if 2 * count > len(names)]
    explained = {}
    for prefix in sorted(shared_by_most, key=len):
        explained[prefix] = sum(name.startswith(prefix) and name.removeprefix(prefix) in accounts for name in names)
    return max(explained.items(), key=lambda pair: pair[1], default=("", 0))
