#include "Frame/FrameFacts.h"
#include "dlhybrid/Support/HostOption.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

constexpr int64_t RedZone = 128;

const Triple &targetOf(const MachineFunction &MF) {
  return MF.getTarget().getTargetTriple();
}

StringRef nameOfOpcode(const MachineInstr &MI) {
  return MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
}

/// Both give an empty name on another target.
StringRef x86Opcode(const MachineInstr &MI) {
  return targetOf(*MI.getMF()).isX86() ? nameOfOpcode(MI) : "";
}
StringRef aarch64Opcode(const MachineInstr &MI) {
  return targetOf(*MI.getMF()).isAArch64() ? nameOfOpcode(MI) : "";
}

std::optional<StackAccess> describePushOrPop(const MachineInstr &MI) {
  StringRef Opcode = x86Opcode(MI);
  auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  if (is_contained({"PUSH64r", "PUSHP64r"}, Opcode))
    return StackAccess{-8, -8, true, {Reg(0)}};
  if (Opcode.starts_with("PUSH64") || Opcode == "PUSHF64")
    return StackAccess{-8, -8, true, {Register()}};
  if (is_contained({"PUSH2", "PUSH2P"}, Opcode))
    return StackAccess{-16, -16, true, {Reg(1), Reg(0)}};
  if (is_contained({"POP64r", "POPP64r"}, Opcode))
    return StackAccess{8, 0, false, {Reg(0)}};
  if (Opcode == "POPF64")
    return StackAccess{8, 0, false, {Register()}};
  if (is_contained({"POP2", "POP2P"}, Opcode))
    return StackAccess{16, 0, false, {Reg(0), Reg(1)}};
  return std::nullopt;
}

int64_t bytesOfWidth(StringRef Width) {
  if (is_contained({"X", "D"}, Width))
    return 8;
  if (is_contained({"W", "S", "SW"}, Width))
    return 4;
  if (is_contained({"H", "HH", "SHW", "SHX"}, Width))
    return 2;
  if (is_contained({"B", "BB", "SBW", "SBX"}, Width))
    return 1;
  return Width == "Q" ? 16 : 0;
}

/// Such as STPXpre, LDRQpost, STRWui and LDURDi.
std::optional<StackAccess> describeLoadOrStore(const MachineInstr &MI,
                                               Register StackPointer) {
  StringRef Rest = aarch64Opcode(MI);
  bool IsStore = Rest.consume_front("ST");
  if (!IsStore && !Rest.consume_front("LD"))
    return std::nullopt;
  bool IsPair = Rest.consume_front("P");
  if (!IsPair && !Rest.consume_front("R") && !Rest.consume_front("UR"))
    return std::nullopt;
  StringRef Width = Rest.take_while(isUpper), Mode = Rest.substr(Width.size());
  int64_t BytesEach = bytesOfWidth(Width);
  if (!BytesEach || !is_contained({"i", "ui", "pre", "post"}, Mode))
    return std::nullopt;
  bool WritesBack = Mode.front() == 'p';
  unsigned Base = WritesBack + 1 + IsPair;
  if (!MI.getOperand(Base).isReg() ||
      MI.getOperand(Base).getReg() != StackPointer ||
      !MI.getOperand(Base + 1).isImm())
    return std::nullopt;
  int64_t Bytes = MI.getOperand(Base + 1).getImm();
  if (IsPair || Mode == "ui")
    Bytes *= BytesEach;
  StackAccess Access{WritesBack ? Bytes : 0,
                     Mode == "post" ? 0 : Bytes,
                     IsStore,
                     {},
                     BytesEach};
  for (unsigned Index = WritesBack; Index < Base; ++Index)
    Access.Registers.push_back(MI.getOperand(Index).getReg());
  return Access;
}

/// A store of memory tags, in units of 16 bytes, that moves the stack pointer.
std::optional<StackAccess> describeTagStore(const MachineInstr &MI,
                                            Register StackPointer) {
  StringRef Opcode = aarch64Opcode(MI);
  bool IsPost = Opcode.ends_with("GPostIndex") || Opcode == "STGPpost";
  if ((!IsPost && !Opcode.ends_with("GPreIndex") && Opcode != "STGPpre") ||
      MI.getOperand(0).getReg() != StackPointer)
    return std::nullopt;
  int64_t Bytes = 16 * std::prev(MI.explicit_operands().end())->getImm();
  return StackAccess{Bytes,
                     IsPost ? 0 : Bytes,
                     true,
                     {Register()},
                     Opcode.contains('2') ? 32 : 16};
}

} // namespace

std::optional<PointerStep> describePointerStep(const MachineInstr &MI) {
  if (MI.getNumOperands() < 2 || !MI.getOperand(0).isReg() ||
      !MI.getOperand(1).isReg())
    return std::nullopt;
  auto Step = [&](int64_t Bytes) {
    return PointerStep{MI.getOperand(0).getReg(), MI.getOperand(1).getReg(),
                       Bytes};
  };
  StringRef X86 = x86Opcode(MI), AArch64 = aarch64Opcode(MI);
  if (X86 == "MOV64rr")
    return Step(0);
  if (X86 == "LEA64r" && !MI.getOperand(3).getReg() && MI.getOperand(4).isImm())
    return Step(MI.getOperand(4).getImm());
  bool Adds = X86.starts_with("ADD64ri") || AArch64 == "ADDXri";
  if ((!Adds && !X86.starts_with("SUB64ri") && AArch64 != "SUBXri") ||
      !MI.getOperand(2).isImm())
    return std::nullopt;
  int64_t Bytes = MI.getOperand(2).getImm();
  if (!AArch64.empty())
    Bytes <<= MI.getOperand(3).getImm();
  return Step(Adds ? Bytes : -Bytes);
}

std::optional<StackAccess> describeStackAccess(const MachineInstr &MI,
                                               Register StackPointer) {
  if (std::optional<StackAccess> Access = describePushOrPop(MI))
    return Access;
  if (std::optional<StackAccess> Access = describeTagStore(MI, StackPointer))
    return Access;
  return describeLoadOrStore(MI, StackPointer);
}

std::optional<int64_t> displacementFrom(const MachineOperand &Base) {
  enum { Scale = 1, Index, Displacement, Segment };
  const MachineInstr &MI = *Base.getParent();
  auto Part = [&](unsigned Which) -> const MachineOperand & {
    return MI.getOperand(Base.getOperandNo() + Which);
  };
  if (x86Opcode(MI).empty() ||
      Base.getOperandNo() + Segment >= MI.getNumOperands() ||
      !Part(Scale).isImm() || !Part(Index).isReg() ||
      !Part(Displacement).isImm())
    return std::nullopt;
  return Part(Displacement).getImm();
}

bool isPlainX86Load(const MachineInstr &MI) {
  return x86Opcode(MI) == "MOV64rm";
}

std::optional<Signing> describeSigning(const MachineInstr &MI) {
  // The two pseudo-instructions get their key later.
  return StringSwitch<std::optional<Signing>>(aarch64Opcode(MI))
      .Case("PAUTH_PROLOGUE", Signing{SigningKey::A, true})
      .Case("PAUTH_EPILOGUE", Signing{SigningKey::A, false})
      .StartsWith("PACIASP", Signing{SigningKey::A, true})
      .StartsWith("PACIBSP", Signing{SigningKey::B, true})
      .StartsWith("AUTIASP", Signing{SigningKey::A, false})
      .StartsWith("AUTIBSP", Signing{SigningKey::B, false})
      .StartsWith("RETAA", Signing{SigningKey::A, false})
      .StartsWith("RETAB", Signing{SigningKey::B, false})
      .Default(std::nullopt);
}

bool announcesKeyB(const MachineInstr &MI) {
  return aarch64Opcode(MI) == "EMITBKEY";
}

int64_t redZoneBytes(const MachineFunction &MF) {
  if (MF.getFunction().hasFnAttribute(Attribute::NoRedZone))
    return 0;
  if (!targetOf(MF).isAArch64())
    return targetOf(MF).getArch() == Triple::x86_64 ? RedZone : 0;
  return hostOption<cl::opt<bool>>("aarch64-redzone") ? RedZone : 0;
}

// x86 takes what it keeps there off the size.
int64_t frameBytesInRedZone(const MachineFunction &MF) {
  return targetOf(MF).isAArch64() && !MF.getFrameInfo().hasCalls()
             ? redZoneBytes(MF)
             : 0;
}

} // namespace dlhybrid::checker
