#ifndef DLHYBRID_PAPER_DRAWING_H
#define DLHYBRID_PAPER_DRAWING_H

#include "dlhybrid/Graph/Coloring.h"

#include "llvm/Support/Error.h"

namespace dlhybrid {

/// DOT for a graph before and after correction, side by side, with the invalid
/// edges marked.
std::string drawCorrection(const Graph &G, llvm::StringRef Title,
                           const Coloring &Before, const Coloring &After);

/// Runs Graphviz.
llvm::Expected<std::string> convertDotToSvg(llvm::StringRef Dot);

} // namespace dlhybrid

#endif
