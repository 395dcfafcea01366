RIDDLES = [{'text': 'The more of me you take, the more you leave behind. What am I?',
  'solutions': ['footsteps', 'footprints', 'steps']},
 {'text': 'What goes up and down but never moves?', 'solutions': ['staircase', 'stairs']},
 {'text': 'What has hands but cannot clap?', 'solutions': ['clock', 'watch']},
 {'text': 'Smile at me and I always smile back. What am I?', 'solutions': ['mirror', 'reflection']},
 {'text': 'What goes up when the rain comes down?', 'solutions': ['umbrella', 'brolly']}]
