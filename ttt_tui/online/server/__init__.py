"""The side that judges: `ttt serve`, and hosting from the app."""
