import unittest
from pirate import app


class Tests(unittest.TestCase):
    def test_home(self):
        self.assertEqual(app.test_client().get("/").status_code, 200)


unittest.main()
