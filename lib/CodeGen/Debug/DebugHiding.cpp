// Some of LLVM's late passes take a debug instruction for code, so that -g
// changes what they do. While those run, the debug instructions are out of the
// function. Each then returns behind the instruction that it followed.
#include "Debug/DebugValues.h"

#include "llvm/ADT/TinyPtrVector.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

class Hideout : public ImmutablePass, MachineFunction::Delegate {
public:
  static inline char ID = 0;
  Hideout() : ImmutablePass(ID) {}

  void takeFrom(MachineFunction &MF) {
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : make_early_inc_range(MBB))
        if (MI.isDebugInstr()) {
          Behind[anchorBefore(MI)].push_back(&MI);
          MI.removeFromParent();
        }
    if (!Behind.empty())
      MF.setDelegate(this);
  }

  void returnTo(MachineFunction &MF) {
    if (Behind.empty())
      return;
    MF.resetDelegate(this);
    auto Return = [&](Anchor Which, MachineBasicBlock &MBB,
                      MachineBasicBlock::iterator Before) {
      for (MachineInstr *Hidden : Behind.lookup(Which))
        MBB.insert(Before, Hidden);
    };
    for (MachineBasicBlock &MBB : MF) {
      for (MachineInstr &MI : make_early_inc_range(MBB.instrs()))
        if (Behind.contains(&MI))
          Return(&MI, MBB, getBundleEnd(MI.getIterator()));
      Return(&MBB, MBB, MBB.begin());
    }
    Behind.clear();
  }

private:
  /// A block stands for its start.
  using Anchor = PointerUnion<MachineInstr *, MachineBasicBlock *>;

  static Anchor anchorBefore(MachineInstr &MI) {
    return MI.getPrevNode() ? Anchor(MI.getPrevNode()) : MI.getParent();
  }

  void MF_HandleInsertion(MachineInstr &) override {}

  // A pass puts a replacement just before the instruction that it erases.
  void MF_HandleRemoval(MachineInstr &MI) override {
    auto Orphans = Behind.lookup(&MI);
    if (Behind.erase(&MI))
      append_range(Behind[anchorBefore(MI)], Orphans);
  }

  DenseMap<Anchor, TinyPtrVector<MachineInstr *>> Behind;
};

template <void (Hideout::*Move)(MachineFunction &)> struct Mover : DebugPass {
  static inline char ID = 0;
  Mover() : DebugPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<Hideout>();
    DebugPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!hasDebugInfo(MF))
      return false;
    (getAnalysis<Hideout>().*Move)(MF);
    return true;
  }
};
using HideDebug = Mover<&Hideout::takeFrom>;
using ShowDebug = Mover<&Hideout::returnTo>;

const RegisterPass<Hideout> HideoutInfo("dlhybrid-debug-hideout",
                                        "DLHybrid Debug Hideout", false, true);
const RegisterPass<HideDebug> HideInfo("dlhybrid-hide-debug",
                                       "Hide debug instructions");
const RegisterPass<ShowDebug> ShowInfo("dlhybrid-show-debug",
                                       "Show debug instructions again");

} // namespace

char &dlhybrid::HideDebugID = HideDebug::ID;
char &dlhybrid::ShowDebugID = ShowDebug::ID;
