"""Each operator proposes edits of one kind, likeliest first.

An operator proposes only what a tutor would. It never puts a constant in the place of an input, it replaces whole
phrases, and it changes only numbers that are compared, assigned or bounds. Its advice names the kind of change without
giving the code, and says `{line}` for the line's number.
"""
