#include "dlhybrid/CodeGen/AllocatorPass.h"
#include "Emit/Emission.h"
#include "Emit/Failure.h"
#include "Extract/Preparation.h"
#include "Function/Folding.h"
#include "Remarks/Remarks.h"
#include "Remarks/SourceNames.h"
#include "Remarks/SpillRemarks.h"

#include "dlhybrid/Allocator/PhaseTimer.h"
#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Allocator/Solver.h"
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
  FunctionContext makeContext(MachineFunction &MF);
  bool tryToAllocate(const FunctionContext &Context, bool IsFirstTry);
  Allocation solve(const Problem &Task);

  PassSettings (*SettingsOf)(const Function &);
  PassSettings Settings;
  raw_ostream *Trace = nullptr;
  DenseMap<const Model *, Solver> Engines;
  RegisterFileCache RegisterFiles;
  FoldOracle Folds;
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
  Usage.addRequired<MachineOptimizationRemarkEmitterPass>();
  MachineFunctionPass::getAnalysisUsage(Usage);
}

FunctionContext AllocatorPass::makeContext(MachineFunction &MF) {
  RegisterFile &Registers = RegisterFiles.get(MF);
  return {MF,
          MF.getRegInfo(),
          *MF.getSubtarget().getInstrInfo(),
          *MF.getSubtarget().getRegisterInfo(),
          getAnalysis<LiveIntervalsWrapperPass>().getLIS(),
          getAnalysis<VirtRegMapWrapperLegacy>().getVRM(),
          getAnalysis<LiveRegMatrixWrapperLegacy>().getLRM(),
          getAnalysis<LiveStacksWrapperLegacy>().getLS(),
          getAnalysis<LiveDebugVariablesWrapperLegacy>().getLDV(),
          getAnalysis<MachineBlockFrequencyInfoWrapperPass>().getMBFI(),
          getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree(),
          getAnalysis<MachineLoopInfoWrapperPass>().getLI(),
          Registers,
          Registers.Target};
}

Allocation AllocatorPass::solve(const Problem &Task) {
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

/// Each failure removes its cause: a ban that is only a precaution, an
/// impossible instruction, a fold, or a way to rebuild a value.
bool AllocatorPass::tryToAllocate(const FunctionContext &Context,
                                  bool IsFirstTry) {
  Extraction Source = runPhase("Extract the problem", TimePassesIsEnabled, [&] {
    return Extraction(Context, Folds, Waived, Stored);
  });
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
  FunctionContext Context = makeContext(MF);
  Context.VRM.grow();
  separateConstants(Context);
  commuteFixedInputs(Context);
  isolateAwkwardOperands(Context);
  keepFrameOverExclusivePairs(Context);
  Waived.clear();
  Stored = {};
  for (bool IsFirstTry = true; !tryToAllocate(Context, IsFirstTry);
       ++NumRetries)
    IsFirstTry = false;
  Folds.endFunction();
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
