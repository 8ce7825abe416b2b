#include "TargetFacts.h"
#include "dlhybrid/CodeGen/LLVMCompat.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace dlhybrid::checker {

static bool isX86(const MachineFunction &MF) {
  return MF.getTarget().getTargetTriple().isX86();
}

bool narrowWritesMerge(const MachineFunction &MF) { return isX86(MF); }

bool addressesHaveScale(const MachineFunction &MF) { return isX86(MF); }

std::optional<int> impliedNumber(StringRef Opcode) {
  return StringSwitch<std::optional<int>>(Opcode)
      .Case("MOV32r0", 0)
      .Case("MOV32r1", 1)
      .Case("MOV32r_1", -1)
      .Default(std::nullopt);
}

unsigned bytesOfPartialSpill(StringRef Opcode) {
  if (is_contained({"MOVSHPmr", "MOVSHPrm", "ST_Fp32m", "LD_Fp32m"}, Opcode))
    return 4;
  return is_contained({"ST_Fp64m", "LD_Fp64m"}, Opcode) ? 8 : 0;
}

bool needsAlignment(StringRef Opcode) {
  return Opcode.contains("MOVAP") || Opcode.contains("MOVDQA");
}

static StringRef opcodeOf(const MachineInstr &MI) {
  return MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
}

static bool isRegister(const MachineInstr &MI, unsigned Index, Register Reg) {
  return Index < MI.getNumOperands() && MI.getOperand(Index).isReg() &&
         MI.getOperand(Index).getReg() == Reg;
}

static std::optional<StackMove> describeX86Move(const MachineInstr &MI,
                                                Register StackPointer) {
  StringRef Opcode = opcodeOf(MI);
  auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  if (is_contained({"PUSH64r", "PUSHP64r"}, Opcode))
    return StackMove{-8, -8, true, {Reg(0)}};
  if (Opcode.starts_with("PUSH64") || Opcode == "PUSHF64")
    return StackMove{-8, -8, true, {Register()}};
  if (is_contained({"PUSH2", "PUSH2P"}, Opcode))
    return StackMove{-16, -16, true, {Reg(1), Reg(0)}};
  if (is_contained({"POP64r", "POPP64r"}, Opcode))
    return StackMove{8, 0, false, {Reg(0)}};
  if (Opcode == "POPF64")
    return StackMove{8, 0, false, {Register()}};
  if (is_contained({"POP2", "POP2P"}, Opcode))
    return StackMove{16, 0, false, {Reg(0), Reg(1)}};
  if (!isRegister(MI, 0, StackPointer) || !isRegister(MI, 1, StackPointer))
    return std::nullopt;
  if (Opcode.starts_with("ADD64ri"))
    return StackMove{MI.getOperand(2).getImm()};
  if (Opcode.starts_with("SUB64ri"))
    return StackMove{-MI.getOperand(2).getImm()};
  if (Opcode == "LEA64r" && !Reg(3))
    return StackMove{MI.getOperand(4).getImm()};
  return std::nullopt;
}

static std::optional<StackMove> describeAArch64Move(const MachineInstr &MI,
                                                    Register StackPointer) {
  StringRef Opcode = opcodeOf(MI);
  if (is_contained({"ADDXri", "SUBXri"}, Opcode) &&
      isRegister(MI, 0, StackPointer) && isRegister(MI, 1, StackPointer)) {
    int64_t Bytes = MI.getOperand(2).getImm() << MI.getOperand(3).getImm();
    return StackMove{Opcode == "ADDXri" ? Bytes : -Bytes};
  }
  // Such as STPXpre, LDRDpost and STRXui.
  StringRef Kind = Opcode.take_front(3), Mode = Opcode.substr(4);
  if (!is_contained({"STP", "STR", "LDP", "LDR"}, Kind) ||
      !is_contained({"X", "D"}, Opcode.substr(3, 1)) ||
      !is_contained({"i", "ui", "pre", "post"}, Mode))
    return std::nullopt;
  bool IsPair = Kind.back() == 'P', WritesBack = Mode.front() == 'p';
  unsigned Base = WritesBack + 1 + IsPair;
  if (!isRegister(MI, Base, StackPointer) || !MI.getOperand(Base + 1).isImm())
    return std::nullopt;
  int64_t Bytes = MI.getOperand(Base + 1).getImm();
  if (IsPair || !WritesBack)
    Bytes *= StackMove::BytesPerRegister;
  StackMove Move{WritesBack ? Bytes : 0, Mode == "post" ? 0 : Bytes,
                 Kind.front() == 'S'};
  for (unsigned Index = WritesBack; Index < Base; ++Index)
    Move.Registers.push_back(MI.getOperand(Index).getReg());
  return Move;
}

std::optional<StackMove> describeStackMove(const MachineInstr &MI,
                                           Register StackPointer) {
  return isX86(*MI.getMF()) ? describeX86Move(MI, StackPointer)
                            : describeAArch64Move(MI, StackPointer);
}

bool signsReturnAddress(const MachineInstr &MI) {
  return is_contained({"PAUTH_PROLOGUE", "PAUTH_EPILOGUE"}, opcodeOf(MI));
}

ArrayRef<StringLiteral> passesAfterScheduler() {
  static constexpr StringLiteral Names[] = {compat::TileConfigPass,
                                            "aarch64-post-coalescer-pass"};
  return Names;
}

} // namespace dlhybrid::checker
