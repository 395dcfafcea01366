import asyncio
import random
from pathlib import Path


async def say(text):
    print(text)
    await asyncio.sleep(0.3)


async def main():
    loop = asyncio.get_running_loop()
    word = random.choice(Path("word_list.txt").read_text().split())
    tried = set()
    await say("Thinking of a word...")
    while len(tried - set(word)) < 7:
        await say("".join(c if c in tried else "*" for c in word))
        guess = await loop.run_in_executor(None, input, "Please enter your next guess: ")
        tried.add(guess.lower())
        if set(word) <= tried:
            await say("Congratulations you win")
            return
    await say("You lose")


asyncio.run(main())
