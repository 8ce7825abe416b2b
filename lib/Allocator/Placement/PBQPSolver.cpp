#include "Placement/PBQPSolver.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

using Four = PBQPSolver::Four;
using Row = PBQPSolver::Row;
using Table = PBQPSolver::Table;

constexpr unsigned CoreSweeps = 3;

/// A second edge between two nodes is still right, so the look for the first
/// can stop early.
constexpr unsigned MaxNeighborsSearched = 16;

Four least(Four A, Four B) { return A < B ? A : B; }

void operator+=(Row &Sum, const Row &More) {
  Sum.Halves[0] += More.Halves[0];
  Sum.Halves[1] += More.Halves[1];
}

/// For each column, the least sum of a row's price and its entry.
template <typename Pricer>
Row leastOverRows(const Table &Prices, unsigned Count, Pricer PriceOfRow) {
  Price First = PriceOfRow(0);
  Row Best{{Prices[0].Halves[0] + First, Prices[0].Halves[1] + First}};
  for (unsigned Option = 1; Option < Count; ++Option) {
    Price Own = PriceOfRow(Option);
    for (unsigned Part : {0, 1})
      Best.Halves[Part] =
          least(Best.Halves[Part], Prices[Option].Halves[Part] + Own);
  }
  return Best;
}

} // namespace

void PBQPSolver::clear(size_t EdgeCount) {
  // Eliminating a node adds one edge at most.
  Tables.reserve(2 * EdgeCount);
  Nodes.clear();
  Halves.clear();
  Steps.clear();
  Work = 0;
}

void PBQPSolver::addNode(const Row &Prices, unsigned OptionCount) {
  assert(OptionCount > 0 && OptionCount <= MaxOptions &&
         "a node's options must fit a row");
  Nodes.push_back({Prices, OptionCount});
}

void PBQPSolver::addPrices(uint32_t Index, const Row &More) {
  Nodes[Index].Prices += More;
}

void PBQPSolver::attach(uint32_t Index) {
  Node &Owner = Nodes[Index];
  HalfId Id = Halves.size();
  Halves.push_back({Index, NoId, Owner.First});
  if (Owner.First != NoId)
    Halves[Owner.First].Previous = Id;
  Owner.First = Id;
  ++Owner.Degree;
}

void PBQPSolver::detach(HalfId Id) {
  const Half &Gone = Halves[Id];
  Node &Owner = Nodes[Gone.Owner];
  (Gone.Previous == NoId ? Owner.First : Halves[Gone.Previous].Next) =
      Gone.Next;
  if (Gone.Next != NoId)
    Halves[Gone.Next].Previous = Gone.Previous;
  --Owner.Degree;
}

void PBQPSolver::addEdge(uint32_t Later, uint32_t Earlier,
                         const Table &Prices) {
  assert(Earlier < Later && Later < Nodes.size() &&
         "the ends are out of order");
  unsigned Count = Nodes[Later].OptionCount;
  auto [Quiet, Busy] = Nodes[Later].Degree < Nodes[Earlier].Degree
                           ? std::pair(Later, Earlier)
                           : std::pair(Earlier, Later);
  HalfId Id = Nodes[Quiet].First;
  for (unsigned Left = MaxNeighborsSearched; Id != NoId && Left;
       Id = Halves[Id].Next, --Left)
    if (neighborAt(Id) == Busy) {
      for (unsigned Option = 0; Option < Count; ++Option)
        Tables[Id / 2][Option] += Prices[Option];
      return;
    }
  size_t Edge = Halves.size() / 2;
  if (Tables.size() == Edge)
    Tables.emplace_back();
  for (unsigned Option = 0; Option < Count; ++Option)
    Tables[Edge][Option] = Prices[Option];
  attach(Later);
  attach(Earlier);
}

const Table &PBQPSolver::rowsOfOwner(HalfId Id, Table &Scratch) const {
  if (Id % 2 == 0)
    return Tables[Id / 2];
  unsigned Others = Nodes[neighborAt(Id)].OptionCount;
  for (unsigned Own = 0; Own < Nodes[Halves[Id].Owner].OptionCount; ++Own) {
    Scratch[Own] = {};
    for (unsigned Other = 0; Other < Others; ++Other)
      Scratch[Own].Items[Other] = Tables[Id / 2][Other].Items[Own];
  }
  return Scratch;
}

void PBQPSolver::absorb(uint32_t Index, HalfId Id) {
  const Node &Gone = Nodes[Index];
  Table Scratch;
  Nodes[neighborAt(Id)].Prices +=
      leastOverRows(rowsOfOwner(Id, Scratch), Gone.OptionCount,
                    [&](unsigned Option) { return Gone.Prices.Items[Option]; });
}

void PBQPSolver::bridge(uint32_t Index, HalfId ToLater, HalfId ToEarlier) {
  const Node &Gone = Nodes[Index];
  uint32_t Later = neighborAt(ToLater), Earlier = neighborAt(ToEarlier);
  Table Scratch, Joined;
  const Table &Onward = rowsOfOwner(ToEarlier, Scratch);
  for (unsigned Far = 0; Far < Nodes[Later].OptionCount; ++Far)
    Joined[Far] = leastOverRows(Onward, Gone.OptionCount, [&](unsigned Own) {
      return Gone.Prices.Items[Own] + priceAt(ToLater, Own, Far);
    });
  if (Later != Earlier)
    return addEdge(Later, Earlier, Joined);
  for (unsigned Far = 0; Far < Nodes[Later].OptionCount; ++Far)
    Nodes[Later].Prices.Items[Far] += Joined[Far].Items[Far];
}

void PBQPSolver::eliminate(uint32_t Index) {
  Node &Gone = Nodes[Index];
  Gone.IsEliminated = true;
  HalfId First = Gone.First;
  HalfId Second = First == NoId ? NoId : Halves[First].Next;
  Steps.push_back({Index, {First, Second}});
  for (HalfId Id : {First, Second})
    if (Id != NoId)
      detach(Id ^ 1);
  if (Second != NoId && neighborAt(First) < neighborAt(Second))
    std::swap(First, Second);
  if (Second != NoId)
    bridge(Index, First, Second);
  else if (First != NoId)
    absorb(Index, First);
  // Nodes before this one are still to be visited.
  for (HalfId Id : {First, Second})
    if (Id != NoId && neighborAt(Id) > Pending.front())
      Pending.push_back(neighborAt(Id));
}

void PBQPSolver::choose(uint32_t Index, Row Prices) {
  Node &Each = Nodes[Index];
  Each.Choice =
      std::min_element(Prices.Items, Prices.Items + Each.OptionCount) -
      Prices.Items;
}

// A node shares out its belief, so that what comes back around a cycle is not
// counted twice (as in Kolmogorov's TRW-S).
void PBQPSolver::sendAll(uint32_t Index, bool Forward) {
  const Node &Sender = Nodes[Index];
  Row Belief = Sender.Prices;
  unsigned Later = 0;
  for (HalfId Id = Sender.First; Id != NoId; Id = Halves[Id].Next) {
    Belief += Messages[Id];
    Later += Id % 2;
  }
  float Share = 1.0F / std::max(Later, Sender.Degree - Later);
  for (HalfId Id = Sender.First; Id != NoId; Id = Halves[Id].Next) {
    if (Id % 2 != Forward)
      continue;
    Table Scratch;
    Row Sent = leastOverRows(
        rowsOfOwner(Id, Scratch), Sender.OptionCount, [&](unsigned Option) {
          return Share * Belief.Items[Option] - Messages[Id].Items[Option];
        });
    Price Floor = *std::min_element(
        Sent.Items, Sent.Items + Nodes[neighborAt(Id)].OptionCount);
    Messages[Id ^ 1] = {{Sent.Halves[0] - Floor, Sent.Halves[1] - Floor}};
    ++Work;
  }
}

void PBQPSolver::settleCore() {
  Messages.resize(Halves.size());
  for (uint32_t Index : Core)
    for (HalfId Id = Nodes[Index].First; Id != NoId; Id = Halves[Id].Next)
      Messages[Id] = {};
  for (unsigned Sweep = 0; Sweep < CoreSweeps; ++Sweep) {
    for (uint32_t Index : Core)
      sendAll(Index, /*Forward=*/true);
    for (uint32_t Index : llvm::reverse(Core))
      sendAll(Index, /*Forward=*/false);
  }
  for (uint32_t Index : Core) {
    Row Prices = Nodes[Index].Prices;
    for (HalfId Id = Nodes[Index].First; Id != NoId; Id = Halves[Id].Next)
      for (unsigned Own = 0; Own < Nodes[Index].OptionCount; ++Own)
        Prices.Items[Own] += Id % 2
                                 ? Messages[Id].Items[Own]
                                 : priceAt(Id, Own, choiceOf(neighborAt(Id)));
    choose(Index, Prices);
  }
}

uint64_t PBQPSolver::solve() {
  for (uint32_t Start = Nodes.size(); Start-- > 0;) {
    Pending.assign(1, Start);
    for (size_t Next = 0; Next < Pending.size(); ++Next)
      if (const Node &Each = Nodes[Pending[Next]];
          !Each.IsEliminated && Each.Degree <= 2)
        eliminate(Pending[Next]);
  }
  Core.clear();
  if (Steps.size() < Nodes.size()) {
    for (auto [Index, Each] : llvm::enumerate(Nodes))
      if (!Each.IsEliminated)
        Core.push_back(Index);
    settleCore();
  }
  for (const Step &Undone : llvm::reverse(Steps)) {
    Row Prices = Nodes[Undone.Index].Prices;
    for (HalfId Id : Undone.Halves)
      if (Id != NoId)
        for (unsigned Own = 0; Own < Nodes[Undone.Index].OptionCount; ++Own)
          Prices.Items[Own] += priceAt(Id, Own, choiceOf(neighborAt(Id)));
    choose(Undone.Index, Prices);
  }
  return Work + 2 * Steps.size();
}
