#!/usr/bin/env python
# coding: utf-8

# In[1]:


import random
random.seed()


# In[2]:


file = open("word_list.txt", "r")
total = sum(1 for line in file)
file.seek(0)
for skip in range(random.randrange(total) + 1):
    word = file.readline()
word = word[0:len(word) - 1]
print("testing, the word is", word)


# In[7]:


list = []
for i in word:
    list.append("*")
# name = input("What is your name? ")
# print("Play again?")


# In[12]:


max = 7
while max > 0 and "".join(list) != word:
    print("".join(list))
    str = input("Please enter your next guess: ")
    if str not in word:
        max -= 1
    for i in range(len(word)):
        if word[i] == str:
            list[i] = str

if max == 0:
    print("you lose")
if max != 0:
    print("congratulations you win")


# In[ ]:
