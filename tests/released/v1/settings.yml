points: {runs: 5, prompt: 5, pauses: 5, board: 5, reveal: 10, lives: 10, ending: 5, words: 10, uniform: 5}
games: 4
lives: 6
prompt: "Letter? "
win_message: well done
lose_message: bad luck
word_list: list.txt
packages: []
scoring: per-rule
tolerate: [prompt-spacing]
limits: {seconds: 3, turns: 100, output_kb: 64, memory_mb: 128, file_mb: 8, processes: 8, audit_seconds: 30}
