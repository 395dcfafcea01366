import json
from difflib import SequenceMatcher
from flask import Flask, flash, redirect, render_template, request, session

app = Flask(__name__)
app.config["SECRET_KEY"] = "box"
riddles = json.load(open("riddles.json"))["riddles"]
players = {}


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        name = request.form["username"]
        if name not in players:
            players[name] = 0
            session["name"] = name
            return redirect("/box")
        flash("Name taken")
    return render_template("index.html")


@app.route("/box", methods=["GET", "POST"])
def box():
    name = session.get("name")
    if name not in players:
        return redirect("/")
    if players[name] == len(riddles):
        return redirect("/board")
    riddle = riddles[players[name]]
    if request.method == "POST":
        if SequenceMatcher(None, request.form["answer"].lower(), riddle["a"]).ratio() >= 0.8:
            players[name] += 1
        else:
            flash(request.form["answer"] + " is wrong")
        return redirect("/box")
    return render_template("box.html", riddle=riddle)


@app.route("/board")
def board():
    return render_template("board.html", players=players)


if __name__ == "__main__":
    app.run(port=5001)
