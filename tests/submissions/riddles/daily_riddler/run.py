import os
from flask import Flask, redirect, render_template, request

app = Flask(__name__)
users = {}


def get_riddle(number):
    with open("data/riddles.txt") as f:
        lines = f.readlines()
    if number * 2 >= len(lines):
        return None, None
    return lines[number * 2], lines[number * 2 + 1]


@app.route("/", methods=["GET", "POST"])
def index():
    if request.method == "POST":
        name = request.form["username"]
        if name in users:
            return render_template("index.html", error="That user exists")
        users[name] = {"name": name, "level": 0, "guesses": []}
        return redirect("/user/" + name)
    return render_template("index.html")


@app.route("/user/<name>", methods=["GET", "POST"])
def user(name):
    me = users[name]
    question, answer = get_riddle(me["level"])
    if question is None:
        return redirect("/leaderboard")
    if request.method == "POST":
        if request.form["solution"].lower() == answer:
            me["level"] += 1
        else:
            me["guesses"].append(request.form["solution"])
        return redirect("/user/" + name)
    return render_template("user.html", question=question, me=me)


@app.route("/leaderboard")
def leaderboard():
    return render_template("leaderboard.html", users=sorted(users.values(), key=lambda u: -u["level"]))


app.run(host=os.getenv("IP", "127.0.0.1"), port=int(os.getenv("PORT", "5000")))
