// Graphs with their colourings, on which the paper's model is trained.
#ifndef DLHYBRID_PAPER_DATASET_H
#define DLHYBRID_PAPER_DATASET_H

#include "dlhybrid/Graph/Coloring.h"

#include "llvm/Support/Error.h"

namespace dlhybrid {

struct LabeledGraph {
  Graph G;
  Coloring Colors;
  bool ProvedOptimal = false;
};

/// Whether a file that starts so is a data set, of any version.
bool isDataSet(llvm::StringRef Contents);

/// The first line. Recipe says how the graphs were made.
std::string formatDataSetHeader(uint64_t GraphCount, llvm::StringRef Recipe);

/// One line.
std::string formatLabeledGraph(const LabeledGraph &Example);
llvm::Expected<LabeledGraph> parseLabeledGraph(llvm::StringRef Line);

llvm::Expected<std::vector<LabeledGraph>> parseDataSet(llvm::StringRef Contents,
                                                       llvm::StringRef Path);

} // namespace dlhybrid

#endif
