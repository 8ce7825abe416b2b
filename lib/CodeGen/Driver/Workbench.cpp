#include "Driver/Workbench.h"

#include "dlhybrid/Support/Fatal.h"

#include "llvm/IR/PassTimingInfo.h"

using namespace dlhybrid;
using namespace llvm;

static const RegisterPass<Workbench>
    Registration("dlhybrid-workbench", "DLHybrid Workbench", false, true);

Allocation Workbench::solve(const Problem &Task, const PassSettings &Settings,
                            raw_ostream *Trace) {
  AllocatorOptions Options;
  Options.Effort = Settings.Effort;
  Options.Simplest = Settings.Simplest;
  Options.TimePhases = TimePassesIsEnabled;
  Options.Trace = Trace;
  if (Trace)
    *Trace << "dlhybrid: allocating " << Task.Name << '\n';
  Solver &Engine =
      Engines.try_emplace(Settings.Predictor, Settings.Predictor).first->second;
  Expected<Allocation> Outcome = Engine.solve(Task, Options);
  if (!Outcome)
    stopHost(Outcome.takeError());
  return std::move(*Outcome);
}
