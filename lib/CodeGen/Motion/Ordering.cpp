// A unit that starts a life waits until another needs its result, and one that
// ends lives runs as soon as it can. A few orders are made that way. Of those
// that should spill less, the one that should run fastest is proposed.
#include "Motion/OrderCost.h"
#include "Motion/Proposers.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

struct Style {
  /// Otherwise only the units that start a life wait to be needed.
  bool IsAllOnDemand;
  /// A unit that adds no more lanes than this runs as soon as it can.
  int Eagerness;
};

constexpr Style Styles[] = {{false, -1}, {false, 0}, {true, -1}, {true, 0}};

class OrderBuilder {
public:
  OrderBuilder(const StraightCode &Code, Style How);

  std::vector<unsigned> Order;

private:
  int growthOf(unsigned Id) const;
  void demand(unsigned Root);
  void place(unsigned First);

  const StraightCode &Code;
  Style How;
  BitVector IsPlaced;
  /// By unit, the earlier ones that are not placed, and the longest chain of
  /// them. By value, the readers that are not placed.
  std::vector<unsigned> Awaited, Depth, ReadersLeft;
};

OrderBuilder::OrderBuilder(const StraightCode &Code, Style How)
    : Code(Code), How(How), IsPlaced(Code.Units.size()) {
  for (const StraightCode::Value &Each : Code.Values)
    ReadersLeft.push_back(Each.Readers.size() + Each.LivesOn);
  for (const StraightCode::Unit &Each : Code.Units) {
    Awaited.push_back(Each.Before.size());
    unsigned Deepest = 0;
    for (unsigned Earlier : Each.Before)
      Deepest = std::max(Deepest, Depth[Earlier]);
    Depth.push_back(Deepest + 1);
  }
  for (auto [Id, Each] : enumerate(Code.Units)) {
    bool IsWanted = How.IsAllOnDemand
                        ? Each.After.empty() || Each.Writes.empty()
                        : growthOf(Id) <= 0;
    if (IsWanted)
      demand(Id);
  }
  for (unsigned Id : seq<unsigned>(Code.Units.size()))
    demand(Id);
}

/// How many more lanes are live after the unit than before.
int OrderBuilder::growthOf(unsigned Id) const {
  int Growth = 0;
  for (unsigned Each : Code.Units[Id].Writes)
    Growth += ReadersLeft[Each] ? Code.Values[Each].Width : 0;
  for (unsigned Each : Code.Units[Id].Reads)
    Growth -= ReadersLeft[Each] == 1 ? Code.Values[Each].Width : 0;
  return Growth;
}

// The deepest input goes first, since the others would wait in registers.
void OrderBuilder::demand(unsigned Root) {
  for (SmallVector<unsigned, 32> Path{Root}; !Path.empty();) {
    unsigned Id = Path.back(), Next = StraightCode::None;
    for (unsigned Earlier : Code.Units[Id].Before)
      if (!IsPlaced[Earlier] &&
          (Next == StraightCode::None || Depth[Earlier] > Depth[Next]))
        Next = Earlier;
    if (Next != StraightCode::None) {
      Path.push_back(Next);
      continue;
    }
    Path.pop_back();
    if (!IsPlaced[Id])
      place(Id);
  }
}

void OrderBuilder::place(unsigned First) {
  SmallVector<unsigned, 16> Pending{First};
  for (unsigned Done = 0; Done < Pending.size(); ++Done) {
    unsigned Id = Pending[Done];
    if (Done && (IsPlaced[Id] || Awaited[Id] || growthOf(Id) > How.Eagerness))
      continue;
    IsPlaced.set(Id);
    Order.push_back(Id);
    for (unsigned Later : Code.Units[Id].After)
      if (!--Awaited[Later])
        Pending.push_back(Later);
    for (unsigned Each : Code.Units[Id].Reads)
      if (--ReadersLeft[Each] == 1)
        append_range(Pending, Code.Values[Each].Readers);
  }
}

/// The lanes that values take at the spot which the code does not mention.
int idleLanesAt(const TightSpot &Spot, const StraightCode &Code,
                unsigned Step) {
  int Idle = Spot.Excess + Spot.Bank->LaneRegisters.size() - 1;
  for (const StraightCode::Value &Each : Code.Values)
    if (Each.Bank == Spot.Bank && !Each.IsConstant &&
        (Each.Writer == StraightCode::None || Each.Writer <= Step) &&
        (Each.LivesOn || (!Each.Readers.empty() && Each.Readers.back() > Step)))
      Idle -= Each.Width;
  return std::max(Idle, 0);
}

void proposeOrder(const MotionContext &Context, StraightCode &Code,
                  ArrayRef<const TightSpot *> Spots, Proposal &Result) {
  Code.analyze(Context);
  SmallVector<int, 2> Idle;
  for (const TightSpot *Spot : Spots) {
    auto Next =
        partition_point(Code.Units, [&](const StraightCode::Unit &Each) {
          return Context.indexOf(*Each.Begin) < Spot->At;
        });
    Idle.push_back(idleLanesAt(
        *Spot, Code, std::max<int>(Next - Code.Units.begin() - 1, 0)));
  }
  auto SpillsOf = [&](ArrayRef<unsigned> Order) {
    float Price = 0;
    for (auto [Spot, Lanes] : zip(Spots, Idle))
      Price += estimateSpills(Code, Order, *Spot->Bank, Lanes);
    return Price;
  };
  auto Best = to_vector_of<unsigned>(seq<unsigned>(Code.Units.size()));
  float Spills = SpillsOf(Best), Cycles = estimateCycles(Code, Best);
  // The guesses are rough, and a longer wait is worse than it looks.
  constexpr float LeastShare = 0.1F, PriceOfCycle = 3 * InstructionsPerCycle;
  float Gain = 0;
  for (Style How : Styles) {
    std::vector<unsigned> Order = OrderBuilder(Code, How).Order;
    float Delay = estimateCycles(Code, Order) - Cycles;
    float Own = Spills - SpillsOf(Order) - PriceOfCycle * std::max(Delay, 0.0F);
    if (Own <= LeastShare * Spills)
      continue;
    Own += InstructionsPerCycle * std::max(-Delay, 0.0F);
    if (Own > Gain) {
      Best.assign(Order.begin(), Order.end());
      Gain = Own;
    }
  }
  if (Gain == 0)
    return;
  MachineInstr &End = *Code.Units.back().End;
  for (unsigned Id : Best)
    for (MachineInstr &MI :
         make_range(Code.Units[Id].Begin, Code.Units[Id].End))
      Result.move(MI, End);
  Result.Gain += Gain * Context.runsOf(*End.getParent());
}

} // namespace

void dlhybrid::proposeOrders(const MotionContext &Context, Pressure &Tight,
                             Proposal &Result) {
  constexpr unsigned FewestUnits = 8;
  MapVector<MachineBasicBlock *, SmallVector<const TightSpot *, 2>> ByBlock;
  for (const TightSpot &Spot : Tight.Spots)
    if (!Spot.IsCall)
      ByBlock[Spot.Block].push_back(&Spot);
  for (auto &[MBB, Spots] : ByBlock) {
    if (!hasNItemsOrMore(instructionsWithoutDebug(MBB->begin(), MBB->end()),
                         FewestUnits))
      continue;
    for (StraightCode &Code : StraightCode::findAll(Context, *MBB)) {
      if (Code.Units.size() < FewestUnits)
        continue;
      SlotIndex Begin = Context.indexOf(*Code.Units.front().Begin);
      SlotIndex End = Context.indexOf(*Code.Units.back().End);
      auto Own = to_vector(make_filter_range(Spots, [&](const TightSpot *Spot) {
        return Begin.getPrevIndex() < Spot->At && Spot->At < End;
      }));
      if (!Own.empty())
        proposeOrder(Context, Code, Own, Result);
    }
  }
}
