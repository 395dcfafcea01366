import json
import os
from difflib import SequenceMatcher
from flask import Flask, redirect, render_template, request, session

app = Flask(__name__)
app.secret_key = os.getenv("SECRET", "pictures")
pictures = json.load(open("data/pictures.json"))
games = []


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        games.append({"player": request.form["player"], "score": 0})
        session["game"] = len(games) - 1
        return redirect("/picture")
    return render_template("index.html")


@app.route("/picture", methods=["GET", "POST"])
def picture():
    if "game" not in session:
        return redirect("/")
    game = games[session["game"]]
    missed = None
    if request.method == "POST" and game["score"] < len(pictures):
        guess = request.form["guess"]
        if SequenceMatcher(None, guess.lower(), pictures[game["score"]]["answer"]).ratio() >= 0.8:
            game["score"] += 1
        else:
            missed = guess
    if game["score"] == len(pictures):
        return redirect("/top")
    return render_template("picture.html", image=pictures[game["score"]]["image"], missed=missed)


@app.route("/top")
def top():
    return render_template("top.html", games=sorted(games, key=lambda g: -g["score"]))


if __name__ == "__main__":
    app.run(host=os.getenv("IP"), port=int(os.getenv("PORT", 5000)))
