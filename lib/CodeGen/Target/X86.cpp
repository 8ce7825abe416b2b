#include "Target/TargetTraits.h"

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

  bool hasMemoryOperands() const override { return true; }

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
};

} // namespace

const TargetTraits &dlhybrid::x86Traits() {
  static const X86 Traits;
  return Traits;
}
