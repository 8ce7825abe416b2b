#include "Report.h"

#include "dlhybrid/Support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace dlhybrid;
using namespace llvm;

static double shareOf(Cost Added) {
  return static_cast<double>(Added) / CostOfFunction;
}

static std::string ratio(double Added, double Least) {
  return Least > 0 ? formatv("{0:f3}", Added / Least).str() : "-";
}

void OptimumReport::add(const Problem &Task, const CostByEffort &Costs,
                        const Optimum &Found) {
  if (!All.Functions)
    outs() << "instrs  effort 1  effort 3   optimum  its plan    gap 1    gap 3"
              " ratio 1 ratio 3 proved  function\n";
  outs() << formatv(
      "{0,6} {1,9:P} {2,9:P} {3,9:P} {4,9} {5,8:P} {6,8:P} {7,7} {8,7} {9,6}  "
      "{10}\n",
      Task.instructionCount(), shareOf(Costs[0]), shareOf(Costs[1]),
      shareOf(Found.Bound),
      Found.Best ? formatv("{0:P}", shareOf(Found.Best->Total)).str() : "-",
      shareOf(Costs[0] - Found.Bound), shareOf(Costs[1] - Found.Bound),
      ratio(Costs[0], Found.Bound), ratio(Costs[1], Found.Bound),
      Found.IsProved ? "yes" : "no", printableText(Task.Name));
  outs().flush();
  All.add(Task, Costs, Found.Bound);
  if (Found.IsProved)
    Proved.add(Task, Costs, Found.Bound);
}

void OptimumReport::finish() const {
  outs() << formatv("\n{0} of {1} proved\n", Proved.Functions, All.Functions);
  if (Proved.Functions)
    Proved.print("The proved", "optimum");
  if (All.Functions > Proved.Functions)
    All.print("All", "lower bound");
}

void OptimumReport::Totals::add(const Problem &Task, const CostByEffort &Own,
                                Cost OwnBound) {
  double Weight = std::max(Task.instructionCount(), 1U);
  ++Functions;
  Instructions += Weight;
  Bound += Weight * shareOf(OwnBound);
  for (auto [Added, Total, Count] : zip(Own, Costs, AtBound)) {
    Total += Weight * shareOf(Added);
    Count += Added <= OwnBound + Rounding;
  }
}

void OptimumReport::Totals::print(StringRef Title, StringRef BoundName) const {
  outs() << formatv("{0}: {1} {2:P}\n", Title, BoundName, Bound / Instructions);
  for (auto [Effort, Total, Count] : zip(ComparedEfforts, Costs, AtBound))
    outs() << formatv(
        "  effort {0}: cost {1:P}, gap {2:P}, ratio {3}, {4} of {5} optimal\n",
        Effort, Total / Instructions, (Total - Bound) / Instructions,
        ratio(Total, Bound), Count, Functions);
}
