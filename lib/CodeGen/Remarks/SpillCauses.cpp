#include "Remarks/SpillCauses.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <map>
#include <numeric>

using namespace dlhybrid;
using namespace llvm;

namespace {

std::vector<Spill> listSpills(const Problem &Task, const Plan &Chosen,
                              RunsAt Runs) {
  std::map<ValueId, Spill> Spills;
  auto Note = [&](ValueId Id, Position At, bool IsStore, bool IsFolded) {
    if (Task.Values[Id].Rematerialize != Remat::Never)
      return;
    Spill &Each = Spills[Id];
    Each.Value = Id;
    Each.Accesses.push_back({At, IsStore, IsFolded, Runs(At)});
    Each.Frequency += Each.Accesses.back().Frequency;
  };
  for (const Move &Each : Chosen.Moves)
    if (Each.To == InMemory || Each.From == InMemory)
      Note(Each.Value, Each.Before, Each.To == InMemory, /*IsFolded=*/false);
  for (auto [Id, Placed] : enumerate(Task.Values))
    for (OperandId Index : seq(Placed.FirstOperand, Placed.EndOperand)) {
      const Operand &Each = Task.Operands[Index];
      if (Chosen.OperandColors[Index] != InMemory ||
          (Each.Fold != Folding::Memory && Each.Fold != Folding::Copy))
        continue;
      if (Each.Reads)
        Note(Id, Each.At, /*IsStore=*/false, /*IsFolded=*/true);
      if (Each.Writes)
        Note(Id, Each.At, /*IsStore=*/true, /*IsFolded=*/true);
    }
  auto Found = make_second_range(Spills);
  return {Found.begin(), Found.end()};
}

/// What competes for one bank's registers, at each point.
class Pressure {
public:
  Pressure(const Problem &Task, uint32_t Bank)
      : Task(Task), Bank(Bank), Live(readPoint(Task.positionCount()) + 1),
        Fixed(Live.size()) {
    forEachSegment([&](ValueId, Span Points) {
      ++Live[Points.Begin];
      --Live[Points.End];
    });
    std::partial_sum(Live.begin(), Live.end(), Live.begin());
    for (const FixedRange &Range : Task.Banks[Bank].Fixed)
      if (Range.CopyOf == NoId)
        for (Point At : seq(Range.Points.Begin, Range.Points.End))
          Fixed[At] |= bitAt(Range.Lane);
    for (const Clobber &Each : Task.Clobbers)
      ClobberKinds[Each.At] = Each.Kind;
  }

  /// A lack of registers explains more than a call, and a call more than
  /// nothing. Among equals the hottest point wins, and then the tightest.
  SpillCause explain(ValueId Id, ArrayRef<Stay> Stays, RunsAt Runs) const {
    const RegisterClass &Class = Task.Classes[Task.Values[Id].Class];
    SpillCause Best;
    std::optional<std::tuple<int, double, int>> BestRank;
    for (const Stay &Each : Stays) {
      if (Each.Value != Id || Each.Where != InMemory)
        continue;
      for (Point At : seq(Each.Points.Begin, Each.Points.End)) {
        SpillCause Here = countRegisters(Class, At);
        int Lack = Live[At] - static_cast<int>(Here.Registers);
        std::tuple Rank(Lack > 0 ? 2 : int{Here.IsCall}, Runs(positionOf(At)),
                        Lack);
        if (Rank > BestRank)
          std::tie(Best, BestRank) = std::pair(Here, Rank);
      }
    }
    if (!BestRank)
      Best = countRegisters(Class,
                            Task.Segments[Task.Values[Id].FirstSegment].Begin);
    forEachSegment([&](ValueId Other, Span Points) {
      if (Points.Begin <= Best.At && Best.At < Points.End)
        Best.Live.push_back(Other);
    });
    return Best;
  }

private:
  void forEachSegment(function_ref<void(ValueId, Span)> Visit) const {
    for (auto [Id, Each] : enumerate(Task.Values))
      if (Task.Classes[Each.Class].Bank == Bank &&
          Each.Rematerialize == Remat::Never)
        for (uint32_t Index : seq(Each.FirstSegment, Each.EndSegment))
          Visit(Id, Task.Segments[Index]);
  }

  SpillCause countRegisters(const RegisterClass &Class, Point At) const {
    SpillCause Here;
    Here.At = At;
    auto Call = ClobberKinds.find(At);
    Here.IsCall = Call != ClobberKinds.end();
    ColorMask Destroyed = Here.IsCall ? Class.ClobberedBy[Call->second] : 0;
    for (auto [Which, Lanes] : enumerate(Class.Lanes))
      if (Lanes && !(Destroyed & bitAt(Which)))
        ++(Lanes & Fixed[At] ? Here.FixedRegisters : Here.Registers);
    return Here;
  }

  const Problem &Task;
  uint32_t Bank;
  std::vector<int> Live;
  std::vector<LaneMask> Fixed;
  DenseMap<Point, uint32_t> ClobberKinds;
};

} // namespace

std::vector<Spill> dlhybrid::findCostliestSpills(const Problem &Task,
                                                 const Plan &Chosen,
                                                 RunsAt Runs, size_t Most) {
  std::vector<Spill> Spills = listSpills(Task, Chosen, Runs);
  stable_sort(Spills, [](const Spill &A, const Spill &B) {
    return A.Frequency > B.Frequency;
  });
  Spills.resize(std::min(Most, Spills.size()));
  std::map<uint32_t, Pressure> Banks;
  for (Spill &Each : Spills) {
    uint32_t Bank = Task.Classes[Task.Values[Each.Value].Class].Bank;
    Each.Cause = Banks.try_emplace(Bank, Task, Bank)
                     .first->second.explain(Each.Value, Chosen.Stays, Runs);
  }
  return Spills;
}
