import os
from flask import Flask, redirect, render_template, request

app = Flask(__name__)
WORDS = ['hourglass', 'sailboat', 'ladder', 'snowman']
levels = {}


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        name = request.form["username"]
        if name in levels:
            return render_template("index.html", taken=True)
        levels[name] = 0
        return redirect("/doodle/" + name)
    return render_template("index.html")


@app.route("/doodle/<name>", methods=["GET", "POST"])
def doodle(name):
    oops = False
    if request.method == "POST" and levels[name] < len(WORDS):
        if request.form["word"].lower() == WORDS[levels[name]]:
            levels[name] += 1
        else:
            oops = True
    if levels[name] == len(WORDS):
        return redirect("/scoreboard")
    return render_template("doodle.html", number=levels[name] + 1, oops=oops)


@app.route("/scoreboard")
def scoreboard():
    return render_template("scoreboard.html", rows=sorted(levels.items(), key=lambda r: -r[1]))


app.run(host=os.getenv("IP"), port=int(os.getenv("PORT", 5000)))
