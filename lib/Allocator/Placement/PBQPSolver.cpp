#include "Placement/PBQPSolver.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

static constexpr unsigned CoreSweeps = 3;

/// A second edge between two nodes is still right, so the look for the first
/// can stop early.
static constexpr unsigned MaxNeighborsSearched = 16;

void PBQPSolver::clear(size_t MostNodes, size_t MostEdges) {
  // Eliminating a node adds one edge at most.
  MostEdges += MostNodes;
  if (Nodes.size() < MostNodes) {
    Nodes.resize(MostNodes);
    Steps.resize(MostNodes);
  }
  if (Tables.size() < MostEdges) {
    Tables.clear();
    Tables.resize_for_overwrite(MostEdges);
    Halves.resize(2 * MostEdges);
  }
  NodeCount = EdgeCount = 0;
  Work = 0;
}

inline void PBQPSolver::attach(HalfId Id, uint32_t Index) {
  Node &Owner = Nodes[Index];
  // Writing to the half itself saves a branch.
  Halves[Owner.First == NoId ? Id : Owner.First].Previous = Id;
  Halves[Id] = {Index, NoId, Owner.First};
  Owner.First = Id;
  ++Owner.Degree;
}

inline void PBQPSolver::detach(HalfId Id) {
  const Half &Gone = Halves[Id];
  Node &Owner = Nodes[Gone.Owner];
  (Gone.Previous == NoId ? Owner.First : Halves[Gone.Previous].Next) =
      Gone.Next;
  Halves[Gone.Next == NoId ? Id : Gone.Next].Previous = Gone.Previous;
  --Owner.Degree;
}

void PBQPSolver::addEdge(uint32_t Later, uint32_t Earlier) {
  assert(Earlier < Later && Later < NodeCount && "the ends are out of order");
  auto [Quiet, Busy] = Nodes[Later].Degree < Nodes[Earlier].Degree
                           ? std::pair(Later, Earlier)
                           : std::pair(Earlier, Later);
  HalfId Id = Nodes[Quiet].First;
  for (unsigned Left = MaxNeighborsSearched; Id != NoId && Left;
       Id = Halves[Id].Next, --Left)
    if (neighborAt(Id) == Busy) {
      for (unsigned Option = 0; Option < OptionCount; ++Option)
        Tables[Id / 2].Rows[Option] += nextTable().Rows[Option];
      return;
    }
  attach(2 * EdgeCount, Later);
  attach(2 * EdgeCount + 1, Earlier);
  ++EdgeCount;
}

/// The edge's price for each option of the half's owner, given its neighbor's.
inline PriceRow PBQPSolver::pricesBeside(HalfId Id, unsigned Other) const {
  return Id % 2 ? Tables[Id / 2].Rows[Other] : Tables[Id / 2].column(Other);
}

inline const PriceTable &PBQPSolver::rowsOfOwner(HalfId Id,
                                                 PriceTable &Scratch) const {
  if (Id % 2 == 0)
    return Tables[Id / 2];
#pragma GCC unroll 8
  for (unsigned Own = 0; Own < OptionCount; ++Own)
    Scratch.Rows[Own] = Tables[Id / 2].column(Own);
  return Scratch;
}

void PBQPSolver::bridge(uint32_t Index, HalfId ToLater, HalfId ToEarlier) {
  uint32_t Later = neighborAt(ToLater), Earlier = neighborAt(ToEarlier);
  PriceTable First, Second, &Joined = nextTable();
  const PriceTable &Inward = rowsOfOwner(ToLater ^ 1, First);
  const PriceTable &Onward = rowsOfOwner(ToEarlier, Second);
  for (unsigned Far = 0; Far < OptionCount; ++Far)
    Joined.Rows[Far] =
        Onward.leastOverRows(Nodes[Index].Prices + Inward.Rows[Far]);
  if (Later != Earlier)
    return addEdge(Later, Earlier);
  const PriceRow *Rows = Joined.Rows;
  Nodes[Later].Prices +=
      {PriceRow::Four{Rows[0][0], Rows[1][1], Rows[2][2], Rows[3][3]},
       PriceRow::Four{Rows[4][4], Rows[5][5], Rows[6][6], 0}};
}

inline PBQPSolver::Step PBQPSolver::eliminate(uint32_t Index) {
  Node &Gone = Nodes[Index];
  Gone.IsEliminated = true;
  HalfId First = Gone.First;
  if (First == NoId)
    return {Index, {NoId, NoId}};
  HalfId Second = Halves[First].Next;
  detach(First ^ 1);
  if (Second == NoId) {
    PriceTable Scratch;
    Nodes[neighborAt(First)].Prices +=
        rowsOfOwner(First, Scratch).leastOverRows(Gone.Prices);
  } else {
    detach(Second ^ 1);
    if (neighborAt(First) < neighborAt(Second))
      std::swap(First, Second);
    bridge(Index, First, Second);
  }
  return {Index, {First, Second}};
}

// A node shares out its belief, so that what comes back around a cycle is not
// counted twice (as in Kolmogorov's TRW-S).
void PBQPSolver::sendAll(uint32_t Index, bool Forward) {
  const Node &Sender = Nodes[Index];
  PriceRow Belief = Sender.Prices;
  unsigned Later = 0;
  for (HalfId Id = Sender.First; Id != NoId; Id = Halves[Id].Next) {
    Belief += Messages[Id];
    Later += Id % 2;
  }
  Belief = Belief * (1.0F / std::max(Later, Sender.Degree - Later));
  for (HalfId Id = Sender.First; Id != NoId; Id = Halves[Id].Next) {
    if (Id % 2 != Forward)
      continue;
    PriceTable Scratch;
    PriceRow Sent =
        rowsOfOwner(Id, Scratch)
            .leastOverRows((Belief - Messages[Id]).within(Sender.Prices));
    Messages[Id ^ 1] = Sent + -Sent.least();
    ++Work;
  }
}

void PBQPSolver::settleCore() {
  Messages.resize_for_overwrite(2 * EdgeCount);
  for (uint32_t Index : Core)
    for (HalfId Id = Nodes[Index].First; Id != NoId; Id = Halves[Id].Next)
      Messages[Id] = PriceRow();
  for (unsigned Sweep = 0; Sweep < CoreSweeps; ++Sweep) {
    for (uint32_t Index : Core)
      sendAll(Index, /*Forward=*/true);
    for (uint32_t Index : llvm::reverse(Core))
      sendAll(Index, /*Forward=*/false);
  }
  for (uint32_t Index : Core) {
    PriceRow Prices = Nodes[Index].Prices;
    for (HalfId Id = Nodes[Index].First; Id != NoId; Id = Halves[Id].Next)
      Prices +=
          Id % 2 ? Messages[Id] : pricesBeside(Id, choiceOf(neighborAt(Id)));
    Nodes[Index].Choice = Prices.firstCheapest();
  }
}

uint64_t PBQPSolver::solve() {
  uint32_t StepCount = 0;
  for (uint32_t Start = NodeCount; Start-- > 0;) {
    Pending.clear();
    uint32_t Index = Start;
    for (size_t Next = 0;; Index = Pending[Next++]) {
      if (Nodes[Index].Degree <= 2 && !Nodes[Index].IsEliminated) {
        // Nodes before Start are still to be visited.
        for (HalfId Id : (Steps[StepCount++] = eliminate(Index)).Halves)
          if (Id != NoId && neighborAt(Id) > Start)
            Pending.push_back(neighborAt(Id));
      }
      if (Next == Pending.size())
        break;
    }
  }
  if (StepCount < NodeCount) {
    Core.clear();
    for (uint32_t Index = 0; Index < NodeCount; ++Index)
      if (!Nodes[Index].IsEliminated)
        Core.push_back(Index);
    settleCore();
  }
  for (uint32_t Count = StepCount; Count-- > 0;) {
    Node &Back = Nodes[Steps[Count].Index];
    PriceRow Prices = Back.Prices;
    for (HalfId Id : Steps[Count].Halves)
      if (Id != NoId)
        Prices += pricesBeside(Id, choiceOf(neighborAt(Id)));
    Back.Choice = Prices.firstCheapest();
  }
  return Work + 2 * StepCount;
}
