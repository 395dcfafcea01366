import os
from flask import Flask, flash, redirect, render_template, request, session

app = Flask(__name__)
app.secret_key = os.getenv("SECRET", "secret123")
with open("data/riddles.txt") as f:
    rows = [row.strip() for row in f]
riddles = list(zip(rows[::2], rows[1::2]))
scores = {}


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        if request.form["username"] in scores:
            flash("Try another username")
        else:
            session["username"] = request.form["username"]
            scores[session["username"]] = 0
            return redirect("/riddles")
    return render_template("index.html")


@app.route("/riddles", methods=["GET", "POST"])
def play():
    user = session.get("username")
    if user is None:
        return redirect("/")
    if scores[user] >= len(riddles):
        return render_template("winner.html")
    question, answer = riddles[scores[user]]
    if request.method == "POST":
        if request.form["answer"].strip().lower() == answer:
            scores[user] += 1
            return render_template("correct.html")
        with open("data/incorrect.txt", "a") as f:
            f.write(request.form["answer"] + "\n")
    with open("data/incorrect.txt") as f:
        incorrect = f.readlines()
    return render_template("riddles.html", question=question, incorrect=incorrect)


@app.route("/leaderboard")
def leaderboard():
    return render_template("leaderboard.html", scores=scores)


if __name__ == "__main__":
    app.run(host=os.getenv("IP"), port=int(os.getenv("PORT")), debug=True)
