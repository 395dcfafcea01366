title: Doubler
script: doubler.py
files: {greeting.txt: Hello}
openings:
  start:
    - expect: "Number:"
scenarios:
  - title: Doubles a number
    points: 3
    steps:
      - use: start
      - {type: 21, expect: 42}
      - exit: true
  - title: Refuses a word
    points: 2
    hint: Check the text before you convert it.
    steps:
      - use: start
      - {type: many, expect: Not a number}
