"""What runs inside the student's interpreter (Python 3.8 or later, standard library only).

One warm process forks a child for each run. Every import here makes that fork slower, so there are few.
Nothing here is trusted: it shares a process with the student's code.
"""
