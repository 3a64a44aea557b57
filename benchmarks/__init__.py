"""Timings, each beside its peer or floor. docs/programmers/performance.md has the figures.

A ratio compares two things that were measured in the same run. A peer is another program that does
the same job, and a floor is the least that such a program could do.
"""
