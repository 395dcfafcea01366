RIDDLES = [
    {"question": "Ye throw me out when ye need me and haul me in when ye don't.", "answers": ["anchor", "an anchor"]},
    {"question": "I speak every tongue and understand none, sat on yer shoulder.", "answers": ["parrot", "a parrot"]},
    {"question": "I have seas with no water and an X with no alphabet.", "answers": ["map", "a map", "treasure map"]},
    {"question": "I have one glass eye and bring far ships near.", "answers": ["telescope", "a telescope", "spyglass"]},
]
