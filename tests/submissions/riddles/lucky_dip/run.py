import csv
import os
import random
from difflib import SequenceMatcher
from flask import Flask, flash, redirect, render_template, request, session, url_for

app = Flask(__name__)
app.secret_key = os.environ.get("SECRET_KEY")
riddles = list(csv.reader(open("riddles.csv")))
points = {}


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        name = request.form["name"].strip().title()
        if name in points:
            flash(name + " is playing already")
        else:
            points[name] = 0
            order = list(range(len(riddles)))
            random.shuffle(order)
            session.update(name=name, order=order, misses=0, log=[])
            return redirect(url_for("dip"))
    return render_template("index.html")


@app.route("/dip")
def dip():
    if "name" not in session:
        return redirect("/")
    if not session["order"]:
        return render_template("empty.html")
    return render_template("dip.html", riddle=riddles[session["order"][0]][0])


@app.route("/dip", methods=["POST"])
def check():
    guess = request.form["guess"]
    ok = SequenceMatcher(None, guess.lower(), riddles[session["order"][0]][1]).ratio() >= 0.8
    if ok:
        points[session["name"]] += 1
    else:
        session["misses"] += 1
        session["log"] = session["log"] + [guess]
    if ok or session["misses"] == 2:
        session["order"] = session["order"][1:]
        session["misses"] = 0
    return render_template("result.html", ok=ok, guess=guess)


@app.route("/history")
def history():
    return render_template("history.html")


@app.route("/logout")
def logout():
    session.clear()
    return redirect("/")


@app.route("/table")
def league():
    return render_template("table.html", rows=sorted(points.items(), key=lambda p: p[1], reverse=True))


app.run(host=os.environ.get("IP"), port=int(os.environ.get("PORT", 5000)))
