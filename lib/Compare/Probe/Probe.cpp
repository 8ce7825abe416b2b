// A plugin that measures what register allocation added to each function,
// whichever allocator ran. It prints one line of JSON per function:
//
//   size    instructions before allocation, copies aside
//   floor   those instructions, each weighted by its block's frequency
//   work    the weighted instructions afterwards, prologue and copies included,
//           plus 2 per stack read and 1 per stack write
//   spills, reloads, copies, saves   plain counts
//
// A function's overhead is (work - floor) / floor. With a profile, "counted"
// has the floor and the work by real counts, and the instructions that are
// executed.
#include "Profiling.h"

#include "dlhybrid/CodeGen/LLVMCompat.h"
#include "dlhybrid/Support/Text.h"

#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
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

constexpr double StackReadCost = 2, StackWriteCost = 1;

/// The probe's hosts compile one module.
MachineCounts Profiled;

/// How often a block runs: per call as LLVM estimates it, and in the profile.
struct Weight {
  double Estimated = 0, Counted = 0;

  void add(Weight Block, double Times = 1) {
    Estimated += Block.Estimated * Times;
    Counted += Block.Counted * Times;
  }
};

/// Visits the instructions that will take time, with their block's weight.
class CountingPass : public MachineFunctionPass {
protected:
  using MachineFunctionPass::MachineFunctionPass;

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    MachineFunctionPass::getAnalysisUsage(Usage);
    Usage.addRequired<MachineBlockFrequencyInfoWrapperPass>();
    Usage.setPreservesAll();
  }

  std::optional<MachineFlow>
  visit(const MachineFunction &MF,
        function_ref<void(const MachineInstr &, Weight)> Count) {
    const auto &Frequencies =
        getAnalysis<MachineBlockFrequencyInfoWrapperPass>().getMBFI();
    const TargetInstrInfo *Info = MF.getSubtarget().getInstrInfo();
    std::optional<MachineFlow> Counts = Profiled.countBlocks(MF);
    for (const MachineBasicBlock &Block : MF) {
      Weight Frequency{Frequencies.getBlockFreqRelativeToEntryBlock(&Block),
                       Counts ? Counts->count(Counts->node(&Block)) : 0};
      for (const MachineInstr &MI : Block)
        if (!MI.isMetaInstruction() && !Info->isFrameInstr(MI))
          Count(MI, Frequency);
    }
    return Counts;
  }
};

struct UnallocatedCode {
  unsigned Size = 0;
  Weight Floor;
};

/// A thread takes one function through the whole pipeline before the next.
thread_local UnallocatedCode Unallocated;

struct CountBeforeAllocation : CountingPass {
  static inline char ID = 0;
  CountBeforeAllocation() : CountingPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    visit(MF, [](const MachineInstr &MI, Weight Frequency) {
      if (MI.isCopyLike())
        return;
      ++Unallocated.Size;
      Unallocated.Floor.add(Frequency);
    });
    return false;
  }
};

bool touchesSpillSlot(const MachineInstr &MI) {
  for (const MachineMemOperand *Access : MI.memoperands())
    if (const auto *Slot = dyn_cast_if_present<FixedStackPseudoSourceValue>(
            Access->getPseudoValue()))
      if (MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(
              Slot->getFrameIndex()))
        return true;
  return false;
}

struct AllocatedCode {
  unsigned Spills = 0, Reloads = 0, Copies = 0, Saves = 0;
  Weight Work;

  void add(const MachineInstr &MI, Weight Frequency) {
    Work.add(Frequency);
    Copies += MI.isCopyLike();
    bool Reads = MI.mayLoad(), Writes = MI.mayStore();
    if (MI.getFlag(MachineInstr::FrameSetup) ||
        MI.getFlag(MachineInstr::FrameDestroy)) {
      Saves += Writes;
    } else if (touchesSpillSlot(MI)) {
      Reloads += Reads;
      Spills += Writes;
    } else {
      return;
    }
    Work.add(Frequency, Reads * StackReadCost + Writes * StackWriteCost);
  }
};

thread_local AllocatedCode Allocated;

struct CountAfterPrologue : CountingPass {
  static inline char ID = 0;
  CountAfterPrologue() : CountingPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    auto Counts = visit(MF, [](const MachineInstr &MI, Weight Frequency) {
      Allocated.add(MI, Frequency);
    });
    if (Counts)
      Profiled.noteAccesses(MF, *Counts);
    return false;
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

struct PrintFinalCode : MachineFunctionPass {
  static inline char ID = 0;
  PrintFinalCode() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    MachineFunctionPass::getAnalysisUsage(Usage);
    Usage.setPreservesAll();
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    const Function &F = MF.getFunction();
    StringRef Name = MF.getName();
    Name.consume_front("\1"); // Marks a name given by an asm label.
    json::Object Line{{"name", validText(Name)},
                      {"size", Unallocated.Size},
                      {"floor", Unallocated.Floor.Estimated},
                      {"work", Allocated.Work.Estimated},
                      {"spills", Allocated.Spills},
                      {"reloads", Allocated.Reloads},
                      {"copies", Allocated.Copies},
                      {"saves", Allocated.Saves}};
    if (std::optional<MachineFlow> Counts = Profiled.countBlocks(MF))
      Line["counted"] =
          json::Object{{"floor", Unallocated.Floor.Counted},
                       {"work", Allocated.Work.Counted},
                       {"instructions", countExecuted(MF, *Counts)},
                       {"calls", Profiled.calls(F)},
                       {"local", F.hasLocalLinkage()},
                       {"shared", F.isWeakForLinker()}};
    outs() << json::Value(std::move(Line)) << '\n';
    outs().flush();
    Unallocated = {};
    Allocated = {};
    return false;
  }
};

void insertCounters(TargetMachine &, PassManagerBase &Passes,
                    TargetPassConfig *Config) {
  Passes.add(createCountPreparation(Profiled));
  Config->insertPass(&MachineSchedulerID, &CountBeforeAllocation::ID);
  Config->insertPass(&PrologEpilogCodeInserterID, &CountAfterPrologue::ID);
  Config->insertPass(&StackMapLivenessID, &PrintFinalCode::ID);
}

RegisterPass<CountBeforeAllocation> First("dlhybrid-probe-before",
                                          "Count code before allocation");
RegisterPass<CountAfterPrologue> Second("dlhybrid-probe-after",
                                        "Count code after the prologue");
RegisterPass<PrintFinalCode>
    Third("dlhybrid-probe-final", "Count the final code, and print all counts");
RegisterTargetPassConfigCallback Insertion(insertCounters);

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "DLHybridProbe", "1", registerLabeling};
}
