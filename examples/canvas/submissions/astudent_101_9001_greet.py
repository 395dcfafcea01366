from words import greeting

name = input("Name: ")
print(greeting(name))
