// Some of LLVM's late passes take a debug instruction for code, so that -g
// changes what they do. While those run, the debug instructions are out of the
// function. Each then returns behind the instruction that it followed.
#include "Debug/DebugValues.h"

#include "llvm/ADT/TinyPtrVector.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

using Registers = SmallVector<Register, 2>;

Registers resultsOf(const MachineInstr &MI) {
  Registers All;
  for (const MachineOperand &Result : MI.defs())
    if (Result.isReg())
      All.push_back(Result.getReg());
  return All;
}

class Hideout : public PassState<Hideout>, MachineFunction::Delegate {
public:
  bool takeFrom(MachineFunction &MF) {
    if (!hasDebugInfo(MF))
      return false;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : make_early_inc_range(MBB))
        if (MI.isDebugInstr()) {
          Behind[anchorBefore(MI)].push_back(&MI);
          MI.removeFromParent();
        } else {
          Results[&MI] = resultsOf(MI);
        }
    MF.setDelegate(this);
    IsHiding = true;
    Newest = nullptr;
    return true;
  }

  bool returnTo(MachineFunction &MF) {
    if (!std::exchange(IsHiding, false))
      return false;
    MF.resetDelegate(this);
    for (MachineBasicBlock &MBB : MF) {
      for (const MachineInstr &MI : MBB)
        noteRenaming(MI);
      for (MachineInstr &MI : make_early_inc_range(MBB.instrs()))
        if (Behind.contains(&MI))
          insertHidden(&MI, MBB, getBundleEnd(MI.getIterator()));
      insertHidden(&MBB, MBB, MBB.begin());
    }
    Behind.clear();
    Results.clear();
    Unsure.clear();
    return true;
  }

private:
  /// A block stands for its start.
  using Anchor = PointerUnion<MachineInstr *, MachineBasicBlock *>;

  static Anchor anchorBefore(MachineInstr &MI) {
    return MI.getPrevNode() ? Anchor(MI.getPrevNode()) : MI.getParent();
  }

  void noteRenaming(const MachineInstr &MI) {
    if (auto Old = Results.find(&MI); Old != Results.end())
      for (auto [Was, Is] : zip(Old->second, resultsOf(MI)))
        if (Was != Is)
          Unsure[MI.getParent()].append({Was, Is});
  }

  void insertHidden(Anchor Which, MachineBasicBlock &MBB,
                    MachineBasicBlock::iterator Before) {
    const auto *TRI = MBB.getParent()->getSubtarget().getRegisterInfo();
    for (MachineInstr *Hidden : Behind.lookup(Which)) {
      MBB.insert(Before, Hidden);
      if (none_of(Unsure[&MBB], [&](Register Each) {
            return Hidden->findRegisterUseOperandIdx(Each, TRI) >= 0;
          }))
        continue;
      if (Hidden->isDebugPHI())
        Hidden->getOperand(0).setReg(Register());
      else
        Hidden->setDebugValueUndef();
    }
  }

  void MF_HandleInsertion(MachineInstr &MI) override { Newest = &MI; }

  // A pass puts a replacement just before the instruction that it erases. A
  // write without one is gone. The pins see to that where they are in use.
  void MF_HandleRemoval(MachineInstr &MI) override {
    noteRenaming(MI);
    Results.erase(&MI);
    if (MI.getMF()->useDebugInstrRef() &&
        (!Newest || MI.getPrevNode() != Newest))
      Unsure[MI.getParent()].append(resultsOf(MI));
    auto Orphans = Behind.lookup(&MI);
    if (Behind.erase(&MI))
      append_range(Behind[anchorBefore(MI)], Orphans);
  }

  bool IsHiding = false;
  const MachineInstr *Newest = nullptr;
  DenseMap<Anchor, TinyPtrVector<MachineInstr *>> Behind;
  DenseMap<const MachineInstr *, Registers> Results;
  /// The registers that may no longer hold what a block's debug instructions
  /// say.
  DenseMap<const MachineBasicBlock *, Registers> Unsure;
};

bool hide(MachineFunction &MF, Hideout &Hidden) { return Hidden.takeFrom(MF); }
bool show(MachineFunction &MF, Hideout &Hidden) { return Hidden.returnTo(MF); }

const RegisterPass<Hideout> HideoutInfo("dlhybrid-debug-hideout",
                                        "DLHybrid Debug Hideout", false, true);

} // namespace

char &dlhybrid::HideDebugID =
    definePass<hide>("dlhybrid-hide-debug", "Hide debug instructions");
char &dlhybrid::ShowDebugID =
    definePass<show>("dlhybrid-show-debug", "Show debug instructions again");
