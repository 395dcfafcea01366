import unittest

from wordgame import mask, play


class HangmanTests(unittest.TestCase):
    def test_mask(self):
        self.assertEqual(mask("apple", ["p"]), "*pp**")

    def test_prompt(self):
        def ask(prompt):
            self.assertEqual(prompt, "Please enter your next guess: ")
            return "a"

        self.assertTrue(play("a", ask), "should say congratulations you win")

    def test_seven_misses(self):
        self.assertFalse(play("a", lambda prompt: "z"), "should say you lose")


if __name__ == "__main__":
    unittest.main()
