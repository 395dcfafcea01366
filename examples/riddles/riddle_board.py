"""Find a quiz's leaderboard, and read the order of the players on it."""

import re

from riddle_player import BOARD


def board_urls(players, files):
    """The pages that call themselves a leaderboard: those that a link leads to, and then those that none does."""
    links = {url: text for player in players for text, url in player.board_links.items()}
    linked = sorted(links, key=lambda url: "leader" not in f"{links[url]} {url}".lower())
    code = "\n".join(text for name, text in files.items() if name.endswith(".py"))
    routes = re.findall(r"""\.(?:route|get)\(\s*["'](/[^"'<]*)["']""", code)
    return list(dict.fromkeys([*linked, *(route for route in routes if re.search(BOARD, route.lower()))]))[:4]


def order_on(text, names):
    """The names that the page lists, from the top. A greeting may name a player once more, outside the list."""
    lines = text.lower().split("\n")
    places = {}
    for name in names:
        holding = [number for number, line in enumerate(lines) if name.lower() in line]
        listed = [
            number
            for number in holding
            if not re.search(r"hello|welcome|\bhi\b|logged|playing as|log ?out|well done|congrat|thanks", lines[number])
        ]
        if listed:
            scored = [number for number in listed if re.search(r"\d", lines[number])]
            number = (scored or listed)[-1]
            places[name] = number, lines[number].index(name.lower())
    return sorted(places, key=places.get)


def other_rows(text, names):
    """About how many other players it lists. A board of the best ten may have no room for new ones."""
    lines = text.lower().split("\n")
    return sum(bool(re.search(r"\d", line)) and not any(name.lower() in line for name in names) for line in lines)
