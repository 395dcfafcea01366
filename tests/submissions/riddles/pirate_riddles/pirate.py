import os
from datetime import datetime
from flask import Flask, render_template, redirect, request, session, flash, url_for
from riddles import RIDDLES

app = Flask(__name__)
app.secret_key = "yohoho"


def top_ten():
    crew = []
    with open("data/highscores.txt") as f:
        for line in f:
            name, gold, day = line.strip().split("|")
            crew.append({"name": name, "gold": int(gold), "day": day})
    crew.sort(key=lambda c: c["gold"], reverse=True)
    return crew[:10]


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        session["pirate"] = request.form["pirate"].replace("|", "").title()
        session["island"] = 0
        session["gold"] = 0
    if "pirate" in session:
        return render_template("index.html", aboard=True)
    return render_template("index.html")


@app.route("/voyage", methods=["GET", "POST"])
def voyage():
    if "pirate" not in session:
        return redirect("/")
    if session["island"] == len(RIDDLES):
        return redirect(url_for("treasure"))
    riddle = RIDDLES[session["island"]]
    if request.method == "POST":
        if request.form["answer"].lower().strip() in riddle["answers"]:
            session["gold"] += 5
            session["island"] += 1
            flash("Aye, that be right!")
            if session["island"] == len(RIDDLES):
                with open("data/highscores.txt", "a") as f:
                    f.write("%s|%s|%s\n" % (session["pirate"], session["gold"], datetime.now().strftime("%d/%m/%Y")))
        else:
            session["gold"] = max(0, session["gold"] - 1)
            flash("Arr, wrong! Have another go.")
        return redirect(url_for("voyage"))
    return render_template("voyage.html", riddle=riddle)


@app.route("/treasure")
def treasure():
    return render_template("treasure.html", crew=top_ten())


@app.route("/abandon_ship")
def abandon_ship():
    session.clear()
    return redirect("/")


if __name__ == "__main__":
    app.run(host=os.environ.get("IP"), port=int(os.environ.get("PORT")), debug=True)
