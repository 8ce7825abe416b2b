#include "dlhybrid/CodeGen/AllocatorPass.h"
#include "Driver/Workbench.h"
#include "Emit/Emission.h"
#include "Emit/Failure.h"
#include "Extract/Delays.h"
#include "Extract/Preparation.h"
#include "Remarks/Remarks.h"
#include "Remarks/SourceNames.h"
#include "Remarks/SpillRemarks.h"

#include "dlhybrid/Allocator/PhaseTimer.h"
#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/Fatal.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/LiveDebugVariables.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/LiveStacks.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/PassTimingInfo.h"
#include "llvm/TargetParser/Triple.h"

using namespace dlhybrid;
using namespace llvm;

#define DEBUG_TYPE "dlhybrid"
ALWAYS_ENABLED_STATISTIC(NumFunctions, "Functions allocated");
ALWAYS_ENABLED_STATISTIC(NumRetries, "Allocations begun again");
ALWAYS_ENABLED_STATISTIC(NumValues, "Values colored");
ALWAYS_ENABLED_STATISTIC(NumInMemory, "Values predicted in memory");
ALWAYS_ENABLED_STATISTIC(NumInvalidEdges, "Invalid edges corrected");
ALWAYS_ENABLED_STATISTIC(NumMutations, "Mutations tried");
ALWAYS_ENABLED_STATISTIC(NumGains, "Mutations that gained");

namespace {

void count(const Problem &Task, const AllocatorStatistics &Counts) {
  ++NumFunctions;
  NumValues += Task.Values.size();
  NumInMemory += Counts.PredictedMemory;
  NumInvalidEdges += Counts.InvalidEdges;
  NumMutations += Counts.MovesTried;
  NumGains += Counts.MovesKept;
}

class AllocatorPass final : public MachineFunctionPass {
public:
  static inline char ID = 0;

  explicit AllocatorPass(PassSettings (*SettingsOf)(const Function &))
      : MachineFunctionPass(ID), SettingsOf(SettingsOf) {}

  StringRef getPassName() const override {
    return "DLHybrid Register Allocator";
  }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setNoPHIs();
  }
  MachineFunctionProperties getClearedProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }
  void getAnalysisUsage(AnalysisUsage &Usage) const override;
  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  bool tryToAllocate(const FunctionContext &Context, bool IsFirstTry);
  Allocation solve(const Problem &Task) {
    return Tools->solve(Task, Settings, Trace);
  }

  PassSettings (*SettingsOf)(const Function &);
  PassSettings Settings;
  raw_ostream *Trace = nullptr;
  Workbench *Tools = nullptr;
  Waivers Waived;
  RefusedInputs Stored;
};

template <typename... Analyses> void requireAndPreserve(AnalysisUsage &Usage) {
  (Usage.addRequired<Analyses>().template addPreserved<Analyses>(), ...);
}

void AllocatorPass::getAnalysisUsage(AnalysisUsage &Usage) const {
  Usage.setPreservesCFG();
  requireAndPreserve<MachineBlockFrequencyInfoWrapperPass,
                     LiveIntervalsWrapperPass, SlotIndexesWrapperPass,
                     LiveDebugVariablesWrapperLegacy, LiveStacksWrapperLegacy,
                     MachineDominatorTreeWrapperPass,
                     MachineLoopInfoWrapperPass, VirtRegMapWrapperLegacy,
                     LiveRegMatrixWrapperLegacy>(Usage);
  Usage.addRequired<MachineOptimizationRemarkEmitterPass>()
      .addRequired<Workbench>();
  MachineFunctionPass::getAnalysisUsage(Usage);
}

/// Each failure removes its cause: a ban that is only a precaution, an
/// impossible instruction, a fold, or a way to rebuild a value.
bool AllocatorPass::tryToAllocate(const FunctionContext &Context,
                                  bool IsFirstTry) {
  FoldOracle &Folds = Tools->Folds;
  Extraction Source = runPhase("Extract the problem", TimePassesIsEnabled, [&] {
    return Extraction(Context, Folds, Waived, Stored);
  });
  addDelays(Context, Source);
  addValueNames(Context, Source);
  if (IsFirstTry && !Settings.DumpFolder.empty())
    if (Error Failure = dumpProblem(Source.Task, Settings.DumpFolder))
      stopHost(std::move(Failure));

  Allocation Outcome = solve(Source.Task);
  if (Outcome.Impossible != NoId) {
    auto CanAllocate = [&](const Waivers &Trial) {
      return solve(Extraction(Context, Folds, Trial, Stored).Task).Impossible ==
             NoId;
    };
    if (waivePrecautions(Context, Source.Positions, Waived, CanAllocate))
      return false;
    Position At = Source.Task.Operands[Outcome.Impossible].At;
    abandonInstruction(Context, Source.Positions.Sites[At]);
    return false;
  }
  auto &Emitter = getAnalysis<MachineOptimizationRemarkEmitterPass>().getORE();
  SpillRemarks Spills(Context, Emitter, Source, Outcome.Result);
  if (!runPhase("Emit the plan", TimePassesIsEnabled, [&] {
        return emitPlan(Context, Source, Outcome.Result, Folds, Stored);
      }))
    return false;
  count(Source.Task, Outcome.Statistics);
  Spills.emit();
  emitRemarks(Context, Emitter, Source, Outcome);
  return true;
}

bool AllocatorPass::runOnMachineFunction(MachineFunction &MF) {
  Settings = SettingsOf(MF.getFunction());
  Trace = traceOf(MF.getFunction());
  MF.getRegInfo().freezeReservedRegs();
  Tools = &getAnalysis<Workbench>();
  FunctionContext Context =
      makeContext(*this, MF, Tools->RegisterFiles.get(MF));
  Context.Matrix = &getAnalysis<LiveRegMatrixWrapperLegacy>().getLRM();
  Context.Stacks = &getAnalysis<LiveStacksWrapperLegacy>().getLS();
  Context.DebugVariables =
      &getAnalysis<LiveDebugVariablesWrapperLegacy>().getLDV();
  separateConstants(Context);
  fillTuples(Context);
  commuteFixedInputs(Context);
  isolateAwkwardOperands(Context);
  keepFrameOverExclusivePairs(Context);
  Waived.clear();
  Stored = {};
  for (bool IsFirstTry = true; !tryToAllocate(Context, IsFirstTry);
       ++NumRetries)
    IsFirstTry = false;
  Tools->Folds.endFunction();
  return true;
}

} // namespace

bool dlhybrid::isSupportedTarget(const Triple &Target) {
  return findTraits(Target);
}

FunctionPass *
dlhybrid::createAllocatorPass(PassSettings (*SettingsOf)(const Function &)) {
  return new AllocatorPass(SettingsOf);
}
