#include "Values/ArgumentSlots.h"
#include "Facts/Messages.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace dlhybrid::checker {

SmallVector<int, 2> findArgumentSlots(const MachineFunction &MF,
                                      const Snapshot &Before) {
  SmallSetVector<int, 2> Slots;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI :
         instructionsWithoutDebug(MBB.instr_begin(), MBB.instr_end()))
      for (const MachineOperand &MO : MI.operands())
        if (MO.isFI() && MO.getIndex() < Before.FirstObject)
          Slots.insert(MO.getIndex());
  return Slots.takeVector();
}

const MachineInstr *findLoadOfArgument(const MachineFunction &MF,
                                       const Snapshot &Before, int Slot) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  for (const OriginalBlock &Block : Before.Blocks)
    for (const OriginalInstr &Original : Block.Instrs)
      if (int Object = 0;
          Original.Role == OriginalInstr::Constant &&
          TII.isLoadFromStackSlot(*Original.MI, Object) &&
          Frame.isFixedObjectIndex(Object) &&
          Frame.getObjectOffset(Object) == Frame.getObjectOffset(Slot) &&
          Original.MI->hasOneMemOperand() &&
          Original.MI->memoperands().front()->getSize() ==
              Frame.getObjectSize(Slot))
        return Original.MI;
  return nullptr;
}

Error checkSoleUse(const MachineFunction &MF, int Slot) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  auto Overlaps = [&](int Object, int64_t Offset, int64_t Bytes) {
    if (Object == Slot || !Frame.isFixedObjectIndex(Object))
      return false;
    Offset += Frame.getObjectOffset(Object) - Frame.getObjectOffset(Slot);
    return -Bytes < Offset && Offset < Frame.getObjectSize(Slot);
  };
  auto IsNamed = [&](const MachineOperand &MO) {
    return MO.isFI() &&
           Overlaps(MO.getIndex(), 0, Frame.getObjectSize(MO.getIndex()));
  };
  auto IsAccessed = [&](const MachineMemOperand *Access) {
    const auto *Object =
        dyn_cast_or_null<FixedStackPseudoSourceValue>(Access->getPseudoValue());
    LocationSize Size = Access->getSize();
    return Object &&
           Overlaps(Object->getFrameIndex(), Access->getOffset(),
                    Size.hasValue() ? Size.getValue().getKnownMinValue()
                                    : INT64_MAX);
  };
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI :
         instructionsWithoutDebug(MBB.instr_begin(), MBB.instr_end()))
      if ((MI.isCall() && MI.isReturn()) || any_of(MI.operands(), IsNamed) ||
          any_of(MI.memoperands(), IsAccessed))
        return faultAt(MI, "may use an argument that has become a spill slot");
  return Error::success();
}

} // namespace dlhybrid::checker
