#include "Values/SecondReturn.h"
#include "Values/LiveNames.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include <utility>

using namespace llvm;

namespace dlhybrid::checker {

static bool endsWith(const Node &N, Step::Kind Action) {
  return !N.Steps.empty() && N.Steps.back().Action == Action;
}

/// Makes each mark the last step of a node that has one successor.
static void splitAtMarks(Program &P) {
  for (unsigned First = 0, Count = P.Nodes.size(); First < Count; ++First) {
    Node Whole = std::exchange(P.Nodes[First], {});
    unsigned Current = First;
    for (const Step &S : Whole.Steps) {
      P.Nodes[Current].Steps.push_back(S);
      if (S.Action != Step::FirstReturn && S.Action != Step::MayJumpBack)
        continue;
      P.Nodes[Current].Successors.push_back(P.Nodes.size());
      Current = P.Nodes.size();
      P.Nodes.emplace_back();
    }
    P.Nodes[Current].Successors = Whole.Successors;
  }
}

static BitVector findReachable(const Program &P, unsigned Start) {
  BitVector Reached(P.Nodes.size());
  for (SmallVector<unsigned> Pending{Start}; !Pending.empty();) {
    unsigned N = Pending.pop_back_val();
    if (!Reached[N])
      append_range(Pending, P.Nodes[N].Successors);
    Reached.set(N);
  }
  return Reached;
}

static void forgetWhenChanged(Node &N, const DenseMap<Cell, Cell> &Saved) {
  std::vector<Step> Steps;
  for (const Step &S : N.Steps) {
    Steps.push_back(S);
    if (is_contained({Step::Rename, Step::Bind, Step::Undefine, Step::Lose},
                     S.Action))
      for (Cell Name = S.To; Name < S.To + S.Count; ++Name)
        if (auto Found = Saved.find(Name); Found != Saved.end())
          Steps.push_back({Step::Undefine, 1, Found->second, 0});
  }
  N.Steps = std::move(Steps);
}

void addSecondReturns(Program &P, Cell RegisterCells) {
  splitAtMarks(P);
  std::vector<std::vector<Cell>> Live = findLiveNames(P);
  const Program Plain = P;
  SmallVector<CellRange, 2> PutAside;
  for (auto [Call, Returning] : enumerate(Plain.Nodes)) {
    if (!endsWith(Returning, Step::FirstReturn))
      continue;
    // The first return puts the names and the registers aside, and the second
    // takes them back.
    unsigned After = Returning.Successors.front();
    Cell Buffer = std::exchange(P.NumLocations, P.NumLocations + RegisterCells);
    Node Second{{{Step::Move, RegisterCells, 0, Buffer}}, {After}};
    P.Nodes[Call].Steps.push_back({Step::Move, RegisterCells, Buffer, 0});
    DenseMap<Cell, Cell> Saved;
    for (Cell Name : Live[After]) {
      Saved[Name] = P.NumNames++;
      P.Nodes[Call].Steps.push_back({Step::Rename, 1, Saved[Name], Name});
      Second.Steps.push_back({Step::Rename, 1, Name, Saved[Name]});
    }
    Cell Count = Saved.size();
    PutAside.push_back({P.NumNames - Count, Count});
    BitVector Later = findReachable(Plain, After);
    for (unsigned N : Later.set_bits()) {
      forgetWhenChanged(P.Nodes[N], Saved);
      if (endsWith(Plain.Nodes[N], Step::MayJumpBack))
        P.Nodes[N].Successors.push_back(P.Nodes.size());
    }
    P.Nodes.push_back(std::move(Second));
  }
  // Going back to one call changes the names, as far as the others know.
  for (auto [Own, Second] : enumerate(drop_begin(P.Nodes, Plain.Nodes.size())))
    for (auto [Other, Names] : enumerate(PutAside))
      if (Other != Own)
        Second.Steps.push_back({Step::Undefine, Names.Count, Names.Begin, 0});
}

} // namespace dlhybrid::checker
