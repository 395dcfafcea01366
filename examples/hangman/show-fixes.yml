# Students also see the diff of each tested fix.
fixes: show
