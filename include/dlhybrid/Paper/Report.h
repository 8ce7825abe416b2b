// The figures of the paper's tables, and those of refinement.
#ifndef DLHYBRID_PAPER_REPORT_H
#define DLHYBRID_PAPER_REPORT_H

#include "dlhybrid/Paper/Refine.h"

#include "llvm/Support/raw_ostream.h"

#include <optional>

namespace dlhybrid {

/// One graph's colouring at each stage.
struct ColoringStages {
  Coloring Predicted, Corrected;
  std::optional<BoundedColoring> Refined;
};

/// Corrects a prediction, then refines it if there is a budget.
ColoringStages completeColoring(const Graph &G, const Coloring &Predicted,
                                std::optional<Budget> Refinement);

/// A row of the table. The last two are 0 without refinement.
struct Figures {
  uint64_t Nodes = 0, Edges = 0;
  uint64_t ColorsBefore = 0, InvalidEdges = 0, ColorsAfter = 0;
  uint64_t ColorsRefined = 0, LowerBound = 0;
};

/// One line.
void printJsonReport(llvm::raw_ostream &Out, llvm::StringRef Name,
                     const Graph &G, const ColoringStages &Stages);

/// Prints a row as soon as each graph is done.
class ReportTable {
public:
  explicit ReportTable(llvm::raw_ostream &Out) : Out(Out) {}

  void addRow(llvm::StringRef Name, const Graph &G,
              const ColoringStages &Stages);

  /// Prints nothing for fewer than two rows.
  void printTotal();

private:
  void printRow(llvm::StringRef Name, const Figures &Row);

  llvm::raw_ostream &Out;
  uint64_t Rows = 0;
  bool ShowsRefinement = false;
  Figures Total;
};

} // namespace dlhybrid

#endif
