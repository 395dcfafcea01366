from dataclasses import dataclass
from random import choice
@dataclass
class Move:
    name: str
    beats: str
MOVES = [Move("rock", "scissors"), Move("paper", "rock"), Move("scissors", "paper")]
def read():
    while True:
        t = input("Move (rock/r, paper/p, scissors/s): ").lower()
        for m in MOVES:
            if t in (m.name, m.name[0]):
                return m
        print(f"Could not understand {t!r}")
if __name__ == "__main__":
    h, c = read(), choice(MOVES)
    print(f"🧑 You: {h.name}\n🤖 Robot: {c.name}")
    print("🤝 Draw" if h == c else "🏆 The winner is: " + ("You" if h.beats == c.name else "Robot"))
