from flask import Flask, render_template, request, redirect
import json

app = Flask(__name__)
riddles = json.load(open("riddles.json"))
questions = list(riddles)
scores = {}
current = 0
wrong = []


@app.route("/", methods=["GET", "POST"])
def index():
    global current, wrong
    if request.method == "POST":
        name = request.form["name"]
        if name in scores:
            return render_template("index.html", msg="Name in use!")
        scores[name] = 0
        current = 0
        wrong = []
        return redirect("/riddle/" + name)
    return render_template("index.html")


@app.route("/riddle/<name>", methods=["GET", "POST"])
def riddle(name):
    global current, wrong
    if request.method == "POST" and current < len(questions):
        if request.form["answer"].lower() == riddles[questions[current]]:
            scores[name] += 1
            current += 1
            wrong = []
        else:
            wrong.append(request.form["answer"])
    if current >= len(questions):
        return redirect("/scores")
    return render_template("riddle.html", question=questions[current], wrong=wrong)


@app.route("/scores")
def show_scores():
    return render_template("scores.html", scores=sorted(scores.items(), key=lambda x: x[1], reverse=True))


app.run(debug=True)
