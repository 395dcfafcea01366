import difflib
import os
from flask import Flask, flash, redirect, render_template, request, session, url_for

app = Flask(__name__)
app.secret_key = os.environ.get("SECRET")

text = open("riddles.txt").read().splitlines()
questions = text[0::2]
answers = text[1::2]
scores = {}


@app.route("/")
def home():
    return render_template("home.html")


@app.route("/join", methods=["POST"])
def join():
    nick = request.form["nick"]
    if nick in scores:
        flash("Somebody already has that nickname")
        return redirect(url_for("home"))
    scores[nick] = 0
    session["nick"] = nick
    session["n"] = 0
    return redirect(url_for("play"))


@app.route("/play", methods=["GET", "POST"])
def play():
    if "nick" not in session:
        return redirect(url_for("home"))
    n = session["n"]
    if n >= len(questions):
        return render_template("done.html", score=scores[session["nick"]], total=n)
    if request.method == "GET":
        return render_template("play.html", question=questions[n], n=n)
    if "quit" in request.form:
        session.clear()
        return redirect(url_for("home"))
    if "hint" in request.form:
        flash("It starts with " + answers[n][0])
    elif "skip" in request.form:
        session["n"] = n + 1
    elif "check" in request.form:
        guess = request.form["guess"]
        if difflib.get_close_matches(guess.lower(), [answers[n].lower()], cutoff=0.8):
            scores[session["nick"]] += 1
            session["n"] = n + 1
            flash("Well done!")
        else:
            flash('"{}" is not it.'.format(guess))
    return redirect(url_for("play"))


@app.route("/hall-of-fame")
def fame():
    names = sorted(scores, key=scores.get, reverse=True)
    return render_template("fame.html", names=names, scores=scores, total=len(questions))


if __name__ == "__main__":
    app.run(host=os.environ.get("IP", "127.0.0.1"), port=int(os.environ.get("PORT", 5000)))
