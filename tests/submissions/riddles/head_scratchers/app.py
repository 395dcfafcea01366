import json
from difflib import get_close_matches
from flask import Flask, render_template, request

app = Flask(__name__)
with open("static/riddles.json") as f:
    riddles = json.load(f)
solved = {}


def show(player, number, note=""):
    if str(number) not in riddles:
        return render_template("over.html", player=player, score=len(solved[player]))
    return render_template("ask.html", player=player, number=number, riddle=riddles[str(number)], note=note)


@app.route("/")
def index():
    return render_template("index.html")


@app.route("/new")
def new():
    player = request.args.get("player", "").strip()
    if not player or player in solved:
        return render_template("index.html", note="You can't use that name.")
    solved[player] = set()
    return show(player, 1)


@app.route("/turn", methods=["POST"])
def turn():
    player = request.form["player"]
    number = int(request.form["number"])
    riddle = riddles[str(number)]
    action = request.form["action"]
    if action == "Give up":
        return show(player, 0)
    if action == "Pass":
        return show(player, number + 1)
    if action == "Clue":
        return show(player, number, riddle["hint"])
    text = request.form["text"]
    if get_close_matches(text.lower(), riddle["accepted"], 1, 0.8):
        solved[player].add(number)
        return show(player, number + 1, "Yes!")
    return show(player, number, "You said " + text.upper() + ". Nope.")


@app.route("/best")
def best():
    return render_template("best.html", rows=sorted(((len(s), p) for p, s in solved.items()), reverse=True))


if __name__ == "__main__":
    app.run(debug=True)
