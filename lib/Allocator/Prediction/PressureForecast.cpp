#include "Prediction/PressureForecast.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

/// A store and a reload, in copies at the same place.
constexpr float SpillInCopies = 5;
/// Live values beyond the number of registers, for each entry of Crowding.
constexpr int CrowdingLevels[] = {-2, 1, 5};

PressureForecast::PressureForecast(const PieceGraph &Graph)
    : Graph(Graph),
      GroupCount(std::min<size_t>(Graph.Input.Clobbers.size(), MaxGroups)),
      Banks(Graph.Input.Banks.size()), Crossings(Graph.Summaries.size()) {
  findCrossings();
  for (unsigned BankIndex = 0; BankIndex < Banks.size(); ++BankIndex)
    measurePressure(BankIndex);
}

static uint32_t groupsWithin(Span Points, llvm::ArrayRef<Clobber> Clobbers,
                             unsigned GroupCount) {
  auto CountBefore = [&](Point Limit) -> uint64_t {
    return llvm::partition_point(
               Clobbers, [&](const Clobber &Each) { return Each.At < Limit; }) -
           Clobbers.begin();
  };
  uint64_t First = CountBefore(Points.Begin + 1), End = CountBefore(Points.End);
  if (First >= End)
    return 0;
  return bitAt((End - 1) * GroupCount / Clobbers.size() + 1) -
         bitAt(First * GroupCount / Clobbers.size());
}

void PressureForecast::findCrossings() {
  for (auto [Id, Whole] : llvm::enumerate(Graph.Summaries)) {
    if (!Whole.CrossesClobber)
      continue;
    Crossing &Own = Crossings[Id];
    for (PieceId Each : Graph.piecesOf(Id))
      if (Graph.Pieces[Each].CrossesClobber)
        Own.Need += SpillInCopies * Graph.Pieces[Each].Weight;
    Own.Need = std::min(Own.Need, Whole.SpillPrice);
    for (Span Points : Graph.spansOf(Whole))
      Own.Groups |= groupsWithin(Points, Graph.Input.Clobbers, GroupCount);
    for (unsigned Group : BitsOf(Own.Groups)) {
      Demand &Sum = Banks[bankOf(Id)].Groups[Group];
      ++Sum.Values;
      Sum.Need += Own.Need;
    }
  }
}

void PressureForecast::measurePressure(unsigned BankIndex) {
  struct Live {
    int Values = 0;
    double Density = 0;
  };
  int Registers = 0, Values = 0;
  for (auto [Id, Whole] : llvm::enumerate(Graph.Summaries))
    if (bankOf(Id) == BankIndex) {
      Registers =
          std::max(Registers, llvm::popcount(Graph.classColorsOf(Id).Colors));
      ++Values;
    }
  if (!Values || Values < Registers + CrowdingLevels[0])
    return;

  std::vector<Live> Changes(readPoint(Graph.Input.positionCount()) + 1);
  for (auto [Id, Whole] : llvm::enumerate(Graph.Summaries))
    if (bankOf(Id) == BankIndex)
      for (Span Points : Graph.spansOf(Whole))
        for (auto [At, Sign] : {std::pair(Points.Begin, 1), {Points.End, -1}}) {
          Changes[At].Values += Sign;
          Changes[At].Density += Sign * Whole.SpillPrice / Whole.Length;
        }
  Live Now;
  Pressure Sum;
  Banks[BankIndex].Before.reserve(Changes.size());
  for (const Live &Change : Changes) {
    Banks[BankIndex].Before.push_back(Sum);
    Now = {Now.Values + Change.Values, Now.Density + Change.Density};
    for (unsigned Level = 0; Level < Sum.Crowded.size(); ++Level)
      Sum.Crowded[Level] += Now.Values >= Registers + CrowdingLevels[Level];
    if (Now.Values >= Registers + CrowdingLevels[1])
      Sum.Density += Now.Density / Now.Values;
  }
}

void PressureForecast::viewCalls(ValueId Id, View &Result) {
  const Crossing &Own = Crossings[Id];
  if (!Own.Groups)
    return;
  Result.Need = Own.Need;
  Result.Calls = static_cast<float>(llvm::popcount(Own.Groups)) / GroupCount;
  for (unsigned Group = 0; Group < GroupCount; ++Group) {
    Demand &Sum = Banks[bankOf(Id)].Groups[Group];
    bool Crosses = Own.Groups & bitAt(Group);
    if (Crosses)
      Sum = {Sum.Values - 1, Sum.Values > 1 ? Sum.Need - Own.Need : 0};
    Demand &Most = Crosses ? Result.Rivals : Result.Sharers;
    Most = {std::max(Most.Values, Sum.Values), std::max(Most.Need, Sum.Need)};
  }
}

void PressureForecast::viewPressure(ValueId Id, View &Result) const {
  const std::vector<Pressure> &Before = Banks[bankOf(Id)].Before;
  const ValueSummary &Whole = Graph.Summaries[Id];
  if (Before.empty() || !Whole.Length)
    return;
  Pressure Sum;
  for (Span Points : Graph.spansOf(Whole)) {
    const Pressure &First = Before[Points.Begin], &End = Before[Points.End];
    for (unsigned Level = 0; Level < Sum.Crowded.size(); ++Level)
      Sum.Crowded[Level] += End.Crowded[Level] - First.Crowded[Level];
    Sum.Density += End.Density - First.Density;
  }
  for (auto [Share, Points] : llvm::zip(Result.Crowding, Sum.Crowded))
    Share = static_cast<float>(Points) / Whole.Length;
  if (Sum.Crowded[1])
    Result.NeighborDensity = Sum.Density / Sum.Crowded[1];
}

PressureForecast::View PressureForecast::pass(ValueId Id) {
  View Result;
  viewCalls(Id, Result);
  viewPressure(Id, Result);
  return Result;
}
