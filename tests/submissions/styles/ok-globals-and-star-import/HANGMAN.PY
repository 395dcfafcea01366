from random import *

theWord = ""
theStars = ""
goes = 0
finished = False

def setUp():
	global theWord, theStars, goes
	myFile = open("word_list.txt", "r+")
	theWord = choices(myFile.readlines())[0][:-1]
	myFile.close()
	theStars = "*" * len(theWord)
	goes = 7

def askUser():
	global theStars, goes
	print("The word to guess is: " + theStars)
	print("Please enter your next guess: ", end="")
	userLetter = input()
	found = 0
	for i in range(0, len(theWord)):
		if theWord[i] == userLetter:
			theStars = theStars[:i] + userLetter + theStars[i+1:]
			found = found + 1
	if found == 0:
		goes = goes - 1
	print("That letter appears " + str(found) + " time(s). Goes left: " + str(goes))

def checkEnd():
	global finished
	if theStars == theWord:
		print("CONGRATULATIONS YOU WIN!!!")
		finished = True
	if goes == 0:
		print("YOU LOSE!!! it was " + theWord)
		finished = True

setUp()
while finished == False:
	askUser()
	checkEnd()
