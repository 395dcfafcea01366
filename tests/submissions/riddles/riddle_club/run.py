import os
from difflib import SequenceMatcher
from flask import Flask, redirect, render_template, request, url_for

app = Flask(__name__)
DATA = os.path.join(os.path.dirname(os.path.abspath(__file__)), "data")


def get_lines(name):
    with open(os.path.join(DATA, name)) as f:
        return f.read().splitlines()


def members():
    result = {}
    for line in get_lines("members.txt"):
        name, score = line.rsplit(",", 1)
        result[name] = int(score)  # the last line for a name wins
    return result


def record(name, score):
    with open(os.path.join(DATA, "members.txt"), "a") as f:
        f.write("%s,%d\n" % (name, score))


@app.route("/")
def index():
    return render_template("index.html")


@app.route("/signup", methods=["GET", "POST"])
def signup():
    if request.method == "GET":
        return render_template("signup.html")
    name = request.form["member"]
    if name in members():
        return render_template("signup.html", problem="We already have a member called that."), 409
    record(name, 0)
    return render_template("welcome.html", name=name)


@app.route("/club/<name>", methods=["GET", "POST"])
def club(name):
    n = members()[name]
    riddles = get_lines("riddles.txt")
    if n == len(riddles):
        return redirect(url_for("standings"))
    if request.method == "POST":
        said = request.form["said"]
        ok = SequenceMatcher(None, said.lower(), get_lines("solutions.txt")[n].lower()).ratio() >= 0.8
        if ok:
            record(name, n + 1)
        return render_template("verdict.html", ok=ok, said=said, name=name)
    return render_template("club.html", riddle=riddles[n])


@app.route("/standings")
def standings():
    return render_template("standings.html", rows=sorted(members().items(), key=lambda m: -m[1]))


if __name__ == "__main__":
    app.run(host=os.environ["IP"], port=int(os.environ["PORT"]))
