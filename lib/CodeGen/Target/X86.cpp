#include "Target/TargetTraits.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/TargetParser/Triple.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

class X86 final : public TargetTraits {
  bool serves(const Triple &Target) const override {
    return Target.getArch() == Triple::x86_64;
  }

  ClassList widerClasses(const TargetRegisterClass &Class,
                         const MachineFunction &MF) const override {
    return {MF.getSubtarget().getRegisterInfo()->getLargestLegalSuperClass(
        &Class, MF)};
  }

  ArrayRef<StringLiteral> spillableClasses() const override {
    static constexpr StringLiteral Names[] = {
        "GR8",   "GR16",  "GR32",  "GR64",     "RFP32",  "RFP64",  "RFP80",
        "FR16X", "FR32X", "FR64X", "VR64",     "VR128X", "VR256X", "VR512",
        "VK16",  "VK32",  "VK64",  "VK16PAIR", "TILE"};
    return Names;
  }

  // No instruction with a REX prefix can name a high byte.
  StringRef classToCopyWith(StringRef Register) const override {
    return is_contained({"AH", "BH", "CH", "DH"}, Register) ? "GR8_NOREX" : "";
  }

  bool lacksTupleCopy(StringRef Register) const override {
    return Register.starts_with("K") && Register.contains('_');
  }

  bool overstatesResults(const MachineInstr &MI) const override {
    return opcodeNameOf(MI) == "VZEROUPPER";
  }

  bool hasMemoryOperands() const override { return true; }

  std::optional<LaneLoad> laneLoadFor(const MachineInstr &MI) const override {
    StringRef Name = opcodeNameOf(MI);
    Name.consume_front("V");
    if (!Name.consume_back("rri") && !Name.consume_back("rr"))
      return std::nullopt;
    Name.consume_back("Z");
    auto Load = StringSwitch<std::optional<LaneLoad>>(Name)
                    .Case("PEXTRQ", {{"MOV64rm", 8, 0}})
                    .Case("MOVPQIto64", {{"MOV64rm", 8, 0}})
                    .Case("PEXTRD", {{"MOV32rm", 4, 0}})
                    .Case("EXTRACTPS", {{"MOV32rm", 4, 0}})
                    .Case("MOVPDI2DI", {{"MOV32rm", 4, 0}})
                    .Case("PEXTRW", {{"MOVZX32rm16", 2, 0}})
                    .Case("PEXTRB", {{"MOVZX32rm8", 1, 0}})
                    .Case("EXTRACTF128", {{"VMOVUPSrm", 16, 0}})
                    .Case("EXTRACTI128", {{"VMOVDQUrm", 16, 0}})
                    .Default(std::nullopt);
    // The instruction ignores the bits that would leave the vector.
    if (Load && MI.getNumExplicitOperands() == 3)
      Load->Lane =
          MI.getOperand(2).getImm() & (std::max(16 / Load->Bytes, 2U) - 1);
    return Load;
  }

  void addSlotAddress(MachineInstrBuilder &Load, int Slot,
                      const LaneLoad &Part) const override {
    Load.addFrameIndex(Slot)
        .addImm(1)
        .addReg(0)
        .addImm(Part.Bytes * Part.Lane)
        .addReg(0);
  }

  bool commutesWithFixedInput(const MachineInstr &MI) const override {
    return is_contained({"MUL32r", "MUL64r", "IMUL32r", "IMUL64r", "MULX32rr",
                         "MULX64rr", "MULX32Hrr", "MULX64Hrr"},
                        opcodeNameOf(MI));
  }

  bool hasTwoAddressArithmetic() const override { return true; }
  bool hasTuples() const override { return false; }

  // A _DB form is an OR of disjoint bits.
  bool isAddition(const MachineInstr &MI) const override {
    StringRef Name = opcodeNameOf(MI);
    Name.consume_back("_DB");
    return is_contained({"ADD32rr", "ADD64rr", "ADD32ri", "ADD64ri32", "INC32r",
                         "INC64r", "DEC32r", "DEC64r"},
                        Name);
  }

  bool fillsWholeRegister(unsigned Bits) const override { return Bits == 32; }

  ArrayRef<StringLiteral> featuresWithHints() const override {
    static constexpr StringLiteral Features[] = {"ndd"};
    return Features;
  }

  CodeSizes codeSizes() const override { return {3, 5.5F, 5}; }

  // Calls need the stack aligned to 16 bytes. A gap of 8 is made with a push,
  // and closed with a pop if nothing else is popped.
  Expense frameExpense(FrameFacts Facts, unsigned Saved,
                       unsigned Slots) const override {
    unsigned Pushes = Saved + Facts.HasFramePointer;
    Expense Saves = savesAndRestores(Pushes, 3.5F);
    if (!Facts.Calls)
      return Saves;
    if (Facts.HasLocals || Slots > 1 || (Slots == 1 && Pushes % 2))
      return sum(Saves, StackAdjustment);
    if (Pushes % 2)
      return Saves;
    return sum(Saves, Pushes ? Expense{2, 0, 1, 5} : savesAndRestores(1, 2));
  }

  Expense vectorSaveExpense(unsigned Saved) const override {
    return savesAndRestores(Saved, 12);
  }

  std::optional<StackEffect> stackEffectOf(const MachineInstr &MI,
                                           Register Stack) const override {
    StringRef Name = opcodeNameOf(MI);
    auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
    auto Number = [&](unsigned Index) { return MI.getOperand(Index).getImm(); };
    if (Name == "PUSH64r" || Name == "PUSHP64r")
      return StackEffect{Stack, -8, {Reg(0)}, -8};
    if (Name.starts_with("PUSH64"))
      return StackEffect{Stack, -8};
    if (Name == "PUSH2" || Name == "PUSH2P")
      return StackEffect{Stack, -16, {Reg(1), Reg(0)}, -16};
    if (Name == "POP64r" || Name == "POPP64r")
      return StackEffect{Stack, 8, {Reg(0)}};
    if (Name == "POP2" || Name == "POP2P")
      return StackEffect{Stack, 16, {Reg(0), Reg(1)}};
    if (Name == "MOV64rr")
      return StackEffect{Reg(0)};
    if (Name == "ADD64ri32" && MI.getOperand(2).isImm())
      return StackEffect{Reg(0), Number(2)};
    if (Name == "SUB64ri32" && MI.getOperand(2).isImm())
      return StackEffect{Reg(0), -Number(2)};
    if (Name == "LEA64r" && !Reg(3) && MI.getOperand(4).isImm())
      return StackEffect{Reg(0), Number(4)};
    return std::nullopt;
  }
};

} // namespace

const TargetTraits &dlhybrid::x86Traits() {
  static const X86 Traits;
  return Traits;
}
