#include "Faults.h"
#include "dlhybrid/CodeGen/LLVMCompat.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace dlhybrid {
namespace {

const TargetInstrInfo &instrInfo(const MachineInstr &MI) {
  return *MI.getMF()->getSubtarget().getInstrInfo();
}

const TargetRegisterInfo &registerInfo(const MachineInstr &MI) {
  return *MI.getMF()->getSubtarget().getRegisterInfo();
}

MachineOperand *slotOf(MachineInstr &MI) {
  for (MachineOperand &MO : MI.operands())
    if (MO.isFI() &&
        MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(MO.getIndex()))
      return &MO;
  return nullptr;
}

bool isSpill(MachineInstr &MI) {
  int Slot = 0;
  return slotOf(MI) && instrInfo(MI).isStoreToStackSlot(MI, Slot);
}

bool isReload(MachineInstr &MI) {
  int Slot = 0;
  return slotOf(MI) && instrInfo(MI).isLoadFromStackSlot(MI, Slot);
}

bool isFold(MachineInstr &MI) {
  return slotOf(MI) && !isSpill(MI) && !isReload(MI);
}

/// Makes an instruction a no-op. Erasing it would leave its index dangling.
bool lose(MachineInstr &MI) {
  MI.setDesc(instrInfo(MI).get(TargetOpcode::KILL));
  while (MI.getNumOperands())
    MI.removeOperand(MI.getNumOperands() - 1);
  MI.dropMemRefs(*MI.getMF());
  return true;
}

/// A register like \p Reg that the function does not use and calls clobber.
MCRegister findFreeRegister(const MachineInstr &MI, MCRegister Reg) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const TargetRegisterInfo &TRI = registerInfo(MI);
  const uint32_t *Preserved =
      TRI.getCallPreservedMask(*MI.getMF(), CallingConv::C);
  const TargetRegisterClass *Class = TRI.getLargestLegalSuperClass(
      TRI.getMinimalPhysRegClass(Reg), *MI.getMF());
  for (const TargetRegisterClass *RC : TRI.regclasses())
    if (RC->isAllocatable() && RC->hasSubClassEq(Class))
      for (MCRegister Other : *RC)
        if (MRI.isAllocatable(Other) &&
            !MRI.isPhysRegUsed(Other, /*SkipRegMaskTest=*/true) &&
            MachineOperand::clobbersPhysReg(Preserved, Other))
          return Other;
  return {};
}

bool isAllocatedUse(const MachineOperand &MO) {
  return MO.isReg() && MO.isUse() && MO.getReg() && MO.isRenamable() &&
         !MO.isTied() && !MO.isUndef();
}

bool readOtherRegister(MachineInstr &MI) {
  auto *Use = find_if(MI.operands(), isAllocatedUse);
  if (MI.isCopy() || slotOf(MI) || Use == MI.operands_end())
    return false;
  MCRegister Other = findFreeRegister(MI, Use->getReg());
  if (Other)
    Use->setReg(Other);
  return Other.isValid();
}

bool useOtherSlot(MachineInstr &MI) {
  const MachineFrameInfo &Frame = MI.getMF()->getFrameInfo();
  MachineOperand &Slot = *slotOf(MI);
  for (int Other = 0; Other < Frame.getObjectIndexEnd(); ++Other) {
    if (Other != Slot.getIndex() && Frame.isSpillSlotObjectIndex(Other) &&
        Frame.getObjectSize(Other) == Frame.getObjectSize(Slot.getIndex())) {
      Slot.setIndex(Other);
      return true;
    }
  }
  return false;
}

/// Loses the store that updates a slot which the entry block has filled.
bool leaveSlotStale(MachineInstr &MI) {
  if (MI.getParent()->isEntryBlock() || !isSpill(MI))
    return false;
  return any_of(MI.getMF()->front(),
                [&](MachineInstr &First) {
                  return isSpill(First) &&
                         slotOf(First)->isIdenticalTo(*slotOf(MI));
                }) &&
         lose(MI);
}

bool replaceOpcode(MachineInstr &MI, StringRef From, StringRef To) {
  const TargetInstrInfo &TII = instrInfo(MI);
  if (TII.getName(MI.getOpcode()) != From)
    return false;
  unsigned Opcode = 0;
  while (TII.getName(Opcode) != To)
    ++Opcode;
  MI.setDesc(TII.get(Opcode));
  return true;
}

/// Subtracts for an addition, or reports the wrong bytes in a stack map.
bool changeFoldedOperation(MachineInstr &MI) {
  if (!isFold(MI))
    return false;
  if (MI.getOpcode() != TargetOpcode::STACKMAP)
    return replaceOpcode(MI, "ADD64rm", "SUB64rm");
  std::next(slotOf(MI))->setImm(4);
  return true;
}

bool isNumber(const MachineInstr &MI) {
  return MI.isMoveImmediate() && MI.getNumExplicitOperands() == 2 &&
         MI.getOperand(1).isImm();
}

bool swapNumber(MachineInstr &MI) {
  if (!isNumber(MI))
    return false;
  for (const MachineBasicBlock &MBB : *MI.getMF()) {
    for (const MachineInstr &Other : MBB) {
      if (Other.getOpcode() == MI.getOpcode() &&
          !Other.getOperand(1).isIdenticalTo(MI.getOperand(1))) {
        MI.getOperand(1).setImm(Other.getOperand(1).getImm());
        return true;
      }
    }
  }
  return false;
}

bool inventNumber(MachineInstr &MI) {
  if (isNumber(MI))
    MI.getOperand(1).setImm(MI.getOperand(1).getImm() + 1);
  return isNumber(MI);
}

/// Computes an address again, from another base.
bool deriveFromOtherInput(MachineInstr &MI) {
  if (!MI.getDesc().isRematerializable() ||
      none_of(MI.operands(), isAllocatedUse))
    return false;
  MachineInstr *Again = MI.getMF()->CloneMachineInstr(&MI);
  MI.getParent()->insertAfter(MI.getIterator(), Again);
  return readOtherRegister(*Again);
}

/// The widest sub-register of half the size, at the low end.
MCRegister lowerHalf(const TargetRegisterInfo &TRI, MCRegister Reg) {
  unsigned Bits = TRI.getRegSizeInBits(*TRI.getMinimalPhysRegClass(Reg));
  for (MCSubRegIndexIterator Sub(Reg, &TRI); Sub.isValid(); ++Sub)
    if (TRI.getSubRegIdxSize(Sub.getSubRegIndex()) == Bits / 2 &&
        !TRI.isArtificial(Sub.getSubReg()))
      return Sub.getSubReg();
  return {};
}

bool copyHalf(MachineInstr &MI) {
  if (!MI.isCopy())
    return false;
  for (MachineOperand &MO : MI.explicit_operands())
    MO.setReg(lowerHalf(registerInfo(MI), MO.getReg()));
  return true;
}

bool spillHalf(MachineInstr &MI) {
  if (!isSpill(MI) || !(replaceOpcode(MI, "MOV64mr", "MOV32mr") ||
                        replaceOpcode(MI, "STRXui", "STRWui")))
    return false;
  MachineOperand &Value = *find_if(MI.operands(), [](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg();
  });
  Value.setReg(lowerHalf(registerInfo(MI), Value.getReg()));
  return true;
}

/// Reads AL for AH, or the first register of a tuple for the second.
bool readOtherLane(MachineInstr &MI) {
  const TargetRegisterInfo &TRI = registerInfo(MI);
  for (MachineOperand &MO : make_filter_range(MI.operands(), isAllocatedUse)) {
    StringRef Name = TRI.getName(MO.getReg());
    std::string Wrong = Name == "Q1"          ? "Q0"
                        : Name.ends_with("H") ? Name.drop_back().str() + "L"
                                              : "";
    for (unsigned Other = 1; Other < TRI.getNumRegs(); ++Other) {
      if (TRI.getName(Other) == Wrong) {
        MO.setReg(Other);
        return true;
      }
    }
  }
  return false;
}

/// Gives all of a callee-saved register's work to one that calls clobber.
bool keepInClobberedRegister(MachineInstr &MI) {
  MachineFunction &MF = *MI.getMF();
  if (!MI.isCopy())
    return false;
  MCRegister Saved = MI.getOperand(0).getReg();
  if (!registerInfo(MI).isCalleeSavedPhysReg(Saved, MF))
    return false;
  MF.getRegInfo().replaceRegWith(Saved, findFreeRegister(MI, Saved));
  return true;
}

/// Repeats a number between a comparison and its use, in a way that sets flags.
bool clobberFlags(MachineInstr &MI) {
  auto Number = find_if(MI.getMF()->front(), isNumber);
  if (!MI.isCompare() || Number == MI.getMF()->front().end())
    return false;
  MachineInstr *Again = MI.getMF()->CloneMachineInstr(&*Number);
  Again->getOperand(0).setReg(
      findFreeRegister(MI, Number->getOperand(0).getReg()));
  MI.getParent()->insertAfter(MI.getIterator(), Again);
  MachineInstrBuilder(*MI.getMF(), Again)
      .addReg(MI.getDesc().implicit_defs().front(), RegState::ImplicitDefine);
  return true;
}

/// Repeats a number in a register that holds an argument of the next call.
bool clobberArgument(MachineInstr &MI) {
  auto Number = find_if(*MI.getParent(), isNumber);
  if (!MI.isCall() || Number == MI.getParent()->end())
    return false;
  const TargetRegisterInfo &TRI = registerInfo(MI);
  Register Result = Number->getOperand(0).getReg();
  for (const MachineOperand &Argument : MI.all_uses()) {
    if (!TRI.getCommonMinimalPhysRegClass(Argument.getReg(), Result))
      continue;
    MachineInstr *Again = MI.getMF()->CloneMachineInstr(&*Number);
    Again->getOperand(0).setReg(Argument.getReg());
    MI.getParent()->insert(MI.getIterator(), Again);
    return true;
  }
  return false;
}

/// Moves a copy of a value from before \p Exit to after it. The value goes
/// through a new slot, so the path that falls through stays correct.
bool restoreTooLate(MachineInstr &Exit) {
  MachineFunction &MF = *Exit.getMF();
  MachineBasicBlock &MBB = *Exit.getParent();
  auto Copy = find_if(MBB, [&](const MachineInstr &MI) {
    return MI.isCopy() && MI.getOperand(0).isRenamable();
  });
  if (Copy == MBB.end())
    return false;
  Register Reg = Copy->getOperand(0).getReg();
  const TargetRegisterClass *RC =
      registerInfo(Exit).getMinimalPhysRegClass(Reg);
  int Slot = MF.getFrameInfo().CreateSpillStackObject(8, Align(8));
  const TargetInstrInfo &TII = instrInfo(Exit);
  compat::storeToSlot(MBB, Exit, Reg, true, Slot, RC);
  BuildMI(MBB, Exit, {}, TII.get(TargetOpcode::IMPLICIT_DEF), Reg);
  compat::loadFromSlot(MBB, std::next(Exit.getIterator()), Reg, Slot, RC);
  return true;
}

bool shareWithEarlyClobber(MachineInstr &MI) {
  auto *Use = find_if(MI.operands(), isAllocatedUse);
  for (MachineOperand &Def : MI.all_defs()) {
    if (Def.isEarlyClobber() && Def.isRenamable()) {
      Def.setReg(Use->getReg());
      return true;
    }
  }
  return false;
}

/// Moves the pointer to stack arguments out of the registers kept for it.
bool leaveClass(MachineInstr &MI) {
  if (!MI.getFlag(MachineInstr::FrameSetup))
    return false;
  Register Pointer = MI.getOperand(0).getReg();
  MI.getMF()->getRegInfo().replaceRegWith(Pointer,
                                          findFreeRegister(MI, Pointer));
  return true;
}

int storeToNewSlot(MachineInstr &Before, Register Reg) {
  int Slot = Before.getMF()->getFrameInfo().CreateSpillStackObject(8, Align(8));
  compat::storeToSlot(*Before.getParent(), Before, Reg, false, Slot,
                      registerInfo(Before).getMinimalPhysRegClass(Reg));
  return Slot;
}

bool spillBeforeJump(MachineInstr &MI) {
  if (MI.isIndirectBranch())
    storeToNewSlot(MI, MI.getOperand(0).getReg());
  return MI.isIndirectBranch();
}

/// Carries a value over the first call in a slot, and then reuses the slot.
bool reuseSlotAfterCall(MachineInstr &Call) {
  MachineBasicBlock &MBB = *Call.getParent();
  if (!Call.isCall())
    return false;
  const TargetRegisterInfo &TRI = registerInfo(Call);
  Register Kept = find_if(MBB,
                          [&](const MachineInstr &MI) {
                            return MI.isCopy() && TRI.isCalleeSavedPhysReg(
                                                      MI.getOperand(0).getReg(),
                                                      *MBB.getParent());
                          })
                      ->getOperand(0)
                      .getReg();
  const TargetRegisterClass *RC = TRI.getMinimalPhysRegClass(Kept);
  int Slot = storeToNewSlot(Call, Kept);
  auto After = std::next(Call.getIterator());
  compat::loadFromSlot(MBB, After, Kept, Slot, RC);
  compat::storeToSlot(MBB, After, findFreeRegister(Call, Kept), false, Slot,
                      RC);
  return true;
}

/// Moves a value to the next slot, which is free then but has no range there.
bool useSlotOutsideRange(MachineInstr &Spill) {
  if (!isSpill(Spill))
    return false;
  int Own = slotOf(Spill)->getIndex();
  for (MachineInstr &MI : *Spill.getParent())
    if (MachineOperand *Slot = slotOf(MI); Slot && Slot->getIndex() == Own)
      Slot->setIndex(Own ^ 1);
  return true;
}

/// Loads the first lane from the slot, for the second.
bool loadOtherLane(MachineInstr &MI) {
  bool IsX86 = replaceOpcode(MI, "PEXTRQrri", "MOV64rm");
  if (!IsX86 && !replaceOpcode(MI, "UMOVvi64", "LDRXui"))
    return false;
  MI.getOperand(1).ChangeToFrameIndex(0);
  MI.getOperand(2).setImm(IsX86);
  if (IsX86)
    MachineInstrBuilder(*MI.getMF(), MI).addReg(0).addImm(0).addReg(0);
  return true;
}

bool multiplyByItself(MachineInstr &MI) {
  if (instrInfo(MI).getName(MI.getOpcode()) != "MUL64r")
    return false;
  MI.getOperand(0).setReg(MI.getDesc().implicit_uses().front());
  return true;
}

/// Gives an addition of a number a third address, and so no flags.
bool addAsAddress(MachineInstr &MI, int64_t Error) {
  const TargetInstrInfo &TII = instrInfo(MI);
  if (TII.getName(MI.getOpcode()) != "ADD64ri32")
    return false;
  int64_t Number = MI.getOperand(2).getImm();
  MI.untieRegOperand(1);
  while (MI.getNumOperands() > 2)
    MI.removeOperand(2);
  MI.setDesc(TII.get(*find_if(seq(TII.getNumOpcodes()), [&](unsigned Opcode) {
    return TII.getName(Opcode) == "LEA64r";
  })));
  MachineInstrBuilder(*MI.getMF(), MI)
      .addImm(1)
      .addReg(0)
      .addImm(Number + Error)
      .addReg(0);
  return true;
}

/// Swaps the inputs of a conditional move, but keeps its condition.
bool commuteCarelessly(MachineInstr &MI) {
  if (instrInfo(MI).getName(MI.getOpcode()) != "CMOV64rr")
    return false;
  Register Updated = MI.getOperand(1).getReg();
  MI.getOperand(0).setReg(MI.getOperand(2).getReg());
  MI.getOperand(1).setReg(MI.getOperand(2).getReg());
  MI.getOperand(2).setReg(Updated);
  return true;
}

/// Repeats the first load after a call, which may have changed the memory.
bool loadAgainAfter(MachineInstr &Call) {
  if (!Call.isCall())
    return false;
  MachineBasicBlock &MBB = *Call.getParent();
  auto Load = find_if(MBB, [](const MachineInstr &MI) { return MI.mayLoad(); });
  MBB.insertAfter(Call.getIterator(),
                  MBB.getParent()->CloneMachineInstr(&*Load));
  return true;
}

/// Makes a write to part of a register forget that the rest lives on.
bool dropWideUse(MachineInstr &MI) {
  for (const MachineOperand &Use : MI.all_uses()) {
    if (Use.isImplicit() && MI.definesRegister(Use.getReg(), nullptr)) {
      MI.removeOperand(Use.getOperandNo());
      return true;
    }
  }
  return false;
}

bool spillAfterExclusiveLoad(MachineInstr &MI) {
  if (instrInfo(MI).getName(MI.getOpcode()) != "LDAXRX")
    return false;
  storeToNewSlot(*MI.getNextNode(), MI.getOperand(0).getReg());
  return true;
}

/// Moves the spill's slot to the bytes of the first stack argument, and with
/// \p AndLoads that argument's loads too.
bool spillOverArgument(MachineInstr &Spill, bool AndLoads) {
  if (!isSpill(Spill))
    return false;
  MachineFunction &MF = *Spill.getMF();
  MachineFrameInfo &Frame = MF.getFrameInfo();
  int Old = slotOf(Spill)->getIndex(), Argument = -1;
  int New = Frame.CreateFixedSpillStackObject(Frame.getObjectSize(Argument),
                                              Frame.getObjectOffset(Argument));
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      for (MachineOperand &MO : MI.operands())
        if (MO.isFI() &&
            (MO.getIndex() == Old || (AndLoads && MO.getIndex() == Argument))) {
          MO.setIndex(New);
          MI.dropMemRefs(MF);
        }
  return true;
}

} // namespace

ArrayRef<Fault> allFaults() {
  using Instr = MachineInstr;
  static constexpr Fault Faults[] = {
      {"wrong_register", readOtherRegister},
      {"lost_copy", [](Instr &MI) { return MI.isCopy() && lose(MI); }},
      {"lost_spill", [](Instr &MI) { return isSpill(MI) && lose(MI); }},
      {"lost_reload", [](Instr &MI) { return isReload(MI) && lose(MI); }},
      {"lost_store",
       [](Instr &MI) { return MI.mayStore() && !slotOf(MI) && lose(MI); }},
      {"wrong_slot",
       [](Instr &MI) { return isReload(MI) && useOtherSlot(MI); }},
      {"stale_reload", leaveSlotStale},
      {"wrong_fold_slot",
       [](Instr &MI) { return isFold(MI) && useOtherSlot(MI); }},
      {"wrong_fold_operation", changeFoldedOperation},
      {"wrong_remat_constant", swapNumber},
      {"wrong_remat_invented", inventNumber},
      {"wrong_remat_input", deriveFromOtherInput},
      {"wrong_subregister_copy", copyHalf},
      {"wrong_subregister_spill", spillHalf},
      {"wrong_subregister_lane", readOtherLane},
      {"clobbered_by_call", keepInClobberedRegister},
      {"clobbered_flags", clobberFlags},
      {"clobbered_argument", clobberArgument},
      {"clobbered_early", shareWithEarlyClobber},
      {"unexplained_class", leaveClass},
      {"overwide_reload",
       [](Instr &MI) { return replaceOpcode(MI, "MOVSSrm_alt", "MOVAPSrm"); }},
      {"slot_after_longjmp", spillBeforeJump},
      {"reused_slot", reuseSlotAfterCall},
      {"slot_outside_range", useSlotOutsideRange},
      {"argument_still_used",
       [](Instr &MI) { return spillOverArgument(MI, /*AndLoads=*/false); }},
      {"argument_overwritten",
       [](Instr &MI) { return spillOverArgument(MI, /*AndLoads=*/true); }},
      {"wrong_lane_load", loadOtherLane},
      {"wrong_factor", multiplyByItself},
      {"wrong_sum", [](Instr &MI) { return addAsAddress(MI, 1); }},
      {"lost_flags", [](Instr &MI) { return addAsAddress(MI, 0); }},
      {"wrong_commutation", commuteCarelessly},
      {"wrong_remat_memory", loadAgainAfter},
      {"lost_wide_use", dropWideUse},
      {"exclusive_spill", spillAfterExclusiveLoad},
      {"exception_edge",
       [](Instr &MI) {
         return MI.isCall() && MI.getParent()->hasEHPadSuccessor() &&
                restoreTooLate(MI);
       }},
      {"asm_goto_edge",
       [](Instr &MI) {
         return MI.getOpcode() == TargetOpcode::INLINEASM_BR &&
                restoreTooLate(MI);
       }},
  };
  return Faults;
}

ArrayRef<Fault> allOrderFaults() {
  static constexpr Fault Faults[] = {
      {"lost_fall_through",
       [](MachineInstr &MI) {
         if (MI.isConditionalBranch())
           MI.getParent()->getNextNode()->moveAfter(&MI.getMF()->back());
         return MI.isConditionalBranch();
       }},
      {"block_before_prologue", [](MachineInstr &MI) {
         if (MI.isCFIInstruction())
           MI.getMF()->back().moveBefore(MI.getParent());
         return MI.isCFIInstruction();
       }}};
  return Faults;
}

} // namespace dlhybrid
