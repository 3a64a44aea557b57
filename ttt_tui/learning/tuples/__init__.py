"""The Connect 4 learner: temporal-difference learning over n-tuples."""
