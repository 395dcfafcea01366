import os
from difflib import SequenceMatcher
from flask import Flask, redirect, render_template, request, url_for

app = Flask(__name__)
FLOORS = {'I wear seven colours and only come out after a shower. What am I?': 'rainbow',
 'What has one eye but cannot see?': 'needle',
 'I am tall when I am young and short when I am old. What am I?': 'candle',
 'Which building has the most stories?': 'library',
 'What has to be broken before you can use it?': 'egg'}
climbers = {}


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        climbers[request.form["climber"]] = 0
        return redirect(url_for("floor", climber=request.form["climber"], n=0))
    return render_template("index.html")


@app.route("/floor", methods=["GET", "POST"])
def floor():
    climber = request.args["climber"]
    n = int(request.args["n"])
    if n == len(FLOORS):
        return render_template("rooftop.html", climber=climber)
    riddle = list(FLOORS)[n]
    if request.method == "POST":
        word = request.form["word"]
        if SequenceMatcher(None, word.lower(), FLOORS[riddle]).ratio() >= 0.8:
            climbers[climber] = n + 1
            return render_template("right.html", link=url_for("floor", climber=climber, n=n + 1))
        return render_template("wrong.html", word=word, link=url_for("floor", climber=climber, n=n))
    return render_template("floor.html", riddle=riddle, n=n)


@app.route("/climbers")
def board():
    return render_template("climbers.html", rows=sorted(climbers.items(), key=lambda c: c[1], reverse=True))


if __name__ == "__main__":
    app.run(host=os.getenv("IP"), port=int(os.getenv("PORT", 5000)))
