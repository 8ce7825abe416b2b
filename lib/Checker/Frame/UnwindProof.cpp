#include "Frame/UnwindProof.h"
#include "Facts/Messages.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCDwarf.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

/// Registers go by their DWARF numbers.
struct Row {
  unsigned CfaRegister = 0;
  int64_t CfaOffset = 0;
  /// The others still hold the caller's value.
  SmallDenseMap<unsigned, int64_t, 16> SavedAt;
  bool IsSigned = false;
  /// None where unwinders disagree.
  std::optional<int64_t> ArgumentBytes = 0;
};

bool hasAddress(const MachineInstr &MI) {
  return !MI.isMetaInstruction() && !announcesKeyB(MI);
}

bool sectionHolds(const MachineBasicBlock &First,
                  bool (*IsWanted)(const MachineInstr &)) {
  for (const MachineBasicBlock *MBB = &First; MBB && MBB->sameSection(&First);
       MBB = MBB->getNextNode())
    if (any_of(*MBB, IsWanted))
      return true;
  return false;
}

/// The part of the table for one section, which knows nothing of the others.
class SectionReader {
public:
  SectionReader(const FrameFlow &Flow, const MachineBasicBlock &First);

  Error read(const MachineBasicBlock &MBB);

private:
  bool obey(const MCCFIInstruction &Directive);
  Error step(const MachineInstr &MI, bool IsInvoke, FrameState &State) const;
  unsigned numberOf(Register Reg) const {
    return Flow.TRI.getDwarfRegNum(Reg, /*isEH=*/true);
  }
  /// Each says what is wrong, or nothing.
  std::string compareCfa(const FrameState &State) const;
  std::string compareRegisters(const FrameState &State) const;
  std::string compareSignature(const FrameState &State) const;
  std::string compare(const FrameState &State) const;

  const FrameFlow &Flow;
  Row Initial, Current;
  SmallVector<Row, 1> Remembered;
  SigningKey Key = SigningKey::A;
};

SectionReader::SectionReader(const FrameFlow &Flow,
                             const MachineBasicBlock &First)
    : Flow(Flow) {
  for (const MCCFIInstruction &Directive :
       Flow.MF.getTarget().getMCAsmInfo()->getInitialFrameState())
    obey(Directive);
  Initial = Current;
  if (sectionHolds(First, announcesKeyB))
    Key = SigningKey::B;
}

bool SectionReader::obey(const MCCFIInstruction &Directive) {
  switch (Directive.getOperation()) {
  case MCCFIInstruction::OpDefCfa:
    Current.CfaOffset = Directive.getOffset();
    [[fallthrough]];
  case MCCFIInstruction::OpDefCfaRegister:
    Current.CfaRegister = Directive.getRegister();
    return true;
  case MCCFIInstruction::OpDefCfaOffset:
    Current.CfaOffset = Directive.getOffset();
    return true;
  case MCCFIInstruction::OpAdjustCfaOffset:
    Current.CfaOffset += Directive.getOffset();
    return true;
  case MCCFIInstruction::OpOffset:
    Current.SavedAt[Directive.getRegister()] = Directive.getOffset();
    return true;
  case MCCFIInstruction::OpRestore:
  case MCCFIInstruction::OpSameValue:
    Current.SavedAt.erase(Directive.getRegister());
    return true;
  case MCCFIInstruction::OpNegateRAState:
    Current.IsSigned = !Current.IsSigned;
    return true;
  case MCCFIInstruction::OpGnuArgsSize:
    Current.ArgumentBytes = Directive.getOffset();
    return true;
  case MCCFIInstruction::OpRememberState:
    Remembered.push_back(Current);
    return true;
  case MCCFIInstruction::OpRestoreState:
    if (Remembered.empty())
      return false;
    // LLVM's libunwind restores the arguments' size too, and libgcc does not.
    if (Remembered.back().ArgumentBytes != Current.ArgumentBytes)
      Remembered.back().ArgumentBytes.reset();
    Current = Remembered.pop_back_val();
    return true;
  default:
    return false;
  }
}

std::string SectionReader::compareCfa(const FrameState &State) const {
  Register Base = Flow.StackPointer;
  int64_t Address = State.StackPointer;
  if (State.FramePointer && Current.CfaRegister == numberOf(Flow.FramePointer))
    std::tie(Base, Address) = std::pair(Flow.FramePointer, *State.FramePointer);
  if (Current.CfaRegister != numberOf(Base))
    return "takes the CFA from a register that does not point into the frame";
  if (Address + Current.CfaOffset == 0)
    return "";
  return formatv("puts the CFA at {0} + {1}, not + {2}", Flow.nameOf(Base),
                 Current.CfaOffset, -Address);
}

std::string SectionReader::compareRegisters(const FrameState &State) const {
  size_t Explained = 0;
  for (auto [Reg, Value] : zip(Flow.CalleeSaved, State.Values)) {
    auto Rule = Current.SavedAt.find(numberOf(Reg));
    if (Rule == Current.SavedAt.end()) {
      if (!Value.IsInRegister)
        return "takes " + Flow.nameOf(Reg) + " to be the caller's still";
    } else if (is_contained(Value.Addresses, Rule->second)) {
      ++Explained;
    } else {
      return formatv("has {0} at CFA - {1}, where it is not saved",
                     Flow.nameOf(Reg), -Rule->second);
    }
  }
  // The call itself put x86's return address on the stack.
  for (auto [Number, Address] : Initial.SavedAt) {
    auto Rule = Current.SavedAt.find(Number);
    if (Rule == Current.SavedAt.end() || Rule->second != Address)
      return "has lost the return address";
    ++Explained;
  }
  return Explained == Current.SavedAt.size()
             ? ""
             : "has a rule for a register that is never saved";
}

std::string SectionReader::compareSignature(const FrameState &State) const {
  if (Current.IsSigned != (State.Signature != SigningKey::None))
    return Current.IsSigned ? "takes the return address to be signed"
                            : "takes the return address to be unsigned";
  return Current.IsSigned && Key != State.Signature
             ? "names the wrong key for the return address"
             : "";
}

std::string SectionReader::compare(const FrameState &State) const {
  if (!State.IsAbandoned)
    for (auto Part :
         {&SectionReader::compareCfa, &SectionReader::compareRegisters,
          &SectionReader::compareSignature})
      if (std::string Fault = (this->*Part)(State); !Fault.empty())
        return "has an unwind table that " + Fault;
  return "";
}

Error SectionReader::step(const MachineInstr &MI, bool IsInvoke,
                          FrameState &State) const {
  std::string Fault = hasAddress(MI) ? compare(State) : "";
  Flow.apply(MI, State);
  // The call's row also serves while the callee runs.
  if (Fault.empty() && MI.isCall())
    Fault = compare(State);
  if (!Fault.empty())
    return faultAt(MI, Fault);
  int64_t Pushed = Flow.Bottom - State.StackPointer;
  if (IsInvoke && Current.ArgumentBytes != Pushed)
    return faultAt(MI, "has an unwind table that does not drop its " +
                           Twine(Pushed) + " bytes of arguments");
  return Error::success();
}

Error SectionReader::read(const MachineBasicBlock &MBB) {
  std::optional<FrameState> State = Flow.stateAt(MBB);
  const MachineInstr *Invoke = findInvoke(MBB);
  for (const MachineInstr &MI : MBB)
    if (MI.isCFIInstruction()) {
      if (!obey(Flow.MF.getFrameInstructions()[MI.getOperand(0).getCFIIndex()]))
        return faultAt(MI, "is a directive that cannot be followed here");
    } else if (State) {
      if (Error Fault = step(MI, &MI == Invoke, *State))
        return Fault;
    }

  // The padding before an aligned block runs under the rules of this one.
  const MachineBasicBlock *Next = MBB.getNextNode();
  auto Last = MBB.getLastNonDebugInstr();
  if (!State || !Next || Next->getAlignment() == Align() ||
      !MBB.isSuccessor(Next) || Next->isEHPad() ||
      (Last != MBB.end() && Last->isBarrier()))
    return Error::success();
  std::string Fault = compare(*State);
  return Fault.empty() ? Error::success()
                       : faultIn(MBB, "the padding after it " + Fault);
}

} // namespace

Error proveUnwindTable(const FrameFlow &Flow) {
  std::optional<SectionReader> Reader;
  for (const MachineBasicBlock &MBB : Flow.MF) {
    // The unwinder's index has one entry for each address.
    if (MBB.isBeginSection() && !sectionHolds(MBB, hasAddress))
      return faultIn(MBB, "begins an empty section, whose unwind table may "
                          "hide that of the next");
    if (!Reader || MBB.isBeginSection())
      Reader.emplace(Flow, MBB);
    if (Error Fault = Reader->read(MBB))
      return Fault;
  }
  return Error::success();
}

} // namespace dlhybrid::checker
