#include "Facts/TargetFacts.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace dlhybrid::checker {

static bool isX86(const MachineFunction &MF) {
  return MF.getTarget().getTargetTriple().isX86();
}

static bool isAArch64(const MachineFunction &MF) {
  return MF.getTarget().getTargetTriple().isAArch64();
}

bool narrowWritesMerge(const MachineFunction &MF) { return isX86(MF); }

bool addressesHaveScale(const MachineFunction &MF) { return isX86(MF); }

bool changesMode(const MachineFunction &MF) {
  return isAArch64(MF) && MF.getSubtarget().checkFeatures("+sme");
}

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

bool isUncopyableTuple(MCRegister Reg, const TargetRegisterInfo &TRI) {
  StringRef Class = TRI.getRegClassName(TRI.getMinimalPhysRegClass(Reg));
  return Class.starts_with("GPR64x8") || Class.starts_with("PPR2") ||
         (Class.starts_with("VK") && Class.contains("PAIR"));
}

bool keepsLowerHalves(StringRef Opcode) { return Opcode == "VZEROUPPER"; }

bool isExclusiveLoad(StringRef Opcode) {
  return (Opcode.consume_front("LDX") || Opcode.consume_front("LDAX")) &&
         Opcode.size() == 2;
}

bool isExclusiveStore(StringRef Opcode) {
  return (Opcode.consume_front("STX") || Opcode.consume_front("STLX")) &&
         Opcode.size() == 2;
}

bool hidesLoad(StringRef Opcode) { return Opcode == "LOADgot"; }

static StringRef opcodeOf(const MachineInstr &MI) {
  return MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
}

namespace {
struct Extraction {
  StringLiteral Stem, Load;
  int64_t Bytes, Lanes;
};
constexpr Extraction Extractions[] = {
    {"PEXTRQ", "MOV64rm", 8, 2},         {"MOVPQIto64", "MOV64rm", 8, 1},
    {"PEXTRD", "MOV32rm", 4, 4},         {"EXTRACTPS", "MOV32rm", 4, 4},
    {"MOVPDI2DI", "MOV32rm", 4, 1},      {"PEXTRW", "MOVZX32rm16", 2, 8},
    {"PEXTRB", "MOVZX32rm8", 1, 16},     {"EXTRACTF128", "VMOVUPSrm", 16, 2},
    {"EXTRACTI128", "VMOVDQUrm", 16, 2}, {"UMOVvi64", "LDRXui", 8, 2},
    {"UMOVvi32", "LDRWui", 4, 4},        {"UMOVvi16", "LDRHHui", 2, 8},
    {"UMOVvi8", "LDRBBui", 1, 16},       {"DUPi64", "LDRDui", 8, 2},
    {"DUPi32", "LDRSui", 4, 4}};
} // namespace

bool loadsExtractedLane(const MachineInstr &Extract, const MachineInstr &Load) {
  StringRef Opcode =
      Load.getMF()->getSubtarget().getInstrInfo()->getName(Extract.getOpcode());
  const auto *Known = find_if(Extractions, [&](const Extraction &Each) {
    return opcodeOf(Load) == Each.Load &&
           Opcode.ltrim('V').starts_with(Each.Stem);
  });
  if (Known == std::end(Extractions) || Extract.mayLoadOrStore() ||
      !Load.getOperand(1).isFI())
    return false;
  int64_t Lane = Known->Lanes > 1
                     ? Extract.getOperand(2).getImm() & (Known->Lanes - 1)
                     : 0;
  if (isX86(*Load.getMF()))
    return !Load.getOperand(3).getReg() && !Load.getOperand(5).getReg() &&
           Load.getOperand(4).getImm() == Lane * Known->Bytes;
  return isAArch64(*Load.getMF()) &&
         Load.getMF()->getDataLayout().isLittleEndian() &&
         !Extract.getOperand(1).getSubReg() &&
         Load.getOperand(2).getImm() == Lane;
}

bool multipliesByFixedRegister(StringRef Opcode) {
  return is_contained({"MUL32r", "MUL64r", "IMUL32r", "IMUL64r", "MULX32rr",
                       "MULX32Hrr", "MULX64rr", "MULX64Hrr"},
                      Opcode);
}

std::optional<SmallVector<int, 2>> findSummands(const MachineInstr &Addition,
                                                const MachineInstr &Address) {
  enum { Base = 1, Scale, Index, Offset, Segment };
  StringRef Bits = StringSwitch<StringRef>(opcodeOf(Address))
                       .Case("LEA64r", "64")
                       .Case("LEA64_32r", "32")
                       .Default("");
  StringRef Opcode = Address.getMF()->getSubtarget().getInstrInfo()->getName(
      Addition.getOpcode());
  Opcode.consume_back("_DB");
  StringRef Operation = Opcode.take_front(3), Form = Opcode.substr(5);
  if (Bits.empty() || Opcode.substr(3, 2) != Bits ||
      !Address.getOperand(Base).isReg() ||
      !Address.getOperand(Offset).isImm() ||
      Address.getOperand(Scale).getImm() != 1 ||
      Address.getOperand(Segment).getReg() ||
      any_of(Addition.all_defs(), [](const MachineOperand &Def) {
        return Def.getReg().isPhysical() && !Def.isDead();
      }))
    return std::nullopt;
  int64_t Added = Address.getOperand(Offset).getImm();
  if (Address.getOperand(Index).getReg()) {
    if (Operation == "ADD" && Form == "rr" && !Added)
      return {{Base, Index}};
    return std::nullopt;
  }
  bool IsSame = Form == "r" ? (Operation == "INC" && Added == 1) ||
                                  (Operation == "DEC" && Added == -1)
                            : Operation == "ADD" &&
                                  is_contained({"ri", "ri32"}, Form) &&
                                  Addition.getOperand(2).isImm() &&
                                  Addition.getOperand(2).getImm() == Added;
  if (IsSame)
    return {{Base}};
  return std::nullopt;
}

} // namespace dlhybrid::checker
