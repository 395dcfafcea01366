import json
import os
from difflib import get_close_matches
from flask import Flask, redirect, render_template, request, session

app = Flask(__name__)
app.secret_key = os.environ.get("SECRET", "twice")
questions = json.load(open("questions.json"))
board = {}


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        name = request.form["name"]
        if name in board:
            return render_template("index.html", error="Name is taken")
        board[name] = 0
        session["game"] = {"name": name, "position": 0}
        return redirect("/think")
    return render_template("index.html")


@app.route("/think", methods=["GET", "POST"])
def think():
    if "game" not in session:
        return redirect("/")
    game = session["game"]
    if game["position"] >= len(questions):
        return redirect("/leaderboard")
    question = questions[game["position"]]
    wrong = None
    if request.method == "POST":
        if get_close_matches(request.form["answer"].lower(), question["answers"], cutoff=0.8):
            game["position"] += 1
            board[game["name"]] = game["position"]
            return redirect("/think")
        wrong = request.form["answer"]
    return render_template("think.html", question=question, wrong=wrong)


@app.route("/leaderboard")
def leaderboard():
    return render_template("leaderboard.html", rows=sorted(board.items(), key=lambda b: -b[1]))


if __name__ == "__main__":
    app.run(host=os.environ.get("IP"), port=int(os.environ.get("PORT", 5000)))
