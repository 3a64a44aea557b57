"""The compiled part of the learner. An edit to any file here compiles it again."""
