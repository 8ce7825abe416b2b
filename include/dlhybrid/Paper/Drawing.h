#ifndef DLHYBRID_PAPER_DRAWING_H
#define DLHYBRID_PAPER_DRAWING_H

#include "dlhybrid/Graph/Coloring.h"

#include "llvm/Support/Error.h"

namespace dlhybrid {

/// DOT for a graph before and after correction, side by side, with the invalid
/// edges marked.
std::string drawCorrection(const Graph &G, llvm::StringRef Title,
                           const Coloring &Before, const Coloring &After);

bool isSvgName(llvm::StringRef Path);
/// Whether it names SVG or DOT.
bool isDrawingName(llvm::StringRef Path);

/// Runs Graphviz if Path names SVG.
llvm::Error writeDrawing(llvm::StringRef Path, llvm::StringRef Dot);

} // namespace dlhybrid

#endif
