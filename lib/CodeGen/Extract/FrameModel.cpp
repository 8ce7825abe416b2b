#include "Extract/FrameModel.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace dlhybrid;
using namespace llvm;

static FrameFacts factsOf(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  bool HasLocals = any_of(seq(Frame.getObjectIndexEnd()), [&](int Index) {
    return !Frame.isDeadObjectIndex(Index);
  });
  return {Frame.hasCalls(), HasLocals,
          MF.getSubtarget().getFrameLowering()->hasFP(MF)};
}

void dlhybrid::describeFrame(const FunctionContext &Context,
                             const RegisterFile::BankInfo &Info, Bank &Result) {
  FrameFacts Facts = factsOf(Context.MF);
  bool IsGeneral = &Info == &Context.Registers.generalBank();

  // What the code itself overwrites is saved anyway. A link register is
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
      Cell = IsGeneral ? Context.Target.frameExpense(Facts, Saved, Slots)
                       : Context.Target.vectorSaveExpense(Saved);
    }
}
