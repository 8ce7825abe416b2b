// A plugin that measures what register allocation added to each function,
// whichever allocator ran. It prints one line of JSON per function:
//
//   size       instructions before allocation, copies aside
//   floor      those instructions, each weighted by its block's frequency
//   overhead   that of Prices.h, weighted likewise
//   spills, reloads, copies, saves   plain counts
//   seconds    what the probe itself has taken since the last line
//
// With a profile, "counted" has the floor and the overhead by real counts, and
// the instructions that are executed.
#include "Guesses.h"
#include "Overhead.h"
#include "Profiling.h"

#include "dlhybrid/CodeGen/LLVMCompat.h"
#include "dlhybrid/Support/MachinePass.h"
#include "dlhybrid/Support/Text.h"

#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/JSON.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// The probe's hosts compile one module.
MachineCounts Profiled;

/// How often a block runs: per call as it is estimated, and in the profile.
struct Weight {
  double Estimated = 0, Counted = 0;

  void add(Weight Block, double Times = 1) {
    Estimated += Block.Estimated * Times;
    Counted += Block.Counted * Times;
  }
};

using Frequencies = MachineBlockFrequencyInfoWrapperPass;

/// Visits the instructions that will take time, with their block's weight.
std::optional<MachineFlow>
visit(const MachineFunction &MF, Frequencies &Estimates,
      function_ref<void(const MachineInstr &, Weight)> Count) {
  const TargetInstrInfo *Info = MF.getSubtarget().getInstrInfo();
  std::optional<MachineFlow> Counts = Profiled.countBlocks(MF);
  for (const MachineBasicBlock &Block : MF) {
    double Runs = Counts ? Counts->count(Counts->node(&Block)) : 0;
    Weight Frequency{
        Profiled.isGuessed(MF.getFunction())
            ? Runs / GuessedCalls
            : Estimates.getMBFI().getBlockFreqRelativeToEntryBlock(&Block),
        Runs};
    for (const MachineInstr &MI : Block.instrs())
      if (!MI.isMetaInstruction() && !MI.isBundle() && !Info->isFrameInstr(MI))
        Count(MI, Frequency);
  }
  return Counts;
}

struct UnallocatedCode {
  unsigned Size = 0;
  Weight Floor;
};

/// A thread takes one function through the whole pipeline before the next.
thread_local UnallocatedCode Unallocated;

bool countBeforeAllocation(MachineFunction &MF, Frequencies &Estimates) {
  visit(MF, Estimates, [](const MachineInstr &MI, Weight Frequency) {
    if (MI.isCopyLike())
      return;
    ++Unallocated.Size;
    Unallocated.Floor.add(Frequency);
  });
  Profiled.guess(MF.getFunction(), shareGuesses(MF, Estimates.getMBFI()));
  return false;
}

bool noteAccesses(MachineFunction &MF, Frequencies &) {
  if (std::optional<MachineFlow> Counts = Profiled.countBlocks(MF))
    Profiled.noteAccesses(MF, *Counts);
  return false;
}

struct AllocatedCode {
  unsigned Spills = 0, Reloads = 0, Copies = 0, Saves = 0;
  Weight Price;

  void add(Overhead One, Weight Frequency) {
    Spills += One.IsSpill;
    Reloads += One.IsReload;
    Copies += One.IsCopy;
    Saves += One.IsSave;
    Price.add(Frequency, One.Price);
  }
};

/// The no-ops that pad the code before a block. Its address is not known yet,
/// so this is their mean number.
double paddingBefore(const MachineBasicBlock &Block) {
  auto Bytes = static_cast<double>(Block.getAlignment().value());
  if (Block.getParent()->getTarget().getTargetTriple().isX86())
    return 1 - 1 / Bytes;
  double Places = std::max(Bytes / 4, 1.0), Most = Places - 1;
  if (unsigned Limit = Block.getMaxBytesForAlignment())
    Most = std::min(Most, Limit / 4.0);
  return Most * (Most + 1) / 2 / Places;
}

/// A jump that follows a conditional branch runs only when that is not taken.
double countExecuted(const MachineFunction &MF, const MachineFlow &Counts) {
  double Executed = 0;
  for (const MachineBasicBlock &Block : MF) {
    unsigned Node = Counts.node(&Block);
    if (const MachineBasicBlock *Above = Block.getPrevNode();
        Above && (Above->empty() || !Above->back().isBarrier()))
      Executed +=
          paddingBefore(Block) * Counts.count({Counts.node(Above), Node});
    for (const MachineInstr &MI : Block.instrs())
      if (MI.isUnconditionalBranch() && MI.getOperand(0).isMBB())
        Executed +=
            Counts.count({Node, Counts.node(MI.getOperand(0).getMBB())});
      else if (!MI.isMetaInstruction() && !MI.isBundle())
        Executed += Counts.count(Node);
  }
  return Executed;
}

bool printFinalCode(MachineFunction &MF, Frequencies &Estimates) {
  AllocatedCode Allocated;
  auto Counts =
      visit(MF, Estimates, [&](const MachineInstr &MI, Weight Frequency) {
        Allocated.add(overheadOf(MI), Frequency);
      });
  const Function &F = MF.getFunction();
  StringRef Name = MF.getName();
  Name.consume_front("\1"); // Marks a name given by an asm label.
  json::Object Line{{"name", validText(Name)},
                    {"size", Unallocated.Size},
                    {"floor", Unallocated.Floor.Estimated},
                    {"overhead", Allocated.Price.Estimated},
                    {"spills", Allocated.Spills},
                    {"reloads", Allocated.Reloads},
                    {"copies", Allocated.Copies},
                    {"saves", Allocated.Saves},
                    {"seconds", std::exchange(Flow::SolvingSeconds, 0)}};
  if (Counts && !Profiled.isGuessed(F))
    Line["counted"] = json::Object{{"floor", Unallocated.Floor.Counted},
                                   {"overhead", Allocated.Price.Counted},
                                   {"instructions", countExecuted(MF, *Counts)},
                                   {"calls", Profiled.calls(F)},
                                   {"local", F.hasLocalLinkage()},
                                   {"shared", F.isWeakForLinker()}};
  outs() << json::Value(std::move(Line)) << '\n';
  outs().flush();
  Unallocated = {};
  return false;
}

char &BeforeID = definePass<countBeforeAllocation>(
    "dlhybrid-probe-before", "Count code before allocation");
char &AccessesID = definePass<noteAccesses>(
    "dlhybrid-probe-after", "Note the counts of memory accesses");
char &FinalID = definePass<printFinalCode>(
    "dlhybrid-probe-final", "Count the final code, and print all counts");

void insertCounters(TargetMachine &, PassManagerBase &Passes,
                    TargetPassConfig *Config) {
  Passes.add(createCountPreparation(Profiled));
  Config->insertPass(&MachineSchedulerID, &BeforeID);
  Config->insertPass(&PrologEpilogCodeInserterID, &AccessesID);
  Config->insertPass(&StackMapLivenessID, &FinalID);
}

RegisterTargetPassConfigCallback Insertion(insertCounters);

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "DLHybridProbe", "1", registerLabeling};
}
