import json
import os
from difflib import SequenceMatcher

from flask import Flask, flash, redirect, render_template, request, session, url_for

app = Flask(__name__)
app.secret_key = os.environ.get("SECRET")

with open("data/riddles.json") as file:
    riddles = json.load(file)


def read_scores():
    with open("data/scores.json") as file:
        return json.load(file)


def save_score(name, score):
    scores = read_scores()
    scores[name] = score
    with open("data/scores.json", "w") as file:
        json.dump(scores, file)


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        name = request.form["username"].strip()
        if name in read_scores():
            flash("That name is taken.")
        elif name:
            session["name"] = name
            session["number"] = 0
            save_score(name, 0)
            return redirect(url_for("riddle"))
    return render_template("index.html")


@app.route("/riddle", methods=["GET", "POST"])
def riddle():
    if "name" not in session:
        return redirect(url_for("index"))
    if session["number"] == len(riddles):
        return redirect(url_for("leaderboard"))
    current = riddles[session["number"]]
    if request.method == "POST":
        guess = request.form["answer"]
        if SequenceMatcher(None, guess.lower().strip(), current["answer"]).ratio() >= 0.8:
            session["number"] += 1
            save_score(session["name"], session["number"])
            flash("Correct!")
        else:
            flash(f"{guess} is not right.")
        return redirect(url_for("riddle"))
    return render_template("riddle.html", riddle=current, score=session["number"])


@app.route("/leaderboard")
def leaderboard():
    rows = sorted(read_scores().items(), key=lambda row: row[1], reverse=True)
    return render_template("leaderboard.html", rows=rows)


if __name__ == "__main__":
    app.run(host=os.environ.get("IP"), port=int(os.environ.get("PORT")), debug=True)
