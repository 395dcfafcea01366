# Student_A, assignment 2
import random


def load():
    words = []
    f = open('word_list.txt')
    line = f.readline()
    while line != '':
        words.append(line.rstrip('\n'))
        line = f.readline()
    f.close()
    return words


words = load()
answer = words[random.randint(1, len(words)) - 1]
display = list('*' * len(answer))
bad = 0
while True:
    print(''.join(display))
    x = input('Please enter your next guess: ')
    if x not in list(answer):
        bad += 1
    for n, ch in enumerate(answer):
        if ch == x:
            display[n] = x
    if bad == 7:
        print('you lose')
        quit()
    if display == list(answer):
        print('congratulations you win')
        quit()
