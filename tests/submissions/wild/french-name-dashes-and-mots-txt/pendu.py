from random import choice

nom = input("Quel est ton prénom ? ")
with open("mots.txt") as fichier:
    mot = choice(fichier.read().split())
trouve = ""
essais = 7
print("Bonjour", nom)
while essais > 0:
    affichage = "".join(c if c in trouve else "-" for c in mot)
    if affichage == mot:
        break
    print("Mot à deviner :", affichage)
    lettre = input("Propose une lettre : ")
    if lettre in mot:
        trouve += lettre
    else:
        essais -= 1
print("congratulations you win" if essais else "you lose")
