#include "Placement/PlacementProblem.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;
using Row = PBQPSolver::Row;

/// Two places each, and memory, fit in a Row. More were measured to gain
/// nothing.
static constexpr unsigned ColorsPerNode = 3;

void PlacementProblem::clear() {
  Nodes.clear();
  Edges.clear();
  Borders.clear();
}

// Inside an instruction a value cannot enter a register.
bool PlacementProblem::narrowChoices() {
  for (const Border &Each : Borders)
    if (Each.FlowsIn && Each.Joint->isInsideInstruction())
      Nodes[Each.Inside].Free &=
          Each.Outside.isRegister() ? bitAt(Each.Outside.Where) : 0;
  for (const Edge &Each : Edges)
    if (Each.Joint->isInsideInstruction()) {
      auto [From, To] = Each.FlowsForward ? std::pair(Each.Earlier, Each.Later)
                                          : std::pair(Each.Later, Each.Earlier);
      Nodes[To].Free &= Nodes[From].Free;
    }
  return llvm::all_of(Nodes, [](const Node &Each) {
    return Each.Free || Each.MemoryPrice != Forbidden;
  });
}

// A color is of no use if another is free wherever it is, and as much wanted.
ColorMask PlacementProblem::usefulColors(ColorMask Preferred) const {
  ColorMask Any = 0, Special = 0;
  for (const Node &Each : Nodes) {
    Any |= Each.Free;
    Special |= Each.Wanted & Each.Free;
  }
  for (const Border &Each : Borders)
    if (Each.Outside.isRegister())
      Special |= bitAt(Each.Outside.Where) & Any;

  ColorMask Useful = Special;
  for (ColorMask Left = Any & ~Special; Left;) {
    Color Which = *BitsOf(Left & Preferred ? Left & Preferred : Left);
    ColorMask AsGood = Preferred & bitAt(Which) ? Preferred : ~ColorMask{0};
    ColorMask NoBetter = Any;
    for (const Node &Each : Nodes) {
      bool IsFree = Each.Free & bitAt(Which);
      AsGood &= IsFree ? Each.Free : ~ColorMask{0};
      NoBetter &= IsFree ? ~ColorMask{0} : ~Each.Free;
    }
    if (!(AsGood & ~NoBetter) && !(AsGood & Useful))
      Useful |= bitAt(Which);
    Left &= ~NoBetter;
  }
  return Useful;
}

// Most windows fit in one register at no cost.
bool PlacementProblem::tryOneColor(ColorMask Preferred,
                                   llvm::MutableArrayRef<Place> Places) const {
  ColorMask Fits = ~ColorMask{0};
  for (const Node &Each : Nodes) {
    Fits &= Each.Free;
    if (Each.Wanted & Each.Free)
      Fits &= Each.Wanted;
    if (!Fits || Each.MemoryPrice < Each.RegisterPrice + Each.CopyPrice)
      return false;
  }
  for (const Border &Each : Borders)
    Fits &= Each.Outside.IsStored ? 0 : bitAt(Each.Outside.Where);
  if (!Fits)
    return false;
  llvm::fill(Places,
             Place{*BitsOf(Fits & Preferred ? Fits & Preferred : Fits), false});
  return true;
}

void PlacementProblem::evaluate(llvm::ArrayRef<Place> Places,
                                Outcome &Result) const {
  for (auto [Each, At] : llvm::zip(Nodes, Places)) {
    if (!At.isRegister()) {
      Result.Total += static_cast<Cost>(Each.MemoryPrice);
      continue;
    }
    Result.Colors |= bitAt(At.Where);
    Result.Total += static_cast<Cost>(Each.RegisterPrice);
    if (!(Each.Wanted & bitAt(At.Where)))
      Result.Total += static_cast<Cost>(Each.CopyPrice);
  }
  auto Add = [&](const Link &Joint, bool InOrder, Place First, Place Second) {
    Result.Total += InOrder ? costOfLink(Joint, First, Second)
                            : costOfLink(Joint, Second, First);
  };
  for (const Edge &Each : Edges)
    Add(*Each.Joint, Each.FlowsForward, Places[Each.Earlier],
        Places[Each.Later]);
  for (const Border &Each : Borders)
    Add(*Each.Joint, Each.FlowsIn, Each.Outside, Places[Each.Inside]);
}

// Each node keeps the color that is free for most of the value, then those that
// lead to where they are wanted, then the next most free.
void PlacementProblem::keepBestColors(ColorMask Useful, ColorMask Preferred) {
  constexpr float WantedBonus = 2;
  std::array<Price, MaxLanes> Scores;
  for (Color Each : BitsOf(Useful))
    Scores[Each] = 0;
  Reach.clear();
  for (const Node &Each : Nodes) {
    for (Color Which : BitsOf(Each.Free))
      Scores[Which] += Each.Weight;
    for (Color Which : BitsOf(Reach.emplace_back(Each.Wanted & Each.Free)))
      Scores[Which] += WantedBonus * Each.CopyPrice;
  }
  for (const Border &Each : Borders) {
    const Node &Inside = Nodes[Each.Inside];
    if (Each.Outside.isRegister() &&
        (Inside.Free & bitAt(Each.Outside.Where))) {
      Reach[Each.Inside] |= bitAt(Each.Outside.Where);
      Scores[Each.Outside.Where] += WantedBonus * Inside.Weight;
    }
  }
  for (const Edge &Each : Edges)
    Reach[Each.Later] |= Reach[Each.Earlier] & Nodes[Each.Later].Free;
  for (const Edge &Each : llvm::reverse(Edges))
    Reach[Each.Earlier] |= Reach[Each.Later] & Nodes[Each.Earlier].Free;

  llvm::SmallVector<Color, MaxLanes> Ranked;
  for (Color Each : BitsOf(Useful))
    Ranked.push_back(Each);
  auto Rank = [&](Color Which) {
    return std::tuple(-Scores[Which], !(Preferred & bitAt(Which)), Which);
  };
  std::sort(Ranked.begin(), Ranked.end(),
            [&](Color A, Color B) { return Rank(A) < Rank(B); });
  for (auto [Each, Reached] : llvm::zip(Nodes, Reach)) {
    if (llvm::popcount(Each.Free) <= static_cast<int>(ColorsPerNode))
      continue;
    ColorMask Kept = 0;
    unsigned Count = 0;
    auto Keep = [&](ColorMask From, unsigned Limit) {
      for (const Color *Next = Ranked.begin(); Count < Limit && (From & ~Kept);
           ++Next) {
        Count += (From & ~Kept & bitAt(*Next)) != 0;
        Kept |= From & bitAt(*Next);
      }
    };
    Keep(Each.Free, 1);
    Keep(Reached, ColorsPerNode);
    Keep(Each.Free, ColorsPerNode);
    Each.Free = Kept;
  }
  narrowChoices();
}

/// What a link costs from one place to each of some options, or the other way.
static Row linkPrices(const Link &Joint, Place Known, bool FromKnown,
                      const Row &Where, const Row &IsStored) {
  using Four = PBQPSolver::Four;
  auto All = [](float Number) { return Four{Number, Number, Number, Number}; };
  Price ToMemory = !FromKnown && Known.isRegister() ? Joint.Reload : 0;
  Price ToRegister = Known.isRegister() ? Joint.Copy
                     : FromKnown        ? Joint.Reload
                                        : 0;
  Price Store = Known.IsStored != FromKnown ? Joint.Store : 0;
  Row Prices;
  for (unsigned Part : {0, 1}) {
    Four Move =
        Where.Halves[Part] == All(InMemory) ? All(ToMemory) : All(ToRegister);
    // Between two places without the slot, such a copy brings its own store.
    if (Joint.CopiesThroughMemory && !Known.IsStored)
      Move += IsStored.Halves[Part] == All(0) ? All(Joint.Store) : All(0);
    Prices.Halves[Part] =
        (Where.Halves[Part] == All(Known.Where) ? All(0) : Move) +
        (IsStored.Halves[Part] == All(FromKnown) ? All(Store) : All(0));
  }
  return Prices;
}

void PlacementProblem::listOptions(ColorMask Preferred) {
  Open.resize(Nodes.size());
  for (auto [Index, Each] : llvm::enumerate(Nodes)) {
    Options &Listed = Open[Index] = {};
    Row Prices{};
    auto Add = [&](Place At, Price Amount) {
      Listed.Where.Items[Listed.Count] = At.Where;
      Listed.IsStored.Items[Listed.Count] = At.IsStored;
      Prices.Items[Listed.Count++] = Amount;
    };
    if (Each.MemoryPrice != Forbidden)
      Add(Place::memory(), Each.MemoryPrice);
    for (ColorMask Part : {Each.Free & Preferred, Each.Free & ~Preferred})
      for (Color Which : BitsOf(Part)) {
        Price Amount = Each.RegisterPrice +
                       (Each.Wanted & bitAt(Which) ? 0 : Each.CopyPrice);
        if (Each.MayBeStored)
          Add({Which, true}, Amount);
        if (Each.MayBeUnstored)
          Add({Which, false}, Amount);
      }
    Solver.addNode(Prices, Listed.Count);
  }
}

void PlacementProblem::addLinks() {
  auto AddKnown = [&](uint32_t Index, const Link &Joint, bool FlowsIn,
                      Place Known) {
    Solver.addPrices(Index, linkPrices(Joint, Known, FlowsIn, Open[Index].Where,
                                       Open[Index].IsStored));
  };
  for (const Border &Each : Borders)
    AddKnown(Each.Inside, *Each.Joint, Each.FlowsIn, Each.Outside);
  for (const Edge &Each : Edges) {
    const Options &Later = Open[Each.Later], &Earlier = Open[Each.Earlier];
    // A node with one option is as good as a border, which opens cycles.
    if (Earlier.Count == 1) {
      AddKnown(Each.Later, *Each.Joint, Each.FlowsForward, Earlier[0]);
    } else if (Later.Count == 1) {
      AddKnown(Each.Earlier, *Each.Joint, !Each.FlowsForward, Later[0]);
    } else {
      PBQPSolver::Table Prices;
      for (unsigned Option = 0; Option < Later.Count; ++Option)
        Prices[Option] =
            linkPrices(*Each.Joint, Later[Option], !Each.FlowsForward,
                       Earlier.Where, Earlier.IsStored);
      Solver.addEdge(Each.Later, Each.Earlier, Prices);
    }
  }
}

PlacementProblem::Outcome
PlacementProblem::solve(ColorMask Preferred,
                        llvm::MutableArrayRef<Place> Places) {
  Outcome Result;
  Result.IsFeasible = narrowChoices();
  if (!Result.IsFeasible)
    return Result;
  if (!tryOneColor(Preferred, Places)) {
    ColorMask Useful = usefulColors(Preferred);
    for (Node &Each : Nodes)
      Each.Free &= Useful;
    if (llvm::popcount(Useful) > static_cast<int>(ColorsPerNode))
      keepBestColors(Useful, Preferred);
    Solver.clear(Edges.size());
    listOptions(Preferred);
    addLinks();
    Result.Work = Solver.solve();
    for (auto [Index, At] : llvm::enumerate(Places))
      At = Open[Index][Solver.choiceOf(Index)];
  }
  evaluate(Places, Result);
  return Result;
}
