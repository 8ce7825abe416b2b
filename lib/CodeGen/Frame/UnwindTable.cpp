#include "Frame/UnwindTable.h"

#include "llvm/CodeGen/CFIInstBuilder.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/Target/TargetMachine.h"

#include <map>

using namespace dlhybrid;
using namespace llvm;

namespace {

/// One row of the table. Registers have their DWARF numbers.
struct UnwindRules {
  unsigned Base = 0;
  int64_t Offset = 0;
  std::map<unsigned, int64_t> SavedAt;
  bool IsSigned = false;

  static UnwindRules atEntry(const MachineFunction &MF) {
    UnwindRules Rules;
    for (const MCCFIInstruction &Directive :
         MF.getTarget().getMCAsmInfo()->getInitialFrameState())
      Rules.apply(Directive);
    return Rules;
  }

  void apply(const MCCFIInstruction &Directive) {
    switch (Directive.getOperation()) {
    case MCCFIInstruction::OpDefCfa:
      Offset = Directive.getOffset();
      [[fallthrough]];
    case MCCFIInstruction::OpDefCfaRegister:
      Base = Directive.getRegister();
      return;
    case MCCFIInstruction::OpDefCfaOffset:
      Offset = Directive.getOffset();
      return;
    case MCCFIInstruction::OpAdjustCfaOffset:
      Offset += Directive.getOffset();
      return;
    case MCCFIInstruction::OpOffset:
      SavedAt[Directive.getRegister()] = Directive.getOffset();
      return;
    case MCCFIInstruction::OpRestore:
      SavedAt.erase(Directive.getRegister());
      return;
    case MCCFIInstruction::OpNegateRAState:
      IsSigned = !IsSigned;
      return;
    case MCCFIInstruction::OpGnuArgsSize:
      return;
    default:
      reportFatalInternalError("dlhybrid: unexpected unwind directive");
    }
  }

  void apply(const MachineInstr &MI) {
    if (MI.isCFIInstruction())
      apply(MI.getMF()->getFrameInstructions()[MI.getOperand(0).getCFIIndex()]);
  }

  void changeTo(const UnwindRules &Goal, const CFIInstBuilder &Out) const {
    if (Base != Goal.Base || Offset != Goal.Offset)
      Out.insertCFIInst(
          MCCFIInstruction::cfiDefCfa(nullptr, Goal.Base, Goal.Offset));
    if (IsSigned != Goal.IsSigned)
      Out.buildNegateRAState();
    for (auto [Reg, Place] : SavedAt)
      if (!Goal.SavedAt.count(Reg))
        Out.insertCFIInst(MCCFIInstruction::createRestore(nullptr, Reg));
    for (auto [Reg, Place] : Goal.SavedAt)
      if (auto Old = SavedAt.find(Reg);
          Old == SavedAt.end() || Old->second != Place)
        Out.insertCFIInst(MCCFIInstruction::createOffset(nullptr, Reg, Place));
  }
};

bool isRepair(const MachineInstr &MI) {
  return MI.isCFIInstruction() && !MI.getFlag(MachineInstr::FrameSetup) &&
         !MI.getFlag(MachineInstr::FrameDestroy);
}

} // namespace

void dlhybrid::completeEpilogueRules(MachineBasicBlock &Block,
                                     const MachineBasicBlock &Prologue) {
  UnwindRules Goal = UnwindRules::atEntry(*Block.getParent()), Rules = Goal;
  for (const MachineInstr &MI : Prologue)
    Rules.apply(MI);
  for (const MachineInstr &MI : Block)
    if (MI.getFlag(MachineInstr::FrameDestroy))
      Rules.apply(MI);
  Rules.changeTo(Goal, CFIInstBuilder(Block, Block.getFirstTerminator(),
                                      MachineInstr::FrameDestroy));
}

void dlhybrid::repairUnwindTable(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (isRepair(MI))
        MI.eraseFromParent();

  const UnwindRules Initial = UnwindRules::atEntry(MF);
  std::vector<std::optional<UnwindRules>> OnEntry(MF.getNumBlockIDs());
  OnEntry[MF.front().getNumber()] = Initial;
  for (SmallVector<MachineBasicBlock *> Pending{&MF.front()};
       !Pending.empty();) {
    MachineBasicBlock &MBB = *Pending.pop_back_val();
    UnwindRules Rules = OnEntry[MBB.getNumber()].value_or(Initial);
    for (const MachineInstr &MI : MBB)
      Rules.apply(MI);
    for (MachineBasicBlock *Next : MBB.successors())
      if (!OnEntry[Next->getNumber()]) {
        OnEntry[Next->getNumber()] = Rules;
        Pending.push_back(Next);
      }
  }

  UnwindRules Rules = Initial;
  for (MachineBasicBlock &MBB : MF) {
    if (MBB.isBeginSection())
      Rules = Initial;
    MachineBasicBlock::iterator First = MBB.begin();
    if (const std::optional<UnwindRules> &Goal = OnEntry[MBB.getNumber()]) {
      Rules.changeTo(*Goal, CFIInstBuilder(MBB, First, MachineInstr::NoFlags));
      Rules = *Goal;
    }
    for (const MachineInstr &MI : make_range(First, MBB.end()))
      Rules.apply(MI);
  }
}
