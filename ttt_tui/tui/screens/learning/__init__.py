"""The screens that show how a learner learns, and what it knows."""
