# yaml-language-server: $schema=../../docs/schema.json
title: Rock, paper, scissors
script: rps.py
brief: brief.md
checks: checks.py
