"""The learners, their training and their grading."""
