#include "Emit/RebuildInputs.h"
#include "Function/Widening.h"

#include "llvm/ADT/MapVector.h"

#include <map>

using namespace dlhybrid;
using namespace llvm;

RebuildInputs::RebuildInputs(const FunctionContext &Context,
                             const Extraction &Source, const Plan &Chosen,
                             ArrayRef<Move> LateReloads)
    : Context(Context), Source(Source), Task(Source.Task), Chosen(Chosen) {
  for (const Move &Step : concat<const Move>(Chosen.Moves, LateReloads)) {
    if (!needsInput(Source, Step))
      continue;
    const ValueSource &Own = Source.Sources[Step.Value];
    Rebuild &Added =
        Rebuilds.emplace_back(Rebuild{Step, Source.valueOf(Own.input())});
    if (Own.Seed)
      continue;
    Color Held = colorOf(Added.Input, Step.Before);
    Added.IsInputThere = Held != InMemory;
    Added.Where = Added.IsInputThere ? Held : Step.To;
  }
  placeSeeds();
}

Color RebuildInputs::colorOf(ValueId Id, Position At) {
  std::vector<Stay> &Stays = StaysOfBase[Id];
  if (Stays.empty()) {
    auto Own = partition_point(
        Chosen.Stays, [&](const Stay &Each) { return Each.Value < Id; });
    for (; Own != Chosen.Stays.end() && Own->Value == Id; ++Own)
      Stays.push_back(*Own);
    sort(Stays, [](const Stay &A, const Stay &B) {
      return A.Points.Begin < B.Points.Begin;
    });
  }
  return partition_point(
             Stays,
             [&](const Stay &Each) { return Each.Points.End <= readPoint(At); })
      ->Where;
}

// A late reload is in its lane before the position writes there, so a lane must
// be free at both points.
void RebuildInputs::placeSeeds() {
  std::map<Position, SmallVector<LaneMask, 4>> Busy;
  for (const Rebuild &Each : Rebuilds)
    if (Each.Where == InMemory)
      Busy.try_emplace(Each.Step.Before, Task.Banks.size());
  if (Busy.empty())
    return;
  auto Occupy = [&](Span Points, uint32_t Bank, LaneMask Lanes) {
    for (auto Next = Busy.lower_bound(positionOf(Points.Begin));
         Next != Busy.end() && readPoint(Next->first) < Points.End; ++Next)
      Next->second[Bank] |= Lanes;
  };
  auto ClassOf = [&](ValueId Id) -> const RegisterClass & {
    return Task.Classes[Task.Values[Id].Class];
  };
  for (const Stay &Each : Chosen.Stays)
    if (Each.Where != InMemory)
      Occupy(Each.Points, ClassOf(Each.Value).Bank,
             ClassOf(Each.Value).Lanes[Each.Where]);
  for (auto [Index, Each] : enumerate(Task.Banks))
    for (const FixedRange &Range : Each.Fixed)
      Occupy(Range.Points, Index, bitAt(Range.Lane));

  for (Rebuild &Each : Rebuilds) {
    if (Each.Where != InMemory)
      continue;
    uint32_t Bank = ClassOf(Each.Input).Bank;
    const ValueSource &Seed = Source.Sources[Each.Input];
    ColorMask Usable = Seed.Class->Colors;
    for (const MachineOperand &MO :
         Source.Sources[Each.Step.Value].RematDef->all_uses())
      if (MO.getReg() == Seed.Reg)
        Usable &= colorsAllowedBy(Context, *Seed.Class, MO);
    if (Bank == ClassOf(Each.Step.Value).Bank && (Usable & bitAt(Each.Step.To)))
      Usable = bitAt(Each.Step.To);
    else
      Usable &= ~Busy[Each.Step.Before][Bank] & ~Task.Banks[Bank].CalleeSaved;
    if (Usable)
      Each.Where = *BitsOf(Usable);
  }
}

float RebuildInputs::frequencyAt(Position At) const {
  return partition_point(Task.Blocks,
                         [&](const Block &Each) { return Each.Exit < At; })
      ->Frequency;
}

SmallVector<Register> RebuildInputs::findRefused(bool OrDear) const {
  // Against a reload of the value itself, in instructions.
  constexpr float WithReloadOfBase = 1, WithBaseAtHand = -2, NoStore = -3;
  // Allocating again takes time, so it must gain this share of the function.
  constexpr float Worthwhile = 0.01F;
  SmallVector<Register> Refused;
  SmallMapVector<ValueId, float, 8> Losses;
  for (const Rebuild &Each : Rebuilds) {
    const ValueSource &Own = Source.Sources[Each.Step.Value];
    if (Each.Where == InMemory)
      Refused.push_back(Own.Reg);
    else if (Own.Base && OrDear)
      Losses[Each.Step.Value] +=
          frequencyAt(Each.Step.Before) *
          (Each.IsInputThere ? WithBaseAtHand : WithReloadOfBase);
  }
  if (Losses.empty())
    return Refused;
  SmallVector<Register> Dear;
  float Total = 0, Executed = 0;
  for (auto [Id, Loss] : Losses) {
    const ValueSource &Own = Source.Sources[Id];
    Loss += NoStore * frequencyAt(Source.Positions.positionOf(
                          Context.LIS.getInstructionIndex(*Own.RematDef)));
    if (Loss > 0) {
      Dear.push_back(Own.Reg);
      Total += Loss;
    }
  }
  for (const Block &Each : Task.Blocks)
    Executed += Each.Frequency * Each.Instructions;
  if (!Refused.empty() ||
      (!Task.OptimizeForSize && Total > Worthwhile * Executed))
    append_range(Refused, Dear);
  return Refused;
}
