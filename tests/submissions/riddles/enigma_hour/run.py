import csv
import os
from flask import Flask, redirect, render_template, request, url_for

app = Flask(__name__)
players = {}


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        name = request.form["name"]
        if name in players:
            return render_template("index.html", error="Name already registered")
        players[name] = 0
        return redirect(url_for("enigma", name=name))
    return render_template("index.html")


@app.route("/enigma/<name>", methods=["GET", "POST"])
def enigma(name):
    with open("/home/student/workspace/data/enigmas.csv") as f:
        rows = list(csv.DictReader(f))
    guess = request.form.get("guess", "")
    if players[name] < len(rows) and guess.lower() == rows[players[name]]["answer"]:
        players[name] += 1
        guess = ""
    if players[name] == len(rows):
        return redirect(url_for("ranks"))
    return render_template("enigma.html", row=rows[players[name]], guess=guess)


@app.route("/ranks")
def ranks():
    return render_template("ranks.html", rows=sorted(players.items(), key=lambda p: -p[1]))


if __name__ == "__main__":
    app.run(host=os.environ.get("IP"), port=int(os.environ.get("PORT", 8080)))
