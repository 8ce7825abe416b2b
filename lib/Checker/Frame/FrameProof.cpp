#include "Frame/FrameProof.h"
#include "Facts/Messages.h"
#include "Frame/UnwindProof.h"
#include "dlhybrid/CodeGen/PlacedFrame.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

bool mayReachLocal(const MachineMemOperand *Access) {
  return Access->getValue() &&
         !isa<Argument, GlobalValue>(getUnderlyingObject(Access->getValue()));
}

/// The tracer's entry hook is made to be called before the prologue.
bool callsWithinFrame(const MachineInstr &MI) {
  return MI.isCall() && MI.getOpcode() != TargetOpcode::FENTRY_CALL;
}

class FrameRules {
public:
  FrameRules(const FrameFlow &Flow, const LocalUses &Uses)
      : Flow(Flow), Uses(Uses), IsPlaced(hasPlacedFrame(Flow.MF)) {}

  Error check(const MachineBasicBlock &MBB, FrameState State) const;

private:
  bool isInReach(const MachineOperand &Use, const FrameState &State) const;
  Error checkUse(const MachineInstr &MI, const FrameState &State) const;
  Error checkReads(const MachineInstr &MI, const FrameState &State) const;
  Error checkSigning(const MachineInstr &MI, Signing Sign,
                     const FrameState &State) const;
  Error checkExit(const MachineInstr &MI, const FrameState &State) const;
  Error check(const MachineInstr &MI, const FrameState &State) const;

  const FrameFlow &Flow;
  const LocalUses &Uses;
  bool IsPlaced;
};

// An offset from the stack pointer counts on the whole frame, and one from the
// frame pointer only on the part that it names.
bool FrameRules::isInReach(const MachineOperand &Use,
                           const FrameState &State) const {
  if (!Use.isReg() || !Use.getReg() || Use.isDef() || Use.isUndef())
    return true;
  if (Flow.TRI.regsOverlap(Use.getReg(), Flow.StackPointer))
    return Flow.isUp(State);
  if (!Flow.FramePointer ||
      !Flow.TRI.regsOverlap(Use.getReg(), Flow.FramePointer))
    return true;
  if (!State.FramePointer)
    return Flow.isUp(State) && !Flow.holdsCallerValue(Use.getReg(), State);
  std::optional<int64_t> Added = displacementFrom(Use);
  return Flow.isUp(State) ||
         (Added && *State.FramePointer + *Added >= State.StackPointer);
}

Error FrameRules::checkUse(const MachineInstr &MI,
                           const FrameState &State) const {
  if ((callsWithinFrame(MI) && !Flow.isUp(State)) ||
      !all_of(MI.explicit_uses(),
              [&](const MachineOperand &MO) { return isInReach(MO, State); }))
    return faultAt(MI, "uses the frame where it is not set up");
  if (State.LostLocals != LocalUse::None &&
      (MI.isCall() || any_of(MI.memoperands(), mayReachLocal)))
    return faultAt(MI, "may use a local that an epilogue has given up");
  for (const MachineMemOperand *Access : MI.memoperands()) {
    if (std::optional<int> Slot = Flow.slotOf(*Access);
        Slot && Access->isLoad() && State.LostSlots[*Slot])
      return faultAt(MI, "reads a slot that an epilogue has given up");
    if (IsPlaced && State.LostLocals == LocalUse::Escaped &&
        !Access->isUnordered())
      return faultAt(MI, "may wait for a user of a local that an epilogue has "
                         "given up");
  }
  return Error::success();
}

Error FrameRules::checkReads(const MachineInstr &MI,
                             const FrameState &State) const {
  for (const MachineOperand &Use : MI.all_uses()) {
    Register Read = Use.getReg();
    if (!Read || Use.isUndef() ||
        (MI.isReturn() && Flow.holdsCallerValue(Read, State) &&
         (Use.isImplicit() || Read == Flow.TRI.getRARegister())))
      continue;
    for (Register Reg : State.Overwritten)
      if (Flow.TRI.regsOverlap(Reg, Read))
        return faultAt(MI, "reads " + Flow.nameOf(Read) +
                               ", which a prologue or an epilogue overwrote");
  }
  return Error::success();
}

// The signature depends on the stack pointer, which the unwinder takes to be
// the CFA.
Error FrameRules::checkSigning(const MachineInstr &MI, Signing Sign,
                               const FrameState &State) const {
  if (State.StackPointer != Flow.Top)
    return faultAt(MI, "finds the stack pointer off by " +
                           Twine(State.StackPointer - Flow.Top));
  if (Sign.Adds && State.Signature != SigningKey::None)
    return faultAt(MI, "signs the return address again");
  if (!Sign.Adds && State.Signature != Sign.Key)
    return faultAt(MI, "checks a signature that the return address lacks");
  return Error::success();
}

Error FrameRules::checkExit(const MachineInstr &MI,
                            const FrameState &State) const {
  if (State.StackPointer != Flow.Top)
    return faultAt(MI, "leaves the stack pointer off by " +
                           Twine(State.StackPointer - Flow.Top));
  if (State.Signature != SigningKey::None && !describeSigning(MI))
    return faultAt(MI, "leaves with the return address signed");
  for (auto [Reg, Value] : zip(Flow.CalleeSaved, State.Values))
    if (!Value.IsInRegister)
      return faultAt(MI, "leaves without the caller's " + Flow.nameOf(Reg));
  return Error::success();
}

Error FrameRules::check(const MachineInstr &MI, const FrameState &State) const {
  std::optional<Signing> Sign = describeSigning(MI);
  if (Sign)
    if (Error Fault = checkSigning(MI, *Sign, State))
      return Fault;
  if (IsPlaced && !isFrameCode(MI) && !Sign)
    if (Error Fault = checkReads(MI, State))
      return Fault;
  if (MI.isReturn())
    return checkExit(MI, State);
  if (Flow.isUnknownMove(MI) && !Flow.isUp(State))
    return faultAt(MI, "uses the frame where it is not set up");

  std::optional<PointerStep> Step = describePointerStep(MI);
  if (Step && Step->To == Flow.StackPointer) {
    if (Step->From == Flow.FramePointer && !State.FramePointer)
      return faultAt(MI, "uses the frame where it is not set up");
    // LLVM merges the adjustments for a call with those of the frame.
    return Error::success();
  }
  // For Atom, LLVM rewrites this part of a prologue and drops its flag.
  if (Step && Step->To == Flow.FramePointer && !State.FramePointer &&
      Step->From == Flow.StackPointer)
    return Error::success();
  // Outside the frame, a far branch may push a register to free it.
  std::optional<StackAccess> Access =
      describeStackAccess(MI, Flow.StackPointer);
  if (isFrameCode(MI) || Sign ||
      (Access && Access->Change && MI.memoperands_empty()))
    return Error::success();
  return checkUse(MI, State);
}

Error FrameRules::check(const MachineBasicBlock &MBB, FrameState State) const {
  if (State.LostLocals != LocalUse::None && Uses.contains(&MBB))
    return faultIn(MBB, "names a local that an epilogue has given up");
  State.Locals = std::max(State.Locals, Uses.lookup(&MBB));
  for (const MachineInstr &MI : MBB) {
    if (State.IsAbandoned)
      return Error::success();
    if (!MI.isMetaInstruction())
      if (Error Fault = check(MI, State))
        return Fault;
    Flow.apply(MI, State);
  }
  // A signal handler or another thread may have the address.
  if (IsPlaced && State.LostLocals == LocalUse::Escaped &&
      !Flow.canReturnFrom(MBB))
    return faultIn(MBB, "never returns, yet an epilogue has given up a local "
                        "whose address escaped");
  return Error::success();
}

/// In the others a callee may pop arguments, or registers are saved in other
/// ways.
bool hasOrdinaryFrame(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  const Triple &Target = MF.getTarget().getTargetTriple();
  return (Target.isX86() || Target.isAArch64()) && Target.isOSBinFormatELF() &&
         is_contained({CallingConv::C, CallingConv::Fast},
                      F.getCallingConv()) &&
         !MF.getTarget().Options.GuaranteedTailCallOpt && !MF.callsEHReturn() &&
         !MF.hasEHFunclets() && !F.hasFnAttribute(Attribute::Naked) &&
         !F.hasFnAttribute(Attribute::ShadowCallStack) &&
         !F.hasFnAttribute("split-stack") &&
         !F.hasFnAttribute("no_caller_saved_registers") &&
         !F.getAttributes().hasAttrSomewhere(Attribute::SwiftAsync) &&
         !MF.getFrameInfo().hasVarSizedObjects() &&
         none_of(MF, [](const MachineBasicBlock &MBB) {
           return MBB.isMachineBlockAddressTaken();
         });
}

bool callsOutlinedCode(const MachineInstr &MI) {
  return MI.isCall() && any_of(MI.operands(), [](const MachineOperand &MO) {
           return MO.isGlobal() &&
                  MO.getGlobal()->getName().starts_with("OUTLINED_FUNCTION_");
         });
}

/// LLVM's frame may be realigned, probed in a loop, or partly outlined.
bool canFollow(const FrameFlow &Flow) {
  for (const MachineBasicBlock &MBB : Flow.MF)
    for (const MachineInstr &MI : MBB)
      if (Flow.isUnknownMove(MI) || callsOutlinedCode(MI) ||
          (MI.getFlag(MachineInstr::FrameSetup) && MBB.isSuccessor(&MBB)))
        return false;
  return true;
}

Error prove(const MachineFunction &MF, const LocalUses &Uses, bool IsFinal) {
  FrameFlow Flow(MF, Uses);
  bool IsPlaced = hasPlacedFrame(MF);
  if (!IsPlaced && !canFollow(Flow))
    return Error::success();
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (isFrameCode(MI) && Flow.isUnknownMove(MI))
        return faultAt(MI, "moves the stack pointer in an unknown way");
  // LLVM merges traps from inside and outside its frame.
  if (Error Fault = Flow.solve(/*ExcusesDeadEnds=*/IsFinal && !IsPlaced))
    return Fault;
  FrameRules Rules(Flow, Uses);
  for (const MachineBasicBlock &MBB : MF)
    if (const std::optional<FrameState> &State = Flow.stateAt(MBB))
      if (Error Fault = Rules.check(MBB, *State))
        return Fault;
  return IsFinal && IsPlaced && MF.needsFrameMoves() ? proveUnwindTable(Flow)
                                                     : Error::success();
}

} // namespace

FrameSnapshot::FrameSnapshot(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB) {
      // The second operand is what the callee pops.
      CalleePops |= MI.getOpcode() == TII.getCallFrameDestroyOpcode() &&
                    MI.getOperand(1).getImm();
      for (const MachineOperand &MO : MI.operands())
        if (MO.isFI() && MO.getIndex() >= 0 && !MI.isDebugInstr() &&
            !Frame.isSpillSlotObjectIndex(MO.getIndex()))
          Locals[&MBB] =
              std::max(Locals[&MBB], MI.mayLoadOrStore() ? LocalUse::Named
                                                         : LocalUse::Escaped);
    }
}

bool needsFrameProof(const MachineFunction &MF, const FrameSnapshot &Before) {
  return hasPlacedFrame(MF) || (!Before.CalleePops && hasOrdinaryFrame(MF));
}

Error proveNewFrame(const MachineFunction &MF, const FrameSnapshot &Before) {
  return prove(MF, Before.Locals, /*IsFinal=*/false);
}

Error proveFinalFrame(const MachineFunction &MF) {
  return prove(MF, LocalUses(), /*IsFinal=*/true);
}

} // namespace dlhybrid::checker
