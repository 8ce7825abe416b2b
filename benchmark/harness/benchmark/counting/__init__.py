"""Counts what a program executes, by putting counters into llc's final assembly."""
