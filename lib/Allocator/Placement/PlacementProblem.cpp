#include "Placement/PlacementProblem.h"
#include "Placement/LinkPrices.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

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
    Nodes[Each.to()].Free &=
        Nodes[Each.Joint->isInsideInstruction() ? Each.from() : Each.to()].Free;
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

Cost PlacementProblem::costOf(llvm::ArrayRef<Place> Places) const {
  Cost Total = 0;
  for (auto [Each, At] : llvm::zip(Nodes, Places)) {
    if (!At.isRegister()) {
      Total += static_cast<Cost>(Each.MemoryPrice);
      continue;
    }
    Total += static_cast<Cost>(Each.RegisterPrice);
    if (!(Each.Wanted & bitAt(At.Where)))
      Total += static_cast<Cost>(Each.CopyPrice);
  }
  for (const Edge &Each : Edges)
    Total += costOfLink(*Each.Joint, Places[Each.from()], Places[Each.to()]);
  for (const Border &Each : Borders)
    Total += Each.FlowsIn
                 ? costOfLink(*Each.Joint, Each.Outside, Places[Each.Inside])
                 : costOfLink(*Each.Joint, Places[Each.Inside], Each.Outside);
  return Total;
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
    if (llvm::popcount(Each.Free) <= static_cast<int>(ColorsPerPiece))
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
    Keep(Reached, ColorsPerPiece);
    Keep(Each.Free, ColorsPerPiece);
    Each.Free = Kept;
  }
  narrowChoices();
}

// A node with one place is as good as a border, which opens cycles.
void PlacementProblem::listOptions(ColorMask Preferred,
                                   llvm::MutableArrayRef<Place> Places) {
  Open.resize_for_overwrite(Nodes.size());
  for (uint32_t Index = 0; Index < Nodes.size(); ++Index) {
    const Node &Each = Nodes[Index];
    if (!Each.Free || (Each.MemoryPrice == Forbidden &&
                       Each.MayBeStored != Each.MayBeUnstored &&
                       llvm::has_single_bit(Each.Free))) {
      Places[Index] = Each.Free ? Place{*BitsOf(Each.Free), Each.MayBeStored}
                                : Place::memory();
      Open[Index].Index = NoId;
      continue;
    }
    std::array<Price, ColorsPerPiece> Colors, Prices;
    const Price ByWish[] = {Forbidden, Each.RegisterPrice + Each.CopyPrice,
                            Each.RegisterPrice};
    ColorMask Left = Each.Free;
#pragma GCC unroll 4
    for (unsigned Rank = 0; Rank < ColorsPerPiece; ++Rank) {
      ColorMask From = Left & Preferred ? Left & Preferred : Left;
      ColorMask Next = From & -From;
      Left ^= Next;
      Colors[Rank] = llvm::countr_zero(Next);
      Prices[Rank] = ByWish[(Next != 0) + ((Next & Each.Wanted) != 0)];
    }
    PriceRow Lacking = StoredOptions * (Forbidden * !Each.MayBeStored) +
                       UnstoredOptions * (Forbidden * !Each.MayBeUnstored);
    Open[Index] = {
        byOption(InMemory, Colors),
        Solver.addNode(byOption(Each.MemoryPrice, Prices) + Lacking)};
  }
}

void PlacementProblem::addLinks(llvm::ArrayRef<Place> Places) {
  auto AddKnown = [&](const Options &Near, const Link &Joint, bool FlowsIn,
                      Place Known) {
    if (Near.Index != NoId)
      Solver.addPrices(Near.Index,
                       LinkPrices(Joint, FlowsIn).given(Known, Near.Colors));
  };
  for (const Border &Each : Borders)
    AddKnown(Open[Each.Inside], *Each.Joint, Each.FlowsIn, Each.Outside);
  for (const Edge &Each : Edges) {
    const Options &Later = Open[Each.Later], &Earlier = Open[Each.Earlier];
    if (Earlier.Index == NoId) {
      AddKnown(Later, *Each.Joint, Each.FlowsForward, Places[Each.Earlier]);
    } else if (Later.Index == NoId) {
      AddKnown(Earlier, *Each.Joint, !Each.FlowsForward, Places[Each.Later]);
    } else {
      LinkPrices(*Each.Joint, !Each.FlowsForward)
          .tabulate(Later.Colors, Earlier.Colors, Solver.nextTable());
      Solver.addEdge(Later.Index, Earlier.Index);
    }
  }
}

PlacementProblem::Outcome
PlacementProblem::solve(ColorMask Preferred,
                        llvm::MutableArrayRef<Place> Places) {
  if (!narrowChoices())
    return {};
  if (tryOneColor(Preferred, Places))
    return {true};
  ColorMask Useful = usefulColors(Preferred);
  for (Node &Each : Nodes)
    Each.Free &= Useful;
  if (llvm::popcount(Useful) > static_cast<int>(ColorsPerPiece))
    keepBestColors(Useful, Preferred);
  Solver.clear(Nodes.size(), Edges.size());
  listOptions(Preferred, Places);
  addLinks(Places);
  uint64_t Work = Solver.solve();
  for (auto [Listed, At] : llvm::zip(Open, Places))
    if (Listed.Index != NoId) {
      unsigned Choice = Solver.choiceOf(Listed.Index);
      At = {static_cast<Color>(Listed.Colors[Choice]),
            UnstoredOptions[Choice] == 0};
    }
  return {true, Work};
}
