#include "Facts/Snapshot.h"
#include "Facts/SteadyMemory.h"
#include "Facts/TargetFacts.h"
#include "dlhybrid/CodeGen/LLVMCompat.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace dlhybrid::checker {

/// The reserved registers are state that is not followed by name, so an
/// instruction that sets one has to stay.
static bool setsReservedRegister(const MachineInstr &MI) {
  Register Reg = MI.getOperand(0).getReg();
  return Reg.isPhysical() && MI.getMF()->getRegInfo().isReserved(Reg) &&
         !MI.isIdentityCopy();
}

static bool isInput(const MachineOperand &MO) {
  return MO.getReg().isVirtual() && !MO.isUndef();
}

/// Whether the result depends on nothing but constants and memory that never
/// changes.
static bool isFunctionOfConstants(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  auto IsConstant = [&](const MachineOperand &MO) {
    Register Reg = MO.getReg();
    if (!Reg.isVirtual())
      return !Reg || Reg == TRI.getProgramCounter() ||
             TRI.isConstantPhysReg(Reg);
    // One of several definitions may be a constant.
    return any_of(MRI.def_instructions(Reg), [&](const MachineInstr &Def) {
      return none_of(Def.all_uses(), [&](const MachineOperand &Use) {
        return Use.getReg().isVirtual() ||
               (Use.getReg() && !MRI.isReserved(Use.getReg()));
      });
    });
  };
  bool MemoryMayChange = true;
  return range_size(MI.all_defs()) == 1 && !MI.getOperand(0).readsReg() &&
         isTargetSpecificOpcode(MI.getOpcode()) && !MI.isNotDuplicable() &&
         (MI.mayLoad() || any_of(MI.all_uses(), isInput)) &&
         MI.isSafeToMove(MemoryMayChange) && !changesMode(*MI.getMF()) &&
         all_of(MI.all_uses(), IsConstant);
}

static bool isRepeatable(const MachineInstr &MI) {
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
  if (MI.getNumExplicitDefs() != 1 ||
      (!compat::isRematerializable(TII, MI) && !isFunctionOfConstants(MI)))
    return false;
  Register Result = MI.getOperand(0).getReg();
  return Result.isVirtual() &&
         all_of(MI.all_defs(), [&](const MachineOperand &Def) {
           return Def.getReg() == Result || Def.getReg().isPhysical();
         });
}

static OriginalInstr::Kind classify(const MachineInstr &MI) {
  if (MI.isCopy())
    return setsReservedRegister(MI) ? OriginalInstr::Required
                                    : OriginalInstr::Copy;
  if (MI.isImplicitDef())
    return OriginalInstr::Undefined;
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  if (isRepeatable(MI) && !readsChangingMemory(MI)) {
    if (none_of(MI.all_uses(), isInput))
      return OriginalInstr::Constant;
    if (all_of(MI.all_uses(), [&](const MachineOperand &MO) {
          return !MO.getReg().isPhysical() ||
                 MRI.isConstantPhysReg(MO.getReg());
        }))
      return OriginalInstr::Derived;
  }
  bool SetsState = any_of(MI.all_defs(), [&](const MachineOperand &Def) {
    return Def.getReg().isPhysical() && MRI.isReserved(Def.getReg());
  });
  return !SetsState && MI.wouldBeTriviallyDead() ? OriginalInstr::Pure
                                                 : OriginalInstr::Required;
}

static SmallVector<Constraint, 2> listConstraints(const MachineFunction &MF,
                                                  Register Reg) {
  const TargetSubtargetInfo &Target = MF.getSubtarget();
  SmallVector<Constraint, 2> Distinct;
  for (const MachineOperand &MO : MF.getRegInfo().reg_nodbg_operands(Reg)) {
    Constraint Asked{
        MO.getParent()->getRegClassConstraint(
            MO.getOperandNo(), Target.getInstrInfo(), Target.getRegisterInfo()),
        MO.getSubReg()};
    if (!is_contained(Distinct, Asked))
      Distinct.push_back(Asked);
  }
  return Distinct;
}

Snapshot::Snapshot(MachineFunction &MF, const SlotIndexes &Indexes)
    : Function(&MF), FunctionNumber(MF.getFunctionNumber()),
      FirstObject(MF.getFrameInfo().getObjectIndexBegin()),
      FirstSlot(MF.getFrameInfo().getObjectIndexEnd()) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (unsigned I = 0; I < MRI.getNumVirtRegs(); ++I) {
    Classes.push_back(MRI.getRegClassOrNull(Register::index2VirtReg(I)));
    Constraints.push_back(listConstraints(MF, Register::index2VirtReg(I)));
  }
  for (const MachineBasicBlock &MBB : MF) {
    OriginalBlock &Block = Blocks.emplace_back();
    Block.MBB = &MBB;
    Block.Successors.assign(MBB.succ_begin(), MBB.succ_end());
    for (const auto &LiveIn : MBB.liveins())
      Block.LiveIns.push_back(LiveIn.PhysReg);
    for (const MachineInstr &MI : MBB)
      if (!MI.isDebugOrPseudoInstr())
        Block.Instrs.push_back({MF.CloneMachineInstr(&MI),
                                Indexes.getInstructionIndex(MI), classify(MI)});
  }
}

void Snapshot::release(MachineFunction &MF) {
  for (OriginalBlock &Block : Blocks)
    for (OriginalInstr &Original : Block.Instrs)
      MF.deleteMachineInstr(Original.MI);
  Blocks.clear();
}

const MachineOperand *Snapshot::findSpillSlot(const MachineInstr &MI) const {
  for (const MachineOperand &MO : MI.operands())
    if (MO.isFI() && isSpillSlot(MO.getIndex()))
      return &MO;
  return nullptr;
}

} // namespace dlhybrid::checker
