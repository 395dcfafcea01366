import os
import json
import difflib
from flask import Flask, render_template, request, redirect, url_for, session

app = Flask(__name__)
app.secret_key = 'abc123'


def riddles():
    with open('data/riddles.json', encoding='utf-8') as f:
        return json.load(f)


def user_exists(username):
    with open('data/users.txt', 'r') as f:
        return username in f.readlines()


def board():
    with open('data/leaderboard.json') as f:
        return json.load(f)


def record(username, points):
    b = board()
    b[username] = points
    with open('data/leaderboard.json', 'w') as f:
        json.dump(b, f)


@app.route('/')
def index():
    return render_template('index.html')


@app.route('/signup', methods=['GET', 'POST'])
def signup():
    if request.method == 'POST':
        username = request.form['username'].lower()
        if user_exists(username):
            return render_template('index.html', form=True, error='This username is already taken')
        with open('data/users.txt', 'a') as f:
            f.write(username + '\n')
        session['username'] = username
        session['solved'] = []
        record(username, 0)
        return redirect(url_for('riddle', number=1))
    return render_template('index.html', form=True)


@app.route('/riddle/<int:number>', methods=['GET', 'POST'])
def riddle(number):
    if 'username' not in session:
        return redirect(url_for('signup'))
    if number > len(riddles()):
        return redirect(url_for('leaderboard'))
    r = riddles()[number - 1]
    state, guess = 'ask', ''
    if request.method == 'POST':
        guess = request.form['user_answer']
        state = 'wrong'
        if difflib.SequenceMatcher(None, guess.lower().strip(), r['answer']).ratio() >= 0.8:
            state = 'right'
            session['solved'] = list(set(session['solved'] + [number]))
            record(session['username'], len(session['solved']))
    return render_template('riddle.html', r=r, number=number, state=state, guess=guess)


@app.route('/leaderboard')
def leaderboard():
    top = sorted(board().items(), key=lambda x: x[1], reverse=True)[:5]
    return render_template('leaderboard.html', top=top)


if __name__ == '__main__':
    app.run(host=os.environ.get('IP'), port=int(os.environ.get('PORT')), debug=True)
