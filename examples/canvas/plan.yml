title: Greeter
script: greet.py
scenarios:
  - title: Greets the player by name
    points: 10
    steps:
      - type: Sam
        expect: Hello, Sam
