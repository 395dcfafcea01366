import random

with open("word_list.txt", encoding="utf-8") as archivo:
    palabra = random.choice(archivo.read().split())
letras = []
vidas = 7
print("¡Bienvenido al ahorcado!")
while vidas > 0:
    print(" ".join(c if c in letras else "*" for c in palabra))
    letra = input("¿Qué letra eliges? ")
    letras.append(letra)
    if letra not in palabra:
        vidas -= 1
        print("No está. Te quedan", vidas, "vidas")
    if all(c in letras for c in palabra):
        print("¡Felicidades, has ganado!")
        break
else:
    print("Has perdido. La palabra era", palabra)
