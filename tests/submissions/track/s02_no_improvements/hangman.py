import random
print('H A N G M A N')
while input('Type "play" to play the game, "exit" to quit: ') == 'play':
    secret = random.choice(['python', 'java', 'swift', 'javascript'])
    hint = list('-' * len(secret))
    lives = 8
    while lives and '-' in hint:
        print('\n' + ''.join(hint))
        ch = input('Input a letter: ')
        if ch in hint:
            print('No improvements')
            lives -= 1
        elif ch in set(secret):
            for i, c in enumerate(secret):
                if c == ch:
                    hint[i] = c
        else:
            print('No such letter in the word')
            lives -= 1
    if lives:
        print('\n' + secret)
        print('You guessed the word!')
        print('You survived!')
    else:
        print('You are hanged!')
