"""Fails if includes go in a circle, or from a phase to a later one.

    check_layers.py ROOT

A header and its source file are one node, and so are a library's two folders.
"""
import graphlib
import re
import sys
from collections import defaultdict
from pathlib import Path


def find_includes(root):
    """Yields (file, included file), each as its path below lib/ or include/dlhybrid/."""
    for top in (root / "lib", root / "include" / "dlhybrid"):
        for file in sorted([*top.rglob("*.h"), *top.rglob("*.cpp")]):
            own = file.relative_to(top)
            for name in re.findall(r'^#include "(.*\.h)"', file.read_text(), re.MULTILINE):
                if name.startswith("dlhybrid/"):
                    yield own, Path(name).relative_to("dlhybrid")
                elif (top / own.parts[0] / name).exists():
                    yield own, Path(own.parts[0], name)


def module_of(path):
    return f"{path.parts[0]}/{path.stem}"


def library_of(path):
    return path.parts[0]


def find_faults(root):
    includes = list(find_includes(root))
    for node_of in (module_of, library_of):
        graph = defaultdict(set)
        for file, included in includes:
            graph[node_of(file)] |= {node_of(included)} - {node_of(file)}
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            yield "circle: " + " -> ".join(reversed(error.args[1]))
    for file, included in includes:
        if len(file.parts) == len(included.parts) == 3:
            build = (root / "lib" / library_of(file) / "CMakeLists.txt").read_text()
            phases = re.search(r"PHASES (.*)", build)[1].split()
            if phases.index(included.parts[1]) > phases.index(file.parts[1]):
                yield f"later phase: {file} includes {included}"


sys.exit("\n".join(find_faults(Path(sys.argv[1]))) or None)
