#include "RandomProblem.h"
#include "PlanChecker.h"
#include "RandomCode.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace dlhybrid;
using namespace dlhybrid::test;

static std::vector<LaneMask> randomRegisters(Dice &Rng, unsigned LaneCount) {
  unsigned Width = std::min(Rng.pick({1U, 1U, 2U, 2U, 3U, 4U}), LaneCount);
  unsigned Stride = Rng.oneIn(2) ? Width : 1;
  bool HasHoles = Rng.oneIn(2);
  std::vector<LaneMask> Registers;
  for (unsigned First = 0; First < LaneCount; First += Stride) {
    LaneMask &Lanes = Registers.emplace_back();
    if (HasHoles && First && Rng.oneIn(2))
      continue;
    // Tuples wrap around, as AArch64's do.
    for (unsigned Offset = 0; Offset < Width; ++Offset)
      Lanes |= bitAt((First + Offset) % LaneCount);
  }
  if (Rng.oneIn(4))
    std::reverse(Registers.begin(), Registers.end());
  return Registers;
}

static void addBanks(Dice &Rng, Draft &Out) {
  for (unsigned Left = Rng.pick({1, 1, 2, 3}); Left; --Left) {
    unsigned LaneCount = Rng.pick({1, 2, 3, 3, 4, 4, 5, 6, 8, 16, 64});
    LaneMask CallerSaved = firstLanes(Rng.between(0, LaneCount));
    Out.addBank(LaneCount, firstLanes(LaneCount) & ~CallerSaved);
    for (unsigned More = Rng.below(4); More; --More)
      Out.addClass(randomRegisters(Rng, LaneCount));
  }
  for (RegisterClass &Class : Out.Task.Classes)
    Class.CanCopy = !Rng.oneIn(4);
}

static void addClobberKinds(Dice &Rng, Draft &Out, LaneMask Spared) {
  for (unsigned Left = Rng.between(1, 3); Left; --Left) {
    llvm::SmallVector<LaneMask, 4> Lanes;
    for (const Bank &Each : Out.Task.Banks)
      Lanes.push_back(Rng.pick(
          {~Each.CalleeSaved, ~Each.CalleeSaved, ~LaneMask{0}, Rng.next()}));
    Lanes.front() &= ~Spared;
    Out.addClobberKind(Lanes);
  }
}

/// Returns the blocks in an order in which each follows its dominators.
static std::vector<BlockId> addBlocks(Dice &Rng, Draft &Out, unsigned Count) {
  unsigned Longest = Rng.pick({2, 6, 6, 12, 30});
  for (unsigned Id = 0; Id < Count; ++Id) {
    Block &Added = Out.addBlock(Id ? Rng.between(1, Longest) : 4 + 2 * Count);
    Added.IsAbnormal = Id && Rng.oneIn(7);
    if (Id)
      Added.Frequency = Rng.pick({0.F, 1e-6F, .1F, .5F, .5F, 1.F, 30.F, 1e9F});
    if (Rng.oneIn(10))
      Added.Instructions = 0;
  }
  std::vector<BlockId> Order(Count);
  std::iota(Order.begin(), Order.end(), 0);
  if (Rng.oneIn(2))
    for (unsigned Index = 2; Index < Count; ++Index)
      std::swap(Order[Index], Order[Rng.between(1, Index)]);
  return Order;
}

// Loops may have several entries.
static void addEdges(Dice &Rng, llvm::ArrayRef<BlockId> Order,
                     std::vector<Block> &Blocks) {
  auto Join = [&](unsigned From, unsigned To) {
    Block &Source = Blocks[Order[From]];
    if (!llvm::is_contained(Source.Successors, Order[To]))
      Source.Successors.push_back(Order[To]);
    if (Blocks[Order[To]].IsAbnormal)
      Source.AbnormalExit = Rng.between(Source.Entry + 1, Source.Exit);
    for (unsigned Inside = To; Inside <= From; ++Inside)
      ++Blocks[Order[Inside]].LoopDepth;
  };
  unsigned Count = Order.size();
  for (unsigned Index = 1; Index < Count; ++Index) {
    Join(Index - Rng.between(1, std::min(Index, 2U)), Index);
    if (Rng.oneIn(2))
      Join(Index, Rng.between(1, Count - 1));
  }
}

Problem test::randomProblem(uint64_t Seed, unsigned BlockCount) {
  Dice Rng(Seed);
  Draft Out;
  Out.Task.Name = "seed" + std::to_string(Seed);
  Out.Task.Target = "random";
  Out.Task.OptimizeForSize = Rng.oneIn(5);
  Out.Task.CanShrinkWrap = !Rng.oneIn(4);
  Out.Task.CanPlaceFrameFreely = Out.Task.CanShrinkWrap && Seed % 2;
  addBanks(Rng, Out);
  unsigned LaneCount = Out.Task.Banks.front().LaneNames.size();
  LaneMask Reserved =
      LaneCount > 1 && Rng.oneIn(2) ? bitAt(Rng.below(LaneCount)) : 0;
  addClobberKinds(Rng, Out, Reserved);
  std::vector<BlockId> Order = addBlocks(Rng, Out, BlockCount);
  addEdges(Rng, Order, Out.Task.Blocks);
  Out.findDominators();
  addRandomCode(Rng, Order, Reserved, Out);
  Problem Task = Out.complete();
  for (RegisterClass &Class : Task.Classes)
    Class.AccessWeight = Rng.pick({1, 1, 2, 3});
  for (Value &Each : Task.Values)
    if (Each.Rematerialize != Remat::Never)
      Each.RematInstructions = Rng.between(1, 4);
  for (Operand &Each : Task.Operands)
    if (Each.Reads && Each.At % 5 == 0)
      Each.Delay = Each.At % 13;
  return Task;
}

static void addStackBans(Dice &Rng, Problem &Task,
                         const std::vector<bool> &UsesSlot) {
  for (Position At = Rng.below(20); At < UsesSlot.size();
       At += Rng.between(1, 40)) {
    Position First = At, Limit = At + Rng.pick({1, 2, 3, 6, 20});
    while (At < Limit && At < UsesSlot.size() && !UsesSlot[At])
      ++At;
    if (At > First)
      Task.StackBans.push_back({readPoint(First) - (First && Rng.oneIn(2)),
                                readPoint(At) - Rng.below(2)});
  }
}

void test::addRandomSpillBans(uint64_t Seed, Problem &Task,
                              const Plan *Witness) {
  Dice Rng(Seed);
  if (!Rng.oneIn(4))
    addStackBans(Rng, Task,
                 Witness ? findSlotUses(Task, *Witness)
                         : std::vector<bool>(Task.positionCount()));
  if (Rng.oneIn(3))
    return;
  std::vector<bool> IsSpilled(Task.Values.size());
  if (Witness) {
    for (const Stay &Each : Witness->Stays)
      if (Each.Where == InMemory)
        IsSpilled[Each.Value] = true;
    for (const Move &Each : Witness->Moves)
      if (Each.To == InMemory)
        IsSpilled[Each.Value] = true;
  }
  uint32_t Count = Task.Classes.size();
  for (uint32_t Id = 0; Id < Count; ++Id) {
    Task.Classes.push_back(RegisterClass(Task.Classes[Id]));
    Task.Classes.back().CanSpill = false;
  }
  for (auto [Id, Each] : llvm::enumerate(Task.Values))
    if ((!IsSpilled[Id] || Each.Rematerialize != Remat::Never) &&
        Rng.oneIn(Witness ? 4 : 16))
      Each.Class += Count;
}
