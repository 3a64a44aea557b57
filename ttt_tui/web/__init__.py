"""The app in a browser: each tab drives a process of its own, through textual-serve."""
