# assignment 1: temperatures
celsius = float(input("Celsius: "))
print(celsius * 9 / 5 + 32)
