import random
with open('words_list.txt', 'r') as myfile:
    data = myfile.read().split()
chosen = random.choice(data)
display = ['*' for letter in chosen]
incorrect = set()
while '*' in display and len(incorrect) != 7:
    print(display)
    user = input('Please enter your next guess: ')
    for index, letter in enumerate(chosen):
        if letter == user:
            display[index] = letter
    if user not in chosen:
        incorrect.add(user)
if len(incorrect) == 7:
    print('you lose')
else:
    print('congratulations you win')
