#include "Faults.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/MC/MCDwarf.h"

using namespace llvm;

namespace dlhybrid {
namespace {

using Instr = MachineInstr;
using Directive = MCCFIInstruction;

const TargetInstrInfo &targetOf(const Instr &MI) {
  return *MI.getMF()->getSubtarget().getInstrInfo();
}

bool erase(Instr &MI) {
  MI.eraseFromParent();
  return true;
}

bool isNamed(const Instr &MI, StringRef Opcode) {
  return targetOf(MI).getName(MI.getOpcode()) == Opcode;
}

bool isRestore(Instr &MI) {
  return MI.getFlag(Instr::FrameDestroy) && MI.mayLoad();
}

bool readsSlot(Instr &MI) {
  return !isRestore(MI) && (MI.getRestoreSize(&targetOf(MI)) ||
                            MI.getFoldedRestoreSize(&targetOf(MI)));
}

bool moveTo(MachineBasicBlock::iterator Before, Instr &MI) {
  MI.getParent()->splice(Before, MI.getParent(), MI);
  return true;
}

/// Copies the function's only prologue or epilogue.
bool repeat(Instr::MIFlag Part, MachineBasicBlock &Into,
            MachineBasicBlock::iterator Before) {
  MachineFunction &MF = *Into.getParent();
  SmallVector<Instr *> Copies;
  for (const MachineBasicBlock &MBB : MF)
    for (const Instr &Each : MBB)
      if (Each.getFlag(Part))
        Copies.push_back(MF.CloneMachineInstr(&Each));
  Into.insert(Before, Copies.begin(), Copies.end());
  return true;
}

bool renewFrameBefore(Instr &MI) {
  return repeat(Instr::FrameDestroy, *MI.getParent(), MI) &&
         repeat(Instr::FrameSetup, *MI.getParent(), MI);
}

bool leaveFrameAfter(Instr &Call) {
  return Call.isCall() && Call.getParent()->succ_size() == 1 &&
         repeat(Instr::FrameDestroy, *Call.getParent(),
                std::next(Call.getIterator()));
}

/// As a probe does that takes its size in the result's register.
bool overwriteResult(Instr &Return) {
  if (!Return.isReturn())
    return false;
  Register StackPointer = Return.getMF()
                              ->getSubtarget()
                              .getTargetLowering()
                              ->getStackPointerRegisterToSaveRestore();
  Register Result = Return.getOperand(Return.getNumOperands() - 1).getReg();
  targetOf(Return).copyPhysReg(*Return.getParent(), Return, {}, Result,
                               StackPointer, /*KillSrc=*/false);
  Return.getPrevNode()->setFlag(Instr::FrameSetup);
  return true;
}

const Directive *asDirective(const Instr &MI, Directive::OpType Kind) {
  if (!MI.isCFIInstruction())
    return nullptr;
  const Directive &Found =
      MI.getMF()->getFrameInstructions()[MI.getOperand(0).getCFIIndex()];
  return Found.getOperation() == Kind ? &Found : nullptr;
}

template <Directive::OpType Kind> bool loseDirective(Instr &MI) {
  return asDirective(MI, Kind) && erase(MI);
}

bool nameOtherPlace(Instr &MI) {
  const Directive *Save = asDirective(MI, Directive::OpOffset);
  if (!Save)
    return false;
  Directive Other = Directive::createOffset(nullptr, Save->getRegister(),
                                            Save->getOffset() - 8);
  MI.removeOperand(0);
  MI.addOperand(
      MachineOperand::CreateCFIIndex(MI.getMF()->addFrameInst(Other)));
  return true;
}

bool loseDirectivesOfBlock(Instr &MI) {
  if (MI.getParent()->isEntryBlock() || !MI.isCFIInstruction())
    return false;
  for (Instr &Each : make_early_inc_range(*MI.getParent()))
    if (Each.isCFIInstruction())
      erase(Each);
  return true;
}

} // namespace

ArrayRef<Fault> allNewFrameFaults() {
  static constexpr Fault Faults[] = {
      {"frame_lost_local",
       [](Instr &MI) { return MI.isCall() && renewFrameBefore(MI); }},
      {"frame_endless_loop", leaveFrameAfter},
  };
  return Faults;
}

ArrayRef<Fault> allFinalFrameFaults() {
  static constexpr Fault Faults[] = {
      {"frame_lost_save",
       [](Instr &MI) {
         return MI.getFlag(Instr::FrameSetup) && MI.mayStore() && erase(MI);
       }},
      {"frame_lost_restore",
       [](Instr &MI) { return isRestore(MI) && erase(MI); }},
      {"frame_lost_adjustment",
       [](Instr &MI) {
         return MI.getFlag(Instr::FrameDestroy) && !MI.mayLoad() &&
                !MI.isCFIInstruction() && erase(MI);
       }},
      {"frame_late_reload",
       [](Instr &MI) {
         return readsSlot(MI) &&
                moveTo(MI.getParent()->getFirstTerminator(), MI);
       }},
      {"frame_lost_slot",
       [](Instr &MI) { return readsSlot(MI) && renewFrameBefore(MI); }},
      {"frame_overwritten_register", overwriteResult},
      {"frame_two_states",
       [](Instr &MI) {
         return MI.isCall() && !MI.getParent()->isEntryBlock() &&
                repeat(Instr::FrameSetup, *MI.getParent(), MI);
       }},
      {"frame_lost_check",
       [](Instr &MI) { return isNamed(MI, "AUTIBSP") && erase(MI); }},
      {"table_lost_cfa", loseDirective<Directive::OpDefCfaOffset>},
      {"table_lost_save", loseDirective<Directive::OpOffset>},
      {"table_wrong_place", nameOtherPlace},
      {"table_early_save",
       [](Instr &MI) {
         return asDirective(MI, Directive::OpOffset) &&
                moveTo(MI.getParent()->begin(), MI);
       }},
      {"table_layout_order", loseDirectivesOfBlock},
      {"table_section",
       [](Instr &MI) {
         return MI.getParent()->isBeginSection() && loseDirectivesOfBlock(MI);
       }},
      {"table_empty_section",
       [](Instr &MI) {
         return MI.getDesc().isTrap() && MI.getParent()->isBeginSection() &&
                erase(MI);
       }},
      {"table_arguments", loseDirective<Directive::OpGnuArgsSize>},
      {"table_lost_signature", loseDirective<Directive::OpNegateRAState>},
      {"table_lost_key",
       [](Instr &MI) { return isNamed(MI, "EMITBKEY") && erase(MI); }},
  };
  return Faults;
}

} // namespace dlhybrid
