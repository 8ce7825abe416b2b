#include "Values/LiveNames.h"
#include "llvm/ADT/ArrayRef.h"

using namespace llvm;

namespace dlhybrid::checker {

/// Calls Use for each name that \p S reads, then Define for each that it sets.
template <typename UseFn, typename DefineFn>
static void visitNames(const Program &P, const Step &S, UseFn Use,
                       DefineFn Define) {
  switch (S.Action) {
  case Step::Guard:
  case Step::Check:
    for (const Read &R : ArrayRef(P.Reads).slice(S.To, S.Count))
      for (unsigned I = 0; I < R.Count; ++I)
        Use(R.Name + I);
    return;
  case Step::Rename:
    for (unsigned I = 0; I < S.Count; ++I)
      Use(S.From + I);
    [[fallthrough]];
  case Step::Bind:
  case Step::Undefine:
  case Step::Lose:
    for (unsigned I = 0; I < S.Count; ++I)
      Define(S.To + I);
    return;
  default:
    return;
  }
}

std::vector<std::vector<Cell>> findLiveNames(const Program &P) {
  unsigned NumNodes = P.Nodes.size();
  std::vector<SmallVector<unsigned, 2>> Predecessors(NumNodes);
  std::vector<SmallVector<unsigned, 2>> ReadIn(P.NumNames), SetIn(P.NumNames);
  for (unsigned N = 0; N < NumNodes; ++N) {
    for (unsigned Successor : P.Nodes[N].Successors)
      Predecessors[Successor].push_back(N);
    auto Has = [N](ArrayRef<unsigned> L) {
      return !L.empty() && L.back() == N;
    };
    auto Use = [&](Cell Name) {
      if (!Has(SetIn[Name]) && !Has(ReadIn[Name]))
        ReadIn[Name].push_back(N);
    };
    auto Define = [&](Cell Name) {
      if (!Has(SetIn[Name]))
        SetIn[Name].push_back(N);
    };
    for (const Step &S : P.Nodes[N].Steps)
      visitNames(P, S, Use, Define);
  }

  std::vector<std::vector<Cell>> Live(NumNodes);
  std::vector<Cell> Sets(NumNodes, ~0U);
  for (Cell Name = 0; Name < P.NumNames; ++Name) {
    for (unsigned N : SetIn[Name])
      Sets[N] = Name;
    SmallVectorImpl<unsigned> &Work = ReadIn[Name];
    while (!Work.empty()) {
      unsigned N = Work.pop_back_val();
      if (!Live[N].empty() && Live[N].back() == Name)
        continue;
      Live[N].push_back(Name);
      for (unsigned Predecessor : Predecessors[N])
        if (Sets[Predecessor] != Name)
          Work.push_back(Predecessor);
    }
  }
  return Live;
}

} // namespace dlhybrid::checker
