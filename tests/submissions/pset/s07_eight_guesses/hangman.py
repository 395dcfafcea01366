import random
import string
def getGuessedWord(secretWord, lettersGuessed):
    return ''.join(c if c in lettersGuessed else '_ ' for c in secretWord)
secretWord = random.choice(open('words.txt').readline().split())
lettersGuessed = ['-']
mistakesMade = 0
print('Welcome to the game, Hangman!')
while mistakesMade < 8:
    print('Word:', getGuessedWord(secretWord, lettersGuessed))
    print('You have', 8 - mistakesMade, 'guesses left.')
    print('Available letters:', ''.join(c for c in string.ascii_lowercase if c not in lettersGuessed))
    guess = input('Please guess a letter: ').lower()
    lettersGuessed.append(guess)
    if guess not in secretWord:
        mistakesMade += 1
    if getGuessedWord(secretWord, lettersGuessed) == secretWord:
        print('Congratulations, you won!')
        break
if mistakesMade == 8:
    print('Sorry, you ran out of guesses. The word was', secretWord)
