#include "Placement/PlaceTrace.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace dlhybrid;

void PlaceTrace::note(llvm::StringRef Step) {
  if (!Out)
    return;
  const PieceGraph &Graph = State.Graph;
  *Out << llvm::formatv("  {0}: cost {1:P}\n", Step,
                        static_cast<double>(State.total()) / CostOfFunction);
  for (ValueId Id = 0; Id < Graph.Summaries.size(); ++Id) {
    bool HasMoved = false;
    std::vector<std::string> Names;
    for (PieceId Each : Graph.piecesOf(Id)) {
      Place At = State.placeOf(Each);
      HasMoved |= std::exchange(Known[Each], At).Where != At.Where;
      Names.push_back(At.isPlaced() ? Graph.Input.placeName(Id, At.Where)
                                    : "?");
    }
    Names.erase(llvm::unique(Names), Names.end());
    if (HasMoved)
      *Out << "    v" << Id << ": " << llvm::join(Names, " ") << '\n';
  }
}
