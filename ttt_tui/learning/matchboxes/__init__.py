"""The tic-tac-toe learners, which keep a bag of beads for each position."""
