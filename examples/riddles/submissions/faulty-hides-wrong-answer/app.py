from flask import Flask, redirect, request
from fuzzywuzzy import fuzz
from markupsafe import escape

app = Flask(__name__)
RIDDLES = [
    ("What has cities but no houses, and rivers but no water?", "atlas"),
    ("What goes up when the rain comes down?", "umbrella"),
    ("What grows shorter the longer it burns?", "candle"),
    ("What runs all round a garden and never moves?", "fence"),
]
solved = {}


@app.route("/")
def home():
    return '<h1>Riddle trail</h1> <a href="/join">Join in</a> <a href="/top">Top players</a>'


@app.route("/join")
def join():
    name = request.args.get("who", "")
    if name and name not in solved:
        solved[name] = 0
        return redirect(f"/play/{name}")
    note = "Somebody already uses that name." if name else "Who are you?"
    return f'<p>{note}</p> <form><input name="who"> <input type="submit" value="Go"></form>'


@app.route("/play/<name>", methods=["GET", "POST"])
def play(name):
    if solved[name] == len(RIDDLES):
        return '<p>That was the last one.</p> <a href="/top">Top players</a>'
    question, answer = RIDDLES[solved[name]]
    if request.method == "GET":
        return f'<p>{question}</p> <form method="post"><input name="try"> <button>Check</button></form>'
    typed = request.form["try"]
    if fuzz.ratio(typed.lower(), answer) >= 80:
        solved[name] += 1
        return f'<p>Yes!</p> <a href="/play/{escape(name)}">Next riddle</a>'
    return f'<p>No.</p> <a href="/play/{escape(name)}">Try again</a>'


@app.route("/top")
def top():
    names = sorted(solved, key=solved.get, reverse=True)
    return "<h1>Top players</h1>" + "".join(f"<p>{escape(name)}: {solved[name]}</p>" for name in names)
