import os
import random
from difflib import SequenceMatcher
from flask import Flask, redirect, render_template, request, url_for
from riddles import RIDDLES

app = Flask(__name__)
travellers = {}


class Traveller:
    def __init__(self, name):
        self.name = name
        self.points = 0
        self.left = random.sample(RIDDLES, len(RIDDLES))


@app.route("/")
def index():
    return render_template("index.html")


@app.route("/enter", methods=["GET", "POST"])
def enter():
    if request.method == "GET":
        return render_template("enter.html")
    name = request.form["traveller"]
    if name.lower() in travellers:
        return render_template("enter.html", known=True)
    travellers[name.lower()] = Traveller(name)
    return redirect(url_for("gate", who=name.lower()))


@app.route("/gate/<who>", methods=["GET", "POST"])
def gate(who):
    t = travellers[who]
    if not t.left:
        return render_template("end.html", t=t)
    if request.method == "POST":
        reply = request.form["reply"].strip()
        for solution in t.left[0]["solutions"]:
            if SequenceMatcher(None, reply.lower(), solution).ratio() >= 0.8:
                t.points += 10
                t.left.pop(0)
                return render_template("correct.html", who=who)
        return render_template("wrong.html", who=who, reply=reply)
    return render_template("gate.html", riddle=t.left[0])


@app.route("/ranking")
def ranking():
    return render_template("ranking.html", people=sorted(travellers.values(), key=lambda t: -t.points))


if __name__ == "__main__":
    app.run(os.getenv("IP"), int(os.getenv("PORT", "8080")), debug=True)
