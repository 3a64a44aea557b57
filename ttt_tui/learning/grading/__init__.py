"""How good a learner is. This may use the solver, so no learner ever sees it."""
