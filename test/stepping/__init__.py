"""Steps programs in gdb, and compares what it shows with an -O0 build."""
