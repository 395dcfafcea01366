import csv
import os
from difflib import SequenceMatcher
from flask import Flask, flash, redirect, render_template, request, session

app = Flask(__name__)
with open("data/quiz.csv", newline="") as f:
    QUIZ = list(csv.DictReader(f))


def read(filename):
    with open(filename) as f:
        return f.read().splitlines()


def add(filename, line):
    with open(filename, "a") as f:
        f.write(line + "\n")


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        user = request.form["user"]
        if user not in read("data/users.txt"):
            add("data/users.txt", user)
            session.update(user=user, number=0, tries=3)
            return redirect("/quiz")
        flash("Name not available")
    return render_template("index.html")


@app.route("/quiz", methods=["GET", "POST"])
def quiz():
    if "user" not in session:
        return redirect("/")
    if request.method == "POST" and session["number"] < len(QUIZ):
        given = request.form["answer"]
        right = QUIZ[session["number"]]["answer"]
        if SequenceMatcher(None, given.lower().strip(), right).ratio() >= 0.8:
            add("data/points.txt", session["user"])
            session["tries"] = 0
            flash("Correct!")
        else:
            session["tries"] -= 1
            flash("Incorrect: " + given)
            if session["tries"] == 0:
                flash("Out of tries. It was " + right)
        if session["tries"] == 0:
            session["number"] += 1
            session["tries"] = 3
    if session["number"] >= len(QUIZ):
        flash("Quiz complete")
        return redirect("/results")
    return render_template("quiz.html", row=QUIZ[session["number"]])


@app.route("/results")
def results():
    points = read("data/points.txt")
    rows = [(round(100 * points.count(u) / len(QUIZ)), u) for u in read("data/users.txt")]
    return render_template("results.html", rows=sorted(rows, reverse=True))


if __name__ == "__main__":
    app.secret_key = os.getenv("SECRET_KEY", "change-me")
    app.run(host=os.getenv("IP"), port=int(os.getenv("PORT", 5000)))
