#include "Overhead.h"

#include "dlhybrid/Allocator/Allocator.h"
#include "dlhybrid/Model/Kernel.h"
#include "dlhybrid/Model/WeightsFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace dlhybrid;
using namespace llvm;

double Overhead::relativeTo(const Overhead &Baseline) const {
  double Sum = 0, Weights = 0;
  for (auto [Own, Other] : zip_equal(ByProgram, Baseline.ByProgram))
    if (Own > 0 && Other > 0) {
      Sum += std::sqrt(Other) * std::log(Own / Other);
      Weights += std::sqrt(Other);
    }
  return Weights > 0 ? std::exp(Sum / Weights) : 1;
}

static Expected<Overhead> measureAt(ArrayRef<Dump> Dumps, const Network *Net,
                                    unsigned Effort) {
  std::vector<Cost> Costs(Dumps.size());
  if (Error Failure = forEachProblem(
          Dumps.size(), [&](size_t I) -> StringRef { return Dumps[I].Path; },
          [&](size_t I, const Problem &Input) {
            auto Predictor =
                Net ? createKernelScorer(*Net) : createHeuristicScorer();
            auto Guide = Net ? createKernelGuide(*Net) : nullptr;
            AllocatorOptions Options;
            Options.Effort = Effort;
            Options.Predictor = Predictor.get();
            Options.Guide = Guide.get();
            Costs[I] = allocate(Input, Options).Result.Total;
          }))
    return Failure;
  Overhead Result;
  for (auto [Each, Total] : zip_equal(Dumps, Costs)) {
    if (Each.Program >= Result.ByProgram.size())
      Result.ByProgram.resize(Each.Program + 1);
    Result.ByProgram[Each.Program] +=
        static_cast<double>(Total) / CostOfFunction * Each.Instructions;
  }
  return Result;
}

Expected<Overheads> dlhybrid::measureOverheads(ArrayRef<Dump> Dumps,
                                               const Network *Net) {
  Overheads Result;
  if (Error Failure = measureAt(Dumps, Net, 0).moveInto(Result.Quick))
    return Failure;
  if (Error Failure =
          measureAt(Dumps, Net, DefaultEffort).moveInto(Result.Default))
    return Failure;
  return Result;
}

/// Less than this would not show in the figures that are printed.
constexpr double LeastGain = 0.001;

Error dlhybrid::printVerdict(const DumpSplit &Split, const Network &Trained,
                             raw_ostream &Out) {
  bool HasHeldOut = !Split.HeldOut.empty();
  ArrayRef<Dump> Dumps = HasHeldOut ? Split.HeldOut : Split.Validation;
  Network Builtin = builtinNetwork();
  Overheads New, Shipped;
  if (Error Failure = measureOverheads(Dumps, &Trained).moveInto(New))
    return Failure;
  if (Error Failure = measureOverheads(Dumps, &Builtin).moveInto(Shipped))
    return Failure;
  double Ratio = New.Default.relativeTo(Shipped.Default);
  Out << formatv(
             "on {0} {1} functions it costs {2:f3} of the shipped model's at "
             "effort 0, {3:f3} at effort {4}\n",
             Dumps.size(), HasHeldOut ? "held-out" : "validation",
             New.Quick.relativeTo(Shipped.Quick), Ratio, DefaultEffort)
      << "The new model " << (Ratio < 1 - LeastGain ? "beats" : "does not beat")
      << " the shipped one at the default effort.\n";
  return Error::success();
}
