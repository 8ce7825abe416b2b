// One variable per node and colour.
#include "dlhybrid/Paper/Search.h"

#include "llvm/ADT/STLExtras.h"

#include <cadical.hpp>
#include <climits>

using namespace dlhybrid;
using Node = Graph::Node;

namespace {

class SatSearch : public ColoringSearch {
public:
  SatSearch(const Graph &G, unsigned ColorCount, llvm::ArrayRef<Node> Clique)
      : G(G), ColorCount(ColorCount), Clique(Clique) {}

  Verdict resume(Budget &Work) override {
    constexpr int Satisfiable = 10, Unsatisfiable = 20;
    uint64_t Clauses = G.edgeCount() * ColorCount + G.nodeCount();
    if (!Solver) {
      // A formula too large for the budget is not even built.
      if (Work.left() < 1000 * Clauses)
        return Verdict::Unknown;
      Work.spend(300 * Clauses);
      encode();
    }
    uint64_t StepsPerConflict = 20000 + Clauses;
    Solver->limit("conflicts",
                  std::min<uint64_t>(Work.left() / StepsPerConflict, INT_MAX));
    int Status = Solver->solve();
    // The solver does not say how much of its limit it used.
    Work.spend(Work.left());
    if (Status == Satisfiable)
      return Verdict::Colorable;
    return Status == Unsatisfiable ? Verdict::Uncolorable : Verdict::Unknown;
  }

  Coloring coloring() const override {
    Coloring Colors(G.nodeCount());
    for (Node N : G.nodes())
      while (Solver->val(has(N, Colors[N])) < 0)
        ++Colors[N];
    return Colors;
  }

private:
  int has(Node N, unsigned Color) const { return 1 + N * ColorCount + Color; }

  void addClause(std::initializer_list<int> Literals) {
    for (int Literal : Literals)
      Solver->add(Literal);
    Solver->add(0);
  }

  void encode() {
    Solver = std::make_unique<CaDiCaL::Solver>();
    Solver->set("quiet", 1);
    for (Node N : G.nodes()) {
      for (unsigned Color = 0; Color < ColorCount; ++Color)
        Solver->add(has(N, Color));
      Solver->add(0);
    }
    for (Graph::Edge E : G.edges())
      for (unsigned Color = 0; Color < ColorCount; ++Color)
        addClause({-has(E.First, Color), -has(E.Second, Color)});
    breakSymmetry();
  }

  /// Colours can be renamed so that the clique takes the first ones, and the
  /// rest first appear in order among the other nodes of highest degree.
  void breakSymmetry() {
    unsigned Highest = 0;
    for (Node N : Clique)
      addClause({has(N, Highest++)});
    auto ByDegree = llvm::to_vector(G.nodes());
    llvm::sort(ByDegree, [&](Node A, Node B) {
      return std::pair(G.degree(A), A) > std::pair(G.degree(B), B);
    });
    for (Node N : ByDegree)
      if (!llvm::is_contained(Clique, N))
        for (unsigned Color = ++Highest; Color < ColorCount; ++Color)
          addClause({-has(N, Color)});
  }

  const Graph &G;
  unsigned ColorCount;
  std::vector<Node> Clique;
  std::unique_ptr<CaDiCaL::Solver> Solver;
};

} // namespace

std::unique_ptr<ColoringSearch>
dlhybrid::makeSatSearch(const Graph &G, unsigned ColorCount,
                        llvm::ArrayRef<Node> Clique) {
  return std::make_unique<SatSearch>(G, ColorCount, Clique);
}
