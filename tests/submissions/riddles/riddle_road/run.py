import os
from difflib import SequenceMatcher
from flask import Flask, redirect, render_template, request, url_for

app = Flask(__name__)
questions = [line.strip() for line in open("data/questions.txt")]
answers = [line.strip() for line in open("data/answers.txt")]
board = {}


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        name = request.form["username"]
        if name in board:
            return render_template("index.html", taken=name)
        board[name] = 0
        return redirect(url_for("step", name=name, number=1))
    return render_template("index.html")


@app.route("/<name>/<int:number>", methods=["GET", "POST"])
def step(name, number):
    attempt = ""
    if request.method == "POST":
        attempt = request.form["attempt"]
        if SequenceMatcher(None, attempt.lower(), answers[number - 1]).ratio() >= 0.8:
            board[name] = number
            return redirect(url_for("step", name=name, number=number + 1))
    if number - 1 > len(questions):
        return redirect(url_for("leaders"))
    return render_template("step.html", question=questions[number - 1], attempt=attempt)


@app.route("/leaders")
def leaders():
    rows = list(board.items())
    sorted(rows, key=lambda r: r[1], reverse=True)
    return render_template("leaders.html", rows=rows)


if __name__ == "__main__":
    app.run(host=os.environ.get("IP"), port=int(os.environ.get("PORT")), debug=True)
