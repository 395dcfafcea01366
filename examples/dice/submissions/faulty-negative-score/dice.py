import os
import random


def account_exists(name, password):
    with open("users.txt") as file:
        for line in file:
            if line.strip() == name + "," + password:
                return True
    return False


def log_in(number, taken):
    while True:
        name = input(f"Player {number} name: ")
        password = input(f"Player {number} password: ")
        if not account_exists(name, password):
            print("Login failed")
        elif name == taken:
            print("Already logged in")
        else:
            print(f"Welcome, {name}")
            return name


def take_turn(name, score):
    input(f"{name}, press Enter to roll: ")
    first = random.randint(1, 6)
    second = random.randint(1, 6)
    print(f"{name} rolled {first} and {second}")
    score += first + second
    if (first + second) % 2 == 0:
        score += 10
    else:
        score -= 5
    print(f"{name} now has {score} points")
    return score


def roll_one(name):
    input(f"{name}, press Enter to roll: ")
    die = random.randint(1, 6)
    print(f"{name} rolled {die}")
    return die


def tie_break(name1, name2):
    while True:
        print("Tie-break")
        die1 = roll_one(name1)
        die2 = roll_one(name2)
        if die1 > die2:
            return name1
        if die2 > die1:
            return name2


def show_scores():
    scores = []
    if os.path.exists("scores.txt"):
        with open("scores.txt") as file:
            for line in file:
                if line.strip() != "":
                    name, score = line.strip().split(",")
                    scores.append((int(score), name))
    scores.sort(reverse=True)
    print("Top scores")
    if len(scores) == 0:
        print("No scores yet")
    for rank, (score, name) in enumerate(scores[:5], 1):
        print(f"{rank}. {name} {score}")


def play():
    name1 = log_in(1, None)
    name2 = log_in(2, name1)
    score1 = 0
    score2 = 0
    for number in range(1, 6):
        print(f"Round {number}")
        score1 = take_turn(name1, score1)
        score2 = take_turn(name2, score2)
    if score1 > score2:
        winner = name1
    elif score2 > score1:
        winner = name2
    else:
        winner = tie_break(name1, name2)
    best = max(score1, score2)
    print(f"{winner} wins with {best} points")
    with open("scores.txt", "a") as file:
        file.write(f"{winner},{best}\n")
    show_scores()


while True:
    print("1) Play  2) High score table  3) Quit")
    choice = input("Choice: ").strip()
    if choice == "1":
        play()
    elif choice == "2":
        show_scores()
    elif choice == "3":
        print("Goodbye")
        break
    else:
        print("Invalid choice")
