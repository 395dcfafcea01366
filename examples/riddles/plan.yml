# yaml-language-server: $schema=../../docs/schema.json
title: Riddle quiz
brief: brief.md
web: true
packages: [flask==3.1.3, fuzzywuzzy==0.18.0]
checks: checks.py
