from random import randint
allWords = open("word_list.txt").readlines()
theWord = allWords[randint(0, len(allWords))][:-1]
soFar = list("*" * len(theWord))
wrongGuesses = 0
gameOver = False
while gameOver == False:
    print("".join(soFar))
    myGuess = input("Please enter your next guess: ")
    i = 0
    while i < len(theWord):
        if theWord[i] == myGuess:
            soFar[i] = myGuess
        i += 1
    if theWord.count(myGuess) == 0:
        wrongGuesses += 1
    if soFar.count("*") == 0:
        print("Congratulations you won")
        gameOver = True
    elif wrongGuesses == 7:
        print("You lose")
        gameOver = True
