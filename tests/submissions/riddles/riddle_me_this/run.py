import os
import json
from difflib import SequenceMatcher
from flask import Flask, render_template, request, redirect, abort

app = Flask(__name__)


def load(name):
    with open("data/" + name + ".json") as f:
        return json.load(f)


def save(players):
    with open("data/players.json", "w") as f:
        json.dump(players, f)


@app.route("/", methods=["GET", "POST"])
def index():
    error = ""
    if request.method == "POST":
        players = load("players")
        username = request.form["username"].strip()
        if username == "" or username in players:
            error = "Sorry, that username is taken."
        else:
            players[username] = {"score": 0, "wrong": []}
            save(players)
            return redirect("/game/" + username)
    return render_template("index.html", error=error)


@app.route("/game/<username>", methods=["GET", "POST"])
def game(username):
    players = load("players")
    riddles = load("riddles")
    if username not in players:
        abort(404)
    me = players[username]
    if request.method == "POST" and me["score"] < len(riddles):
        guess = request.form["message"]
        if SequenceMatcher(None, guess.lower(), riddles[me["score"]]["answer"]).ratio() >= 0.8:
            me["score"] += 1
            me["wrong"] = []
        else:
            me["wrong"].append(guess)
        save(players)
    if me["score"] == len(riddles):
        return redirect("/leaderboard")
    return render_template("game.html", username=username, me=me, riddle=riddles[me["score"]])


@app.route("/leaderboard")
def leaderboard():
    rows = sorted(load("players").items(), key=lambda p: p[1]["score"], reverse=True)
    return render_template("leaderboard.html", rows=rows)


app.run(host=os.getenv("IP"), port=int(os.getenv("PORT")), debug=True)
