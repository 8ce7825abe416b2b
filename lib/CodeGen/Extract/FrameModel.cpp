#include "Extract/FrameModel.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

struct FrameFacts {
  bool Calls, HasLocals, HasFramePointer;
};

/// Count stores, and as many loads.
Expense savePairs(unsigned Count, float Bytes) {
  float Pairs = Count;
  return {2 * Pairs, Pairs, Pairs, Bytes * Pairs};
}

Expense operator+(const Expense &A, const Expense &B) {
  return {A.Instructions + B.Instructions, A.Reads + B.Reads,
          A.Writes + B.Writes, A.Bytes + B.Bytes};
}

/// Lowering the stack pointer and raising it again.
constexpr Expense StackAdjustment{2, 0, 0, 8};

// Calls need the stack aligned to 16 bytes. A gap of 8 is made with a push, and
// closed with a pop if nothing else is popped.
Expense x86Frame(FrameFacts Facts, unsigned Saved, unsigned Slots) {
  unsigned Pushes = Saved + Facts.HasFramePointer;
  Expense Saves = savePairs(Pushes, 3.5F);
  if (!Facts.Calls)
    return Saves;
  if (Facts.HasLocals || Slots > 1 || (Slots == 1 && Pushes % 2))
    return Saves + StackAdjustment;
  if (Pushes % 2)
    return Saves;
  return Saves + (Pushes ? Expense{2, 0, 1, 5} : savePairs(1, 2));
}

// Registers are saved in pairs, and the first pair moves the stack pointer. An
// odd one leaves room for a slot.
Expense aarch64Frame(FrameFacts Facts, unsigned Saved, unsigned Slots) {
  Saved += Facts.HasFramePointer ? 2 : Facts.Calls;
  Expense Saves = savePairs((Saved + 1) / 2, 8);
  return Facts.HasLocals || Slots > Saved % 2 ? Saves + StackAdjustment : Saves;
}

FrameFacts factsOf(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  bool HasLocals = any_of(seq(Frame.getObjectIndexEnd()), [&](int Index) {
    return !Frame.isDeadObjectIndex(Index);
  });
  return {Frame.hasCalls(), HasLocals,
          MF.getSubtarget().getFrameLowering()->hasFP(MF)};
}

} // namespace

void dlhybrid::describeFrame(const FunctionContext &Context,
                             const RegisterFile::BankInfo &Info, Bank &Result) {
  FrameFacts Facts = factsOf(Context.MF);
  bool IsX86 = Context.MF.getTarget().getTargetTriple().isX86();
  bool IsGeneral = &Info == &Context.Registers.generalBank();

  // What the code itself overwrites is saved anyway. AArch64's link register is
  // among those, but counts with the calls.
  unsigned SavedAnyway = 0;
  Result.CalleeSaved = Info.CalleeSaved;
  for (unsigned Lane : BitsOf(Info.CalleeSaved)) {
    MCRegister Reg = Info.LaneRegisters[Lane];
    bool IsLink = Reg == Context.TRI.getRARegister();
    if (IsLink ? Facts.Calls : !Context.MRI.def_empty(Reg)) {
      Result.CalleeSaved &= ~bitAt(Lane);
      SavedAnyway += !IsLink;
    }
  }

  Result.Frame.resize(popcount(Result.CalleeSaved) + 1);
  for (auto [Used, Row] : enumerate(Result.Frame))
    for (auto [Slots, Cell] : enumerate(Row)) {
      unsigned Saved = Used + SavedAnyway;
      if (!IsGeneral)
        Cell = IsX86 ? savePairs(Saved, 12) : savePairs((Saved + 1) / 2, 8);
      else
        Cell = (IsX86 ? x86Frame : aarch64Frame)(Facts, Saved, Slots);
    }
}

bool dlhybrid::canShrinkWrap(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  return MF.getSubtarget().getFrameLowering()->enableShrinkWrapping(MF) &&
         MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
         !MF.getTarget().getMCAsmInfo()->usesWindowsCFI() && !F.hasOptNone() &&
         !F.hasFnAttribute(Attribute::SanitizeAddress) &&
         !F.hasFnAttribute(Attribute::SanitizeHWAddress) &&
         !F.hasFnAttribute(Attribute::SanitizeMemory) &&
         !F.hasFnAttribute(Attribute::SanitizeThread);
}
