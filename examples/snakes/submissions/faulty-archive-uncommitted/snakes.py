import random
import sqlite3

LADDERS = {3: 40, 20: 58, 42: 94}
SNAKES = {32: 10, 45: 7, 97: 61}


def register(db):
    names = []
    while True:
        name = input("Player name (blank to start): ").strip()
        if name != "":
            names.append(name)
            db.execute("INSERT INTO players VALUES (?, ?, 0)", (len(names), name))
            db.commit()
            print(f"{name} is player {len(names)}")
        elif len(names) < 2:
            print("Need at least 2 players")
        else:
            return names


def print_board():
    for row in range(9, -1, -1):
        squares = list(range(row * 10 + 1, row * 10 + 11))
        if row % 2 == 1:
            squares.reverse()
        line = ""
        for square in squares:
            mark = " "
            if square in LADDERS:
                mark = "L"
            elif square in SNAKES:
                mark = "S"
            line = line + str(square).rjust(3) + mark
        print(line)


def move(name, square, roll):
    if square == 0:
        if roll == 1:
            print(f"{name} starts")
            return 1
        print(f"{name} needs a 1 to start")
        return 0
    target = square + roll
    if target > 100:
        print(f"{name} overshoots")
        return square
    if target in LADDERS:
        print(f"{name} climbs a ladder")
        return LADDERS[target]
    if target in SNAKES:
        print(f"{name} slides down a snake")
        return SNAKES[target]
    return target


def play(db, names):
    squares = [0] * len(names)
    while True:
        for i, name in enumerate(names):
            input(f"{name}, press Enter to roll: ")
            roll = random.randint(1, 6)
            print(f"{name} rolled {roll}")
            squares[i] = move(name, squares[i], roll)
            db.execute("UPDATE players SET square = ? WHERE turn = ?", (squares[i], i + 1))
            db.commit()
            print(f"{name} is on square {squares[i]}")
            if squares[i] == 100:
                print(f"{name} wins!")
                return


db = sqlite3.connect("snakes.db")
db.execute("CREATE TABLE IF NOT EXISTS players (turn INTEGER PRIMARY KEY, name TEXT, square INTEGER)")
db.execute("CREATE TABLE IF NOT EXISTS archive (turn INTEGER, name TEXT, square INTEGER)")
db.execute("DELETE FROM players")
db.commit()
names = register(db)
print_board()
play(db, names)
db.execute("INSERT INTO archive SELECT turn, name, square FROM players")
db.close()
