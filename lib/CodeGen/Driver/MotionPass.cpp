// Each kind of motion makes one proposal for the whole function. If that
// promises enough, the function is allocated on trial without it and with it,
// and the cheaper code stays.
#include "Driver/Workbench.h"
#include "Extract/Delays.h"
#include "Motion/LocalStores.h"
#include "Motion/Proposers.h"

#include "dlhybrid/Allocator/Evaluate.h"
#include "dlhybrid/CodeGen/Passes.h"
#include "dlhybrid/CodeGen/Served.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

#define DEBUG_TYPE "dlhybrid"
ALWAYS_ENABLED_STATISTIC(NumMotionsTried, "Motions of code tried");
ALWAYS_ENABLED_STATISTIC(NumMotionsKept, "Motions of code kept");

namespace {

/// Whether all that reads registers and locals is in the code, to be seen.
bool isPlainCode(const MachineFunction &MF, const RegisterFile &Registers) {
  const Function &F = MF.getFunction();
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  // These are usable only in a mode, which no operand names.
  const std::array Modal{Registers.classNamed("TILE"),
                         Registers.classNamed("VR64")};
  auto IsModal = [&](unsigned Index) {
    const auto *Class = MRI.getRegClassOrNull(Register::index2VirtReg(Index));
    return Class && is_contained(Modal, Class);
  };
  return !isReentered(MF) && !MF.hasEHFunclets() && !F.hasGC() &&
         !Frame.hasStackMap() && !Frame.hasPatchPoint() &&
         !F.hasFnAttribute(Attribute::SpeculativeLoadHardening) &&
         !F.hasFnAttribute(Attribute::SanitizeMemTag) &&
         !F.hasFnAttribute(Attribute::StrictFP) &&
         !MRI.subRegLivenessEnabled() && Registers.Target.hasOneMode(MF) &&
         none_of(seq(MRI.getNumVirtRegs()), IsModal);
}

class Mover {
public:
  Mover(const MotionContext &Context, Workbench &Tools, PassSettings Given);

  bool run();

private:
  bool isPromising(const Proposal &Change) const {
    return !Change.empty() && Change.Gain >= LeastGain;
  }
  bool tryOut(StringRef Name, Proposal &Change);

  const MotionContext &Context;
  Workbench &Tools;
  PassSettings Settings;
  unsigned Instructions = 0;
  /// What is worth a trial, in instructions for each call.
  float LeastGain = 0;
  /// The first problem that was priced, and the price of the code as it stands.
  std::optional<Problem> Reference;
  std::optional<double> Price;
  bool HasChanged = false;
};

Mover::Mover(const MotionContext &Context, Workbench &Tools, PassSettings Given)
    : Context(Context), Tools(Tools), Settings(std::move(Given)) {
  // A trial takes twice as long as the allocation, and most guesses prove too
  // high. A higher effort tries more.
  float LeastShare = Settings.Effort == 1 ? 0.06F : 0.01F;
  for (const MachineBasicBlock &MBB : Context.MF) {
    unsigned Count =
        count_if(MBB, [](const MachineInstr &MI) { return !MI.isTransient(); });
    Instructions += Count;
    LeastGain += LeastShare * Context.runsOf(MBB) * Count;
  }
}

bool Mover::tryOut(StringRef Name, Proposal &Change) {
  if (!isPromising(Change))
    return false;
  auto PriceNow = [&]() -> std::optional<double> {
    Extraction Source(Context, Tools.Folds, {}, {});
    addDelays(Context, Source);
    const Problem &Task = Source.Task;
    Allocation Outcome = Tools.solve(Task, Settings, nullptr);
    if (!Reference)
      Reference = Task;
    if (Outcome.Impossible != NoId)
      return std::nullopt;
    return priceBeside(*Reference, Task, Outcome.Result);
  };
  if (!Reference)
    Price = PriceNow();
  if (!Price)
    return false;
  Change.apply();
  HasChanged = true;
  std::optional<double> After = PriceNow();
  // Two allocations of like code differ by about this much.
  constexpr double Noise = 0.02;
  bool IsCheaper = After && *After < *Price * (1 - Noise);
  ++NumMotionsTried;
  NumMotionsKept += IsCheaper;
  if (raw_ostream *Trace = traceOf(Context.MF.getFunction()); Trace && After)
    *Trace << formatv("dlhybrid: {0} in {1}: {2:P1} of the price, {3}\n", Name,
                      Context.MF.getName(), *After / *Price,
                      IsCheaper ? "kept" : "undone");
  if (IsCheaper) {
    Change.keep();
    Price = After;
  } else {
    Change.undo();
  }
  return IsCheaper;
}

bool Mover::run() {
  Proposal Arguments(Context);
  proposeArgumentOrder(Context, Arguments);
  HasChanged = !Arguments.empty();
  if (HasChanged) {
    Arguments.apply();
    Arguments.keep();
  }
  std::optional<Pressure> Tight;
  auto Relieve = [&](StringRef Name, auto Propose) {
    if (!Tight)
      Tight.emplace(Context, Instructions, LeastGain);
    if (Tight->Spots.empty())
      return;
    Pressure Scratch = *Tight;
    Proposal Change(Context);
    Propose(Context, Scratch, Change);
    // A trial numbers the instructions anew, whatever its end.
    if (isPromising(Change))
      Tight.reset();
    tryOut(Name, Change);
  };
  Relieve("raising computations", proposeRaising);
  Relieve("sinking values", proposeSinking);
  Relieve("ordering blocks", proposeOrders);
  Proposal Change(Context);
  if (LocalStores Stores(Context, Change); tryOut("storing late", Change))
    Stores.describeVariables();
  Tools.Folds.endFunction();
  return HasChanged;
}

class MotionPass final : public MachineFunctionPass {
public:
  static inline char ID = 0;

  explicit MotionPass(PassSettings (*SettingsOf)(const Function &))
      : MachineFunctionPass(ID), SettingsOf(SettingsOf) {}

  StringRef getPassName() const override { return "DLHybrid Code Motion"; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<Workbench>()
        .addRequired<AAResultsWrapperPass>()
        .addRequired<LiveIntervalsWrapperPass>()
        .addRequired<VirtRegMapWrapperLegacy>()
        .addRequired<MachineBlockFrequencyInfoWrapperPass>()
        .addRequired<MachineDominatorTreeWrapperPass>()
        .addRequired<MachineLoopInfoWrapperPass>()
        .setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  PassSettings (*SettingsOf)(const Function &);
};

bool MotionPass::runOnMachineFunction(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  if (!isServed(F) || F.hasOptNone() || F.hasOptSize() ||
      MF.getTarget().getOptLevel() < CodeGenOptLevel::Default)
    return false;
  PassSettings Settings = SettingsOf(F);
  MF.getRegInfo().freezeReservedRegs();
  auto &Tools = getAnalysis<Workbench>();
  RegisterFile &Registers = Tools.RegisterFiles.get(MF);
  if (!Settings.Effort || Settings.Simplest || !isPlainCode(MF, Registers))
    return false;
  MotionContext Context(makeContext(*this, MF, Registers),
                        getAnalysis<AAResultsWrapperPass>().getAAResults());
  return Mover(Context, Tools, std::move(Settings)).run();
}

} // namespace

Pass *dlhybrid::createMotionPass(PassSettings (*SettingsOf)(const Function &)) {
  return new MotionPass(SettingsOf);
}
