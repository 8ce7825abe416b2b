#include "Target/TargetTraits.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Function.h"
#include "llvm/TargetParser/Triple.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// One run of ones, rotated and repeated, fits in a logical instruction.
bool isBitPattern(uint64_t Number) {
  int Period = 64;
  while (Period > 2 && rotr(Number, Period / 2) == Number)
    Period /= 2;
  return popcount(Number ^ rotr(Number, 1)) == 2 * (64 / Period);
}

/// The first instruction sets 16 bits, and the rest to all zeros or all ones.
unsigned instructionsToBuild(uint64_t Number, unsigned Bits) {
  if (isBitPattern(Bits == 32 ? Make_64(Number, Number) : Number))
    return 1;
  unsigned NotZeros = 0, NotOnes = 0;
  for (unsigned Shift = 0; Shift < Bits; Shift += 16) {
    uint16_t Part = Number >> Shift;
    NotZeros += Part != 0;
    NotOnes += Part != UINT16_MAX;
  }
  return std::max(std::min(NotZeros, NotOnes), 1U);
}

/// For loads and stores such as STPXpre, LDRBBpost, LDURDi and STRXui. LLVM may
/// fold a move of the stack pointer into one of any width.
std::optional<StackEffect> effectOfAccess(const MachineInstr &MI,
                                          Register Stack) {
  StringRef Name = opcodeNameOf(MI);
  bool StoresTags = is_contained({"STGPpre", "STGPpost"}, Name) ||
                    Name.ends_with("GPreIndex") || Name.ends_with("GPostIndex");
  if (StoresTags)
    return StackEffect{
        MI.getOperand(0).getReg() == Stack ? Stack : Register(),
        16 * MI.getOperand(MI.getNumExplicitOperands() - 1).getImm()};
  if (!Name.consume_front("LD") && !Name.consume_front("ST"))
    return std::nullopt;
  bool IsPair = Name.consume_front("P"), IsUnscaled = Name.consume_front("UR");
  if (!IsPair && !IsUnscaled && !Name.consume_front("R"))
    return std::nullopt;
  bool IsPost = Name.consume_back("post");
  bool WritesBack = IsPost || Name.consume_back("pre");
  bool IsScaled = IsPair || Name.ends_with("ui");
  if (!WritesBack && !Name.consume_back("ui") && !Name.consume_back("i"))
    return std::nullopt;
  bool IsWhole = Name == "X" || Name == "D";
  unsigned Base = WritesBack + 1 + IsPair;
  if ((!IsWhole && !WritesBack) || MI.getOperand(Base).getReg() != Stack ||
      !MI.getOperand(Base + 1).isImm())
    return std::nullopt;

  int64_t Bytes = MI.getOperand(Base + 1).getImm();
  if (IsScaled)
    Bytes *= IsWhole ? 8 : Name == "Q" ? 16 : 4;
  StackEffect Effect{WritesBack ? Stack : Register(), Bytes};
  Effect.Offset = IsPost ? 0 : Bytes;
  for (unsigned Index = WritesBack; IsWhole && Index < Base; ++Index)
    Effect.Moved.push_back(MI.getOperand(Index).getReg());
  return Effect;
}

class AArch64 final : public TargetTraits {
  bool serves(const Triple &Target) const override {
    return Target.isAArch64();
  }

  // The target's own hook names none.
  ClassList widerClasses(const TargetRegisterClass &Class,
                         const MachineFunction &MF) const override {
    ClassList Wider;
    for (unsigned Id : Class.superclasses())
      Wider.push_back(MF.getSubtarget().getRegisterInfo()->getRegClass(Id));
    return Wider;
  }

  ArrayRef<StringLiteral> spillableClasses() const override {
    static constexpr StringLiteral Names[] = {"GPR32all",
                                              "GPR64all",
                                              "WSeqPairsClass",
                                              "XSeqPairsClass",
                                              "FPR8",
                                              "FPR16",
                                              "FPR32",
                                              "FPR64",
                                              "FPR128",
                                              "DD",
                                              "DDD",
                                              "DDDD",
                                              "QQ",
                                              "QQQ",
                                              "QQQQ",
                                              "PPR",
                                              "PNR",
                                              "PPR2",
                                              "ZPR",
                                              "ZPR2",
                                              "ZPR3",
                                              "ZPR4",
                                              "ZPR2StridedOrContiguous",
                                              "ZPR4StridedOrContiguous"};
    return Names;
  }

  // Pairs of predicates, and the eight registers of LS64.
  bool lacksTupleCopy(StringRef Register) const override {
    return Register.count('_') == (Register.starts_with("P") ? 1 : 7);
  }

  bool hidesLoad(const MachineInstr &MI) const override {
    return opcodeNameOf(MI) == "LOADgot";
  }

  Exclusive exclusiveAccess(StringRef Opcode) const override {
    auto IsOneOf = [&](std::initializer_list<StringRef> Families) {
      return is_contained(Families, Opcode.drop_back());
    };
    if (IsOneOf({"LDXR", "LDAXR", "LDXP", "LDAXP"}))
      return Exclusive::Load;
    return IsOneOf({"STXR", "STLXR", "STXP", "STLXP"}) ? Exclusive::Store
                                                       : Exclusive::Neither;
  }

  bool hasMemoryOperands() const override { return false; }

  std::optional<LaneLoad> laneLoadFor(const MachineInstr &MI) const override {
    auto Load = StringSwitch<std::optional<LaneLoad>>(opcodeNameOf(MI))
                    .Case("UMOVvi64", {{"LDRXui", 8, 0}})
                    .Case("UMOVvi32", {{"LDRWui", 4, 0}})
                    .Case("UMOVvi16", {{"LDRHHui", 2, 0}})
                    .Case("UMOVvi8", {{"LDRBBui", 1, 0}})
                    .Case("DUPi64", {{"LDRDui", 8, 0}})
                    .Case("DUPi32", {{"LDRSui", 4, 0}})
                    .Default(std::nullopt);
    // A part of a tuple, or a big-endian vector, lies otherwise in its slot.
    if (!Load || MI.getOperand(1).getSubReg() ||
        MI.getMF()->getDataLayout().isBigEndian())
      return std::nullopt;
    // At -O0, a lane beyond the vector may get this far.
    uint64_t Lane = MI.getOperand(2).getImm();
    if (Lane >= 16 / Load->Bytes)
      return std::nullopt;
    Load->Lane = Lane;
    return Load;
  }

  void addSlotAddress(MachineInstrBuilder &Load, int Slot,
                      const LaneLoad &Part) const override {
    Load.addFrameIndex(Slot).addImm(Part.Lane);
  }

  ArrayRef<StringLiteral> featuresWithHints() const override {
    static constexpr StringLiteral Features[] = {"sve", "sme"};
    return Features;
  }

  // Streaming mode lacks most of Neon, and has another vector length.
  bool hasOneMode(const MachineFunction &MF) const override {
    return !MF.getSubtarget().checkFeatures("+sme");
  }

  CodeSizes codeSizes() const override { return {4, 4, 4}; }

  unsigned lengthOf(const MachineInstr &MI) const override {
    StringRef Opcode = opcodeNameOf(MI);
    if (Opcode == "MOVi32imm" || Opcode == "MOVi64imm")
      return instructionsToBuild(MI.getOperand(1).getImm(),
                                 Opcode == "MOVi32imm" ? 32 : 64);
    return Opcode.starts_with("MOVaddr") || Opcode == "LOADgot" ? 2 : 1;
  }

  // Registers are saved in pairs, and the first pair moves the stack pointer.
  // An odd one leaves room for a slot.
  Expense frameExpense(FrameFacts Facts, unsigned Saved,
                       unsigned Slots) const override {
    Saved += Facts.HasFramePointer ? 2 : Facts.Calls;
    Expense Saves = savesAndRestores((Saved + 1) / 2, 8);
    return Facts.HasLocals || Slots > Saved % 2 ? sum(Saves, StackAdjustment)
                                                : Saves;
  }

  Expense vectorSaveExpense(unsigned Saved) const override {
    return savesAndRestores((Saved + 1) / 2, 8);
  }

  FrameFreedom frameFreedom(const MachineFunction &MF) const override {
    const Function &F = MF.getFunction();
    auto IsScalable = [](const Type *Each) { return Each->isScalableTy(); };
    // Such frames depend on the vector length.
    if (MF.getSubtarget().checkFeatures("+sme") ||
        any_of(F.getFunctionType()->subtypes(), IsScalable))
      return FrameFreedom::None;
    if (!F.hasFnAttribute("sign-return-address") &&
        !F.hasFnAttribute("ptrauth-returns"))
      return FrameFreedom::Any;
    // The first signs at the entry, wherever the frame is, and the second with
    // the address of its one prologue. Without the third, an epilogue does not
    // tell the unwinder that the signature is gone.
    if (F.getFnAttribute("sign-return-address").getValueAsString() == "all" ||
        F.hasFnAttribute("branch-protection-pauth-lr") ||
        F.getUWTableKind() != UWTableKind::Async)
      return FrameFreedom::None;
    // LLVM may fold an earlier epilogue's check into the return of its block.
    return FrameFreedom::OncePerCall;
  }

  std::optional<StackEffect> stackEffectOf(const MachineInstr &MI,
                                           Register Stack) const override {
    StringRef Name = opcodeNameOf(MI);
    if (is_contained({"PAUTH_PROLOGUE", "PAUTH_EPILOGUE", "PACIASP", "PACIBSP",
                      "AUTIASP", "AUTIBSP"},
                     Name)) {
      StackEffect Effect;
      Effect.FlipsSignature = true;
      return Effect;
    }
    if ((Name != "ADDXri" && Name != "SUBXri") || !MI.getOperand(2).isImm())
      return effectOfAccess(MI, Stack);
    int64_t Bytes = MI.getOperand(2).getImm() << MI.getOperand(3).getImm();
    return StackEffect{MI.getOperand(0).getReg(),
                       Name == "ADDXri" ? Bytes : -Bytes};
  }

  bool namesSigningKey(const MachineInstr &MI) const override {
    return opcodeNameOf(MI) == "EMITBKEY";
  }
};

} // namespace

const TargetTraits &dlhybrid::aarch64Traits() {
  static const AArch64 Traits;
  return Traits;
}
