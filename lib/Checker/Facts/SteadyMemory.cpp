#include "Facts/SteadyMemory.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;

namespace dlhybrid::checker {

static bool isChangingByte(const MachineFrameInfo &Frame, int64_t Address) {
  return any_of(seq(Frame.getObjectIndexBegin(), 0), [&](int Object) {
    if (Frame.isDeadObjectIndex(Object) || Frame.isImmutableObjectIndex(Object))
      return false;
    int64_t Offset = Address - Frame.getObjectOffset(Object);
    return Offset >= 0 && Offset < Frame.getObjectSize(Object);
  });
}

static bool mayChange(const MachineMemOperand &Access,
                      const MachineFrameInfo &Frame) {
  if (const Value *Address = Access.getValue()) {
    const auto *Global = dyn_cast<GlobalVariable>(getUnderlyingObject(Address));
    return !Global || !Global->isConstant();
  }
  const auto *Object =
      dyn_cast_or_null<FixedStackPseudoSourceValue>(Access.getPseudoValue());
  if (!Object)
    return false;
  LocationSize Size = Access.getSize();
  if (!Size.hasValue() || Size.isScalable())
    return true;
  int64_t First =
      Frame.getObjectOffset(Object->getFrameIndex()) + Access.getOffset();
  return any_of(
      seq<int64_t>(Size.getValue().getFixedValue()),
      [&](int64_t Byte) { return isChangingByte(Frame, First + Byte); });
}

bool readsChangingMemory(const MachineInstr &MI) {
  return MI.getOpcode() != TargetOpcode::LOAD_STACK_GUARD &&
         any_of(MI.memoperands(), [&](const MachineMemOperand *Access) {
           return mayChange(*Access, MI.getMF()->getFrameInfo());
         });
}

} // namespace dlhybrid::checker
