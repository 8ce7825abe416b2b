// For each name that is live into a node, the prover keeps the locations that
// hold it on every path there. It runs the node's steps from those facts, and
// each successor keeps only what all its predecessors agree on. Facts only
// shrink, so sweeps in reverse post-order come to rest. A read fails if its
// location is not among those that hold its name.
#include "Values/Prover.h"
#include "Values/LiveNames.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>

using namespace llvm;

namespace dlhybrid::checker {
namespace {

constexpr uint32_t None = ~0U;

std::vector<unsigned> reversePostOrder(const Program &P) {
  std::vector<unsigned> Order;
  BitVector Seen(P.Nodes.size());
  std::vector<std::pair<unsigned, unsigned>> Path = {{P.Entry, 0}};
  Seen.set(P.Entry);
  while (!Path.empty()) {
    auto &[N, Next] = Path.back();
    if (Next == P.Nodes[N].Successors.size()) {
      Order.push_back(N);
      Path.pop_back();
    } else if (unsigned S = P.Nodes[N].Successors[Next++]; !Seen[S]) {
      Seen.set(S);
      Path.emplace_back(S, 0);
    }
  }
  std::reverse(Order.begin(), Order.end());
  return Order;
}

/// For each live name of a node in turn: the number of locations that hold it,
/// then those in ascending order. An undefined name has just None.
using Facts = std::vector<uint32_t>;

/// Runs the steps of one node. Contents are numbered, so that a step takes
/// constant time however many names are live.
class Machine {
public:
  explicit Machine(const Program &P)
      : P(P), Contents(P.NumLocations, None), Values(P.NumNames) {}

  void enter(ArrayRef<Cell> Live, const Facts &Known);
  std::optional<BadRead> run(const Node &N);
  /// Keeps what is true both in \p Known and now. Says whether that is less.
  bool meet(ArrayRef<Cell> Live, Facts &Known);

private:
  /// The contents that equal a name: a stretch of Pool, or any if undefined.
  struct Value {
    uint32_t Begin = 0;
    uint32_t Count = 0;
    bool isUndefined() const { return Count == None; }
  };
  /// A location that was given some content. The first such record numbers the
  /// content, and the others are chained to it.
  struct Holder {
    Cell Location;
    uint32_t Next;
  };

  void apply(const Step &S, unsigned I);
  void give(Cell Location, uint32_t Content);
  void merge(uint32_t Old, uint32_t Content);
  bool passesGuard(ArrayRef<Read> Reads) const;
  std::optional<BadRead> check(ArrayRef<Read> Reads) const;
  std::optional<Cell> findMissingName(const Read &R) const;
  uint32_t contentOf(Cell Location);
  bool holds(Cell Location, Cell Name) const;
  void appendHolders(Cell Name, std::vector<Cell> &Out) const;
  ArrayRef<uint32_t> contentsOf(Cell Name) const {
    return ArrayRef(Pool).slice(Values[Name].Begin, Values[Name].Count);
  }

  const Program &P;
  std::vector<uint32_t> Contents; ///< None until something refers to it.
  std::vector<Value> Values;
  std::vector<uint32_t> Pool;
  std::vector<Holder> Holders;
  Facts Met;
};

uint32_t Machine::contentOf(Cell Location) {
  if (Contents[Location] == None) {
    Contents[Location] = Holders.size();
    Holders.push_back({Location, None});
  }
  return Contents[Location];
}

bool Machine::holds(Cell Location, Cell Name) const {
  return Values[Name].isUndefined() ||
         is_contained(contentsOf(Name), Contents[Location]);
}

void Machine::appendHolders(Cell Name, std::vector<Cell> &Out) const {
  size_t Begin = Out.size();
  for (uint32_t Content : contentsOf(Name))
    for (uint32_t H = Content; H != None; H = Holders[H].Next)
      if (Contents[Holders[H].Location] == Content)
        Out.push_back(Holders[H].Location);
  std::sort(Out.begin() + Begin, Out.end());
  Out.erase(std::unique(Out.begin() + Begin, Out.end()), Out.end());
}

void Machine::enter(ArrayRef<Cell> Live, const Facts &Known) {
  for (const Holder &H : Holders)
    Contents[H.Location] = None;
  Holders.clear();
  Pool.clear();
  const uint32_t *Next = Known.data();
  for (Cell Name : Live) {
    Values[Name] = {static_cast<uint32_t>(Pool.size()), *Next++};
    if (!Values[Name].isUndefined())
      for (unsigned I = 0; I < Values[Name].Count; ++I)
        Pool.push_back(contentOf(*Next++));
  }
}

void Machine::give(Cell Location, uint32_t Content) {
  Contents[Location] = Content;
  Holders.push_back({Location, Holders[Content].Next});
  Holders[Content].Next = Holders.size() - 1;
}

void Machine::merge(uint32_t Old, uint32_t Content) {
  if (Old == Content)
    return;
  std::replace(Pool.begin(), Pool.end(), Old, Content);
  for (uint32_t H = Old; H != None; H = Holders[H].Next)
    if (Contents[Holders[H].Location] == Old)
      give(Holders[H].Location, Content);
}

void Machine::apply(const Step &S, unsigned I) {
  Cell To = S.To + I, From = S.From + I;
  switch (S.Action) {
  case Step::Equate:
    if (Contents[To] != None)
      return merge(Contents[To], contentOf(From));
    [[fallthrough]];
  case Step::Move:
    return give(To, contentOf(From));
  case Step::Clobber:
    Contents[To] = None;
    return;
  case Step::ClobberGroup:
    for (CellRange R : P.Groups[S.To])
      std::fill_n(Contents.begin() + R.Begin, R.Count, None);
    return;
  case Step::Rename:
    Values[To] = Values[From];
    return;
  case Step::Bind:
    Values[To] = {static_cast<uint32_t>(Pool.size()), 1};
    Pool.push_back(contentOf(From));
    return;
  case Step::Undefine:
    Values[To] = {0, None};
    return;
  case Step::Lose:
    Values[To] = {0, 0};
    return;
  case Step::Guard:
  case Step::Check:
  case Step::FirstReturn:
  case Step::MayJumpBack:
    return;
  }
}

std::optional<Cell> Machine::findMissingName(const Read &R) const {
  for (unsigned I = 0; I < R.Count; ++I)
    if (!holds(R.Location + I, R.Name + I))
      return R.Name + I;
  return std::nullopt;
}

std::optional<BadRead> Machine::check(ArrayRef<Read> Reads) const {
  // Of several readings, the one with the fewest faults was probably meant.
  const Read *Likeliest = nullptr;
  size_t Fewest = 0;
  auto Fails = [&](const Read &R) { return findMissingName(R).has_value(); };
  while (!Reads.empty()) {
    ArrayRef<Read> Reading = Reads.take_while(
        [&](const Read &R) { return R.Reading == Reads.front().Reading; });
    Reads = Reads.drop_front(Reading.size());
    size_t Faults = count_if(Reading, Fails);
    if (Faults == 0)
      return std::nullopt;
    if (!Likeliest || Faults < Fewest) {
      Likeliest = find_if(Reading, Fails);
      Fewest = Faults;
    }
  }
  if (!Likeliest)
    return std::nullopt;
  BadRead Bad{*Likeliest, {}};
  appendHolders(*findMissingName(*Likeliest), Bad.Holders);
  return Bad;
}

bool Machine::passesGuard(ArrayRef<Read> Reads) const {
  // The inputs of an instruction that has not run yet are all undefined.
  return any_of(Reads,
                [&](const Read &R) { return !Values[R.Name].isUndefined(); }) &&
         none_of(Reads,
                 [&](const Read &R) { return findMissingName(R).has_value(); });
}

std::optional<BadRead> Machine::run(const Node &N) {
  for (size_t Next = 0; Next < N.Steps.size(); ++Next) {
    const Step &S = N.Steps[Next];
    if (S.Action == Step::Check) {
      if (auto Bad = check(ArrayRef(P.Reads).slice(S.To, S.Count)))
        return Bad;
    } else if (S.Action == Step::Guard) {
      Next += !passesGuard(ArrayRef(P.Reads).slice(S.To, S.Count));
    } else {
      for (unsigned I = 0; I < S.Count; ++I)
        apply(S, I);
    }
  }
  return std::nullopt;
}

bool Machine::meet(ArrayRef<Cell> Live, Facts &Known) {
  Met.clear();
  const uint32_t *Next = Known.data();
  for (Cell Name : Live) {
    uint32_t Count = *Next++;
    size_t Header = Met.size();
    Met.push_back(None);
    if (Count != None) {
      std::copy_if(Next, Next + Count, std::back_inserter(Met),
                   [&](Cell Location) { return holds(Location, Name); });
      Next += Count;
    } else if (Values[Name].isUndefined()) {
      continue;
    } else {
      appendHolders(Name, Met);
    }
    Met[Header] = Met.size() - Header - 1;
  }
  if (Met == Known)
    return false;
  Known = Met;
  return true;
}

} // namespace

// Facts start as "anything" and only shrink. So the loop ends, and a read that
// fails on the way would fail at the fixed point too.
std::optional<BadRead> findBadRead(const Program &P) {
  std::vector<std::vector<Cell>> Live = findLiveNames(P);
  std::vector<Facts> Known;
  Known.reserve(Live.size());
  for (const std::vector<Cell> &Names : Live)
    Known.emplace_back(Names.size(), None);

  std::vector<unsigned> Order = reversePostOrder(P);
  BitVector Pending(P.Nodes.size());
  for (unsigned N : Order)
    Pending.set(N);
  Machine M(P);
  while (Pending.any()) {
    for (unsigned N : Order) {
      if (!Pending[N])
        continue;
      Pending.reset(N);
      M.enter(Live[N], Known[N]);
      if (std::optional<BadRead> Bad = M.run(P.Nodes[N]))
        return Bad;
      for (unsigned Successor : P.Nodes[N].Successors)
        if (M.meet(Live[Successor], Known[Successor]))
          Pending.set(Successor);
    }
  }
  return std::nullopt;
}

} // namespace dlhybrid::checker
