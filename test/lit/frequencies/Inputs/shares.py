"""Prints, for each function in MIR, the percentage of each edge of each of its branches."""
import re
import sys

for name, body in re.findall(r"^name: +(\w+)(.*?)^\.\.\.", sys.stdin.read(), re.S | re.M):
    print(f"{name}:", end="")
    for edges in re.findall(r"successors: (.*,.*)", body):
        print("", *(int(each, 16) * 100 >> 31 for each in re.findall(r"0x\w+", edges)), end=" .")
    print()
