from random import choice

def get_guess(previous):
    return input('Please enter your next guess:').strip().lower()

def play(word):
    previous = set()
    while len(previous - set(word)) < 7:
        board = ''.join(c if c in previous else '*' for c in word)
        if board == word:
            return True
        print(board)
        previous.add(get_guess(previous))
    return False

if __name__ == '__main__':
    with open('word_list.txt') as source:
        result = play(choice(source.read().split()))
    print('congratulations you win' if result else 'you lose')
