import json
from difflib import SequenceMatcher
from flask import Flask, flash, redirect, render_template, request, session

app = Flask(__name__)
app.secret_key = "bendy"
riddles = json.load(open("data/riddles.json"))
players = {}


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        name = request.form["playerName"]
        if name in players:
            flash("This name has been used")
            return redirect("/")
        players[name] = 0
        session["name"] = name
        session["index"] = 0
        return redirect("/question")
    return render_template("index.html")


@app.route("/question", methods=["GET", "POST"])
def question():
    if "name" not in session:
        return redirect("/")
    if session["index"] == len(riddles):
        return redirect("/scores")
    text, answer = riddles[session["index"]]
    if request.method == "POST":
        guess = request.form["playerAnswer"]
        if SequenceMatcher(None, guess.lower(), answer).ratio() >= 0.8:
            flash("Good thinking!")
            session["index"] += 1
        else:
            flash("Sorry, " + guess + " is incorrect.")
        players[session["name"]] += 1
        return redirect("/question")
    return render_template("question.html", text=text, score=players[session["name"]])


@app.route("/scores")
def scores():
    return render_template("scores.html", rows=sorted(players.items(), key=lambda p: p[1]))


if __name__ == "__main__":
    app.run()
