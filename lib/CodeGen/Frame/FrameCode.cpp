#include "Frame/FrameCode.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Function.h"

using namespace dlhybrid;
using namespace llvm;

/// A probe's loop or call, for one, takes a register that an edge may need.
static bool takesOtherRegister(const MachineInstr &MI,
                               const FrameStepper &Stepper) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  return MI.isCall() || any_of(MI.all_defs(), [&](const MachineOperand &Def) {
           Register Reg = Def.getReg();
           bool IsFlags = !MRI.isAllocatable(Reg) && !MRI.isReserved(Reg);
           return !IsFlags && Reg != Stepper.StackPointer &&
                  !is_contained(Stepper.Saved, Reg);
         });
}

static bool run(const Instructions &Code, const FrameStepper &Stepper,
                FrameState &State) {
  return all_of(Code, [&](const MachineInstr *MI) {
    return !takesOtherRegister(*MI, Stepper) && Stepper.step(*MI, State);
  });
}

/// Directives go to both parts, but make no part by themselves.
static void share(const Instructions &Code, Instructions &Record,
                  Instructions &Rest,
                  function_ref<bool(const MachineInstr &)> IsForRecord) {
  for (const MachineInstr *MI : Code)
    if (MI->isCFIInstruction()) {
      Record.push_back(MI);
      Rest.push_back(MI);
    } else {
      (IsForRecord(*MI) ? Record : Rest).push_back(MI);
    }
  if (all_of(Rest, [](auto *MI) { return MI->isCFIInstruction(); }))
    Rest.clear();
}

// The record is all up to the setting of the frame pointer, less the saves that
// can wait because they do not move the stack pointer.
static FrameCode separateRecord(const Instructions &Prologue,
                                const Instructions &Epilogue,
                                const FrameStepper &Stepper) {
  auto Sets = [](const MachineInstr &MI, Register Reg) {
    return MI.definesRegister(Reg, nullptr);
  };
  FrameCode Code;
  FrameState State = Stepper.AtEntry;
  int64_t RecordDepth = 0;
  share(Prologue, Code.AtEntry, Code.IntoFrame, [&](const MachineInstr &MI) {
    bool IsEarly = !State.FrameDepth;
    Stepper.step(MI, State);
    if (IsEarly)
      RecordDepth = State.StackDepth;
    return IsEarly && (!MI.mayStore() || Sets(MI, Stepper.StackPointer) ||
                       MI.readsRegister(Stepper.FramePointer, nullptr));
  });
  share(Epilogue, Code.AtReturn, Code.OutOfFrame, [&](const MachineInstr &MI) {
    bool IsLate = State.StackDepth <= RecordDepth;
    Stepper.step(MI, State);
    return IsLate && (!MI.mayLoad() || Sets(MI, Stepper.StackPointer) ||
                      Sets(MI, Stepper.FramePointer));
  });
  return Code;
}

// An interpreter's handlers pass control on by musttail. They are a few
// instructions long, and all have the one caller that started them.
bool dlhybrid::keepsRecordEverywhere(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  return F.getFnAttribute("frame-pointer").getValueAsString() == "all" &&
         none_of(F, [](const BasicBlock &Each) {
           return Each.getTerminatingMustTailCall();
         });
}

std::optional<FrameCode> FrameCode::divide(const Instructions &Prologue,
                                           const Instructions &Epilogue,
                                           const FrameStepper &Stepper,
                                           const MachineFunction &MF) {
  FrameState Whole = Stepper.AtEntry;
  if (!run(Prologue, Stepper, Whole))
    return std::nullopt;
  FrameCode Code = keepsRecordEverywhere(MF)
                       ? separateRecord(Prologue, Epilogue, Stepper)
                       : FrameCode{{}, {}, Prologue, Epilogue};

  // The parts must add up to the whole, and undo each other.
  FrameState Outside = Stepper.AtEntry;
  if (!run(Code.AtEntry, Stepper, Outside))
    return std::nullopt;
  FrameState State = Outside;
  auto Reaches = [&](const Instructions &Part, const FrameState &Goal) {
    return run(Part, Stepper, State) && State == Goal;
  };
  if (Reaches(Code.IntoFrame, Whole) && Reaches(Code.OutOfFrame, Outside) &&
      Reaches(Code.AtReturn, Stepper.AtEntry))
    return Code;
  return std::nullopt;
}
