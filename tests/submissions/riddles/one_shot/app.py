from flask import Flask, render_template, request

app = Flask(__name__)

RIDDLES = [('What goes up when the rain comes down?', 'umbrella'),
 ('What has a neck but no head?', 'bottle'),
 ('What can you break without ever touching it?', 'promise'),
 ('What begins with an E but holds only one letter?', 'envelope'),
 ('What has hands but cannot clap?', 'clock'),
 ('Which building has the most stories?', 'library'),
 ('Smile at me and I always smile back. What am I?', 'mirror')]
names = []
finished = []


@app.route("/")
def index():
    return render_template("index.html")


@app.route("/start", methods=["POST"])
def start():
    name = request.form["name"]
    if name in names:
        return render_template("index.html", error="Please pick a different name.")
    names.append(name)
    return render_template("ask.html", name=name, i=0, score=0, question=RIDDLES[0][0])


@app.route("/answer", methods=["POST"])
def answer():
    name = request.form["name"]
    i = int(request.form["i"])
    score = int(request.form["score"])
    if request.form["answer"].strip().lower() == RIDDLES[i][1]:
        score += 1
        verdict = "Right!"
    else:
        verdict = "Wrong!"
    i += 1
    if i == len(RIDDLES):
        finished.append((score, name))
        return render_template("end.html", score=score, verdict=verdict)
    return render_template("ask.html", name=name, i=i, score=score, question=RIDDLES[i][0], verdict=verdict)


@app.route("/highscores")
def highscores():
    return render_template("highscores.html", rows=sorted(finished, reverse=True))


if __name__ == "__main__":
    app.run()
