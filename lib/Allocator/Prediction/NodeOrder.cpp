#include "Prediction/NodeOrder.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

std::vector<ValueId> dlhybrid::orderNodes(const PieceGraph &Graph) {
  auto Ids = llvm::seq<ValueId>(Graph.Summaries.size());
  std::vector<ValueId> Order(Ids.begin(), Ids.end());
  llvm::sort(Order, [&](ValueId A, ValueId B) {
    return std::pair(Graph.Summaries[B].Length, A) <
           std::pair(Graph.Summaries[A].Length, B);
  });
  return Order;
}
