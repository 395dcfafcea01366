import difflib
from flask import Flask, redirect, render_template, request, session

app = Flask(__name__)
app.secret_key = "milk and two sugars"

QUESTIONS = ['I have twelve leaves and lose one every month. What am I?',
 'Where does Friday come before Thursday?',
 'I follow you in the sun and leave you in the dark. What am I?',
 'What goes up when the rain comes down?']
ANSWERS = ['calendar', 'dictionary', 'shadow', 'umbrella']
totals = {}


@app.route("/", methods=["GET", "POST"])
def index():
    message = ""
    if request.method == "POST" and "alias" in request.form:
        if request.form["alias"] in totals:
            message = "Alias already chosen."
        else:
            totals[request.form["alias"]] = 0
            session.update(alias=request.form["alias"], at=0, bad=[])
            return redirect("/")
    elif request.method == "POST" and session.get("at", 4) < 4:
        response = request.form["response"]
        if difflib.SequenceMatcher(a=response.lower().strip(), b=ANSWERS[session["at"]]).ratio() * 100 >= 80:
            totals[session["alias"]] += 25
            session["at"] += 1
            session["bad"] = []
        else:
            session["bad"] = session["bad"] + [response]
        return redirect("/")
    ranking = sorted(totals.items(), key=lambda t: t[1], reverse=True)
    return render_template("index.html", message=message, questions=QUESTIONS, ranking=ranking)


if __name__ == "__main__":
    app.run(host="127.0.0.1", port=8000)
