#include "Function/Folding.h"
#include "Function/Widening.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

bool dlhybrid::isStackMap(const MachineInstr &MI) {
  return MI.getOpcode() == TargetOpcode::STATEPOINT ||
         MI.getOpcode() == TargetOpcode::STACKMAP ||
         MI.getOpcode() == TargetOpcode::PATCHPOINT;
}

bool dlhybrid::canRecordSlot(const FunctionContext &Context,
                             const MachineInstr &MI, Register Reg) {
  unsigned FirstRecorded = Context.TII.getPatchpointUnfoldableRange(MI).second;
  return all_of(MI.operands(), [&, First = FirstRecorded](const auto &MO) {
    if (!MO.isReg() || MO.getReg() != Reg)
      return true;
    return MO.isDef() ? MO.isTied() : MO.getOperandNo() >= First;
  });
}

// The smallest class, since the largest may hold what no spill code can.
const TargetRegisterClass *
dlhybrid::classForSlotAccess(const FunctionContext &Context, MCRegister Fixed,
                             Register Owner) {
  const TargetRegisterClass *Slot = Context.MRI.getRegClass(Owner);
  if (Context.MRI.isReserved(Fixed) && !Context.TRI.isConstantPhysReg(Fixed))
    return nullptr;
  const TargetRegisterClass *Best = Slot->contains(Fixed) ? Slot : nullptr;
  for (unsigned Id : Slot->superclasses()) {
    const TargetRegisterClass *Super = Context.TRI.getRegClass(Id);
    if (Super->isAllocatable() && Super->contains(Fixed) &&
        haveSameSlots(Context.TRI, *Super, *Slot) &&
        (!Best || Super->getNumRegs() < Best->getNumRegs()) &&
        Context.Registers.classOf(Super).CanSpill)
      Best = Super;
  }
  return Best;
}

const TargetRegisterClass *
dlhybrid::storeClassOfCopy(const FunctionContext &Context,
                           const MachineInstr &Copy) {
  const MachineOperand &To = Copy.getOperand(0), &From = Copy.getOperand(1);
  if (To.getSubReg() || From.getSubReg())
    return nullptr;
  if (From.getReg().isPhysical())
    return classForSlotAccess(Context, From.getReg(), To.getReg());
  const TargetRegisterClass *Slot = Context.MRI.getRegClass(To.getReg());
  const TargetRegisterClass *Class = Context.MRI.getRegClass(From.getReg());
  return haveSameSlots(Context.TRI, *Class, *Slot) &&
                 Context.TRI.getCommonSubClass(Class, Slot) &&
                 Context.Registers.classOf(Class).CanSpill
             ? Class
             : nullptr;
}

// A folded source is reloaded straight into the destination's lane, which
// leaves an identity copy for the rewriter to delete.
bool dlhybrid::canFoldCopy(const FunctionContext &Context,
                           const MachineInstr &Copy, unsigned OperandIndex,
                           bool MayRematerialize) {
  const MachineOperand &To = Copy.getOperand(0), &From = Copy.getOperand(1);
  if (Copy.getNumOperands() != 2 || From.isUndef() || To.readsReg() ||
      To.getReg() == From.getReg())
    return false;
  if (OperandIndex == 0)
    return storeClassOfCopy(Context, Copy);

  const TargetRegisterClass *Class = Context.MRI.getRegClass(From.getReg());
  const auto &Source = MayRematerialize ? Context.Registers.classOf(Class)
                                        : widestClassOf(Context, From.getReg());
  if (!Source.ColorsAreLanes)
    return Context.isOurs(To) && Copy.isFullCopy() &&
           Context.MRI.getRegClass(To.getReg()) == Class;
  if (To.getReg().isVirtual()) {
    const auto &Target = widestClassOf(Context, To.getReg());
    return Context.isOurs(To) && Target.Bank == Source.Bank &&
           Target.ColorsAreLanes && !(Target.Colors & ~Source.Colors);
  }
  return colorWithin(Context, Source, To.getReg()) != InMemory ||
         (!MayRematerialize && !From.getSubReg() &&
          classForSlotAccess(Context, To.getReg(), From.getReg()));
}

// -stress-regalloc takes registers out of a class's colors. And the rest of the
// lane may be in use, as AL may be beside AH.
Color dlhybrid::colorWithin(const FunctionContext &Context,
                            const RegisterFile::ClassInfo &Class,
                            MCRegister Fixed) {
  LaneMask Lanes = Context.Registers.lanesOf(Fixed, *Class.Bank);
  if (!has_single_bit(Lanes) || !(Lanes & Class.Colors))
    return InMemory;
  Color Which = *BitsOf(Lanes);
  bool IsWithin =
      all_of(Context.TRI.regunits(Class.Registers[Which]), [&](MCRegUnit Unit) {
        return is_contained(Context.TRI.regunits(Fixed), Unit);
      });
  return IsWithin ? Which : InMemory;
}

SmallVector<unsigned, 2> dlhybrid::operandsToFold(const MachineInstr &MI,
                                                  Register Reg) {
  SmallVector<unsigned, 2> Indices;
  for (const MachineOperand &MO : MI.operands()) {
    if (!MO.isReg() || MO.getReg() != Reg)
      continue;
    if (MO.isImplicit() || MO.isUndef())
      return {};
    // The target folds a tied use along with its def.
    if (!MO.isUse() || !MO.isTied())
      Indices.push_back(MO.getOperandNo());
  }
  return Indices;
}

MachineInstr *
dlhybrid::foldClone(MachineInstr &MI,
                    function_ref<MachineInstr *(MachineInstr &)> Fold) {
  MachineInstr *Clone = MI.getMF()->CloneMachineInstr(&MI);
  MI.getParent()->insert(MI, Clone);
  MachineInstr *Folded = Fold(*Clone);
  Clone->eraseFromParent();
  return Folded;
}

static std::optional<LaneLoad> findLaneLoad(const FunctionContext &Context,
                                            const MachineInstr &MI,
                                            Register Reg) {
  if (MI.getNumOperands() < 2 || MI.getNumOperands() > 3 ||
      MI.getNumExplicitDefs() != 1 || !MI.getOperand(1).isReg() ||
      MI.getOperand(1).getReg() != Reg || MI.getOperand(1).isUndef() ||
      MI.getOperand(0).getReg() == Reg ||
      Context.TRI.getSpillSize(*Context.MRI.getRegClass(Reg)) < 16)
    return std::nullopt;
  return Context.Target.laneLoadFor(MI);
}

// LLVM's own way breaks the ties of the operands that follow.
static MachineInstr *foldIntoAssembly(const FunctionContext &Context,
                                      MachineInstr &MI, Register Reg,
                                      int Slot) {
  MachineFunction &MF = Context.MF;
  unsigned Folded = MI.findRegisterUseOperandIdx(Reg, nullptr);
  SmallVector<MachineOperand, 5> Address;
  Context.TII.getFrameIndexOperands(Address, Slot);
  InlineAsm::Flag Memory(InlineAsm::Kind::Mem, Address.size());
  Memory.setMemConstraint(InlineAsm::ConstraintCode::m);
  MachineInstrBuilder New =
      BuildMI(*MI.getParent(), MI, MIMetadata(MI), MI.getDesc());
  for (const MachineOperand &MO : MI.operands())
    if (MO.getOperandNo() == Folded)
      New.add(Address);
    else if (MO.getOperandNo() == Folded - 1)
      New.addImm(Memory);
    else if (MO.getOperandNo() == InlineAsm::MIOp_ExtraInfo)
      New.addImm(MO.getImm() | InlineAsm::Extra_MayLoad);
    else
      New.add(MO);
  // The outputs come first, and so have not moved.
  for (const MachineOperand &MO : MI.all_uses())
    if (unsigned Use = MO.getOperandNo(); MO.isTied())
      New->tieOperands(MI.findTiedOperandIdx(Use),
                       Use < Folded ? Use : Use + Address.size() - 1);
  New->setFlags(MI.getFlags());
  if (!MI.mayLoadOrStore() && !MI.hasUnmodeledSideEffects())
    New.addMemOperand(MF.getMachineMemOperand(
        MachinePointerInfo::getFixedStack(MF, Slot), MachineMemOperand::MOLoad,
        MF.getFrameInfo().getObjectSize(Slot),
        MF.getFrameInfo().getObjectAlign(Slot)));
  return New;
}

MachineInstr *dlhybrid::foldSlot(const FunctionContext &Context,
                                 MachineInstr &MI, Register Reg, int Slot) {
  if (MI.isInlineAsm())
    return foldIntoAssembly(Context, MI, Reg, Slot);
  std::optional<LaneLoad> Part = findLaneLoad(Context, MI, Reg);
  if (!Part)
    return foldClone(MI, [&](MachineInstr &Clone) {
      return Context.TII.foldMemoryOperand(Clone, operandsToFold(MI, Reg),
                                           Slot);
    });
  MachineInstrBuilder Load =
      BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
              Context.TII.get(Context.Registers.opcodeNamed(Part->Opcode)))
          .add(MI.getOperand(0));
  Context.Target.addSlotAddress(Load, Slot, *Part);
  MachineFunction &MF = Context.MF;
  return Load.addMemOperand(MF.getMachineMemOperand(
      MachinePointerInfo::getFixedStack(MF, Slot, Part->Bytes * Part->Lane),
      MachineMemOperand::MOLoad, Part->Bytes,
      MF.getFrameInfo().getObjectAlign(Slot)));
}

// A tail call runs after its frame is gone.
bool FoldOracle::mayFold(const MachineInstr &MI) const {
  constexpr unsigned MaxRounds = 3;
  if (Rounds >= MaxRounds || Refused.contains(&MI))
    return false;
  return MI.getOpcode() == TargetOpcode::INLINEASM ||
         (!MI.isReturn() && isTargetSpecificOpcode(MI.getOpcode()) &&
          !MI.getCFIType() && (MI.isCall() || !MI.mayLoadOrStore()));
}

bool FoldOracle::trySlot(const FunctionContext &Context, const MachineInstr &MI,
                         Register Reg, ArrayRef<unsigned> Operands) {
  MachineFunction &MF = Context.MF;
  if (!Scratch) {
    Scratch = std::make_unique<MachineFunction>(
        MF.getFunction(), MF.getTarget(), MF.getSubtarget(), MF.getContext(),
        0);
    Scratch->initTargetMachineFunctionInfo(MF.getSubtarget());
    Scratch->push_back(Scratch->CreateMachineBasicBlock());
  }
  MachineInstr *Trial = Scratch->CloneMachineInstr(&MI);
  SmallDenseMap<Register, Register> Twins;
  for (MachineOperand &MO : Trial->operands()) {
    if (!MO.isReg() || !MO.getReg().isVirtual())
      continue;
    Register &Twin = Twins[MO.getReg()];
    if (!Twin)
      Twin = Scratch->getRegInfo().createVirtualRegister(
          Context.MRI.getRegClass(MO.getReg()));
    MO.setReg(Twin);
  }
  Scratch->front().push_back(Trial);
  const TargetRegisterClass &Class = *Context.MRI.getRegClass(Reg);
  int Slot = Scratch->getFrameInfo().CreateSpillStackObject(
      Context.TRI.getSpillSize(Class), Context.TRI.getSpillAlign(Class));
  const MachineInstr *Folded =
      Context.TII.foldMemoryOperand(*Trial, Operands, Slot);
  return Folded && !Folded->readsRegister(Twins[Reg], nullptr) &&
         !Folded->definesRegister(Twins[Reg], nullptr);
}

bool FoldOracle::canFoldSlot(const FunctionContext &Context,
                             const MachineInstr &MI, Register Reg) {
  if (!mayFold(MI))
    return false;
  if (findLaneLoad(Context, MI, Reg))
    return true;
  if (!Context.Target.hasMemoryOperands())
    return false;
  SmallVector<unsigned, 2> Operands = operandsToFold(MI, Reg);
  if (Operands.empty() || Operands.size() > 2)
    return false;
  if (MI.isInlineAsm())
    return Operands.size() == 1 && !MI.definesRegister(Reg, nullptr) &&
           count_if(MI.all_uses(),
                    [&](const MachineOperand &MO) {
                      return MO.getReg() == Reg;
                    }) == 1 &&
           MI.mayFoldInlineAsmRegOp(Operands.front()) &&
           !MI.getOperand(Operands.front()).getSubReg();
  uint64_t Key = MI.getOpcode();
  auto Append = [&](unsigned Bits, uint64_t Field) {
    Key = Key << Bits | Field;
  };
  Append(6, Operands.front());
  Append(6, Operands.back());
  Append(10, MI.getOperand(Operands.front()).getSubReg());
  Append(12, Context.TRI.getSpillSize(*Context.MRI.getRegClass(Reg)));
  Append(1, Context.MF.getFunction().hasOptSize());
  Append(1, Context.MF.getFunction().hasMinSize());
  Append(1, MI.getNumOperands() > 1 && MI.getOperand(1).isReg() &&
                MI.getOperand(1).isUndef());
  Append(1, MI.getOperand(Operands.front()).isTied());
  auto [Entry, IsNew] = Answers.try_emplace({&Context.TII, Key});
  if (IsNew)
    Entry->second = trySlot(Context, MI, Reg, Operands);
  return Entry->second;
}

bool FoldOracle::canFoldLoad(const FunctionContext &Context, MachineInstr &MI,
                             Register Reg, MachineInstr &Load) {
  if (!Load.canFoldAsLoad() || !Load.mayLoad() || MI.isInlineAsm() ||
      Load.getOperand(0).getSubReg() || !canFoldSlot(Context, MI, Reg))
    return false;
  MachineInstr *Folded = foldClone(MI, [&](MachineInstr &Clone) {
    return Context.TII.foldMemoryOperand(Clone, operandsToFold(MI, Reg), Load);
  });
  if (!Folded)
    return false;
  Folded->eraseFromParent();
  return true;
}

void FoldOracle::endFunction() {
  Scratch.reset();
  Refused.clear();
  Rounds = 0;
}
