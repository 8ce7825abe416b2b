"""Prints, for each function in LLVM IR, the percentage of each edge of its first branch."""
import re
import sys

text = sys.stdin.read()
weights = dict(re.findall(r'(!\d+) = !{!"branch_weights", (.*)}', text))
for name, body in re.findall(r"define [^@]*@(\w+)(.*?)\n *}", text, re.DOTALL):
    found = re.search(r"!prof (!\d+)$", body.partition("\n")[2], re.MULTILINE)
    counts = [int(each) for each in re.findall(r"i32 (\d+)", weights[found[1]])] if found else []
    print(f"{name}:", *(100 * count // sum(counts) for count in counts), ".")
