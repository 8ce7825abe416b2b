#include "TargetFacts.h"
#include "dlhybrid/CodeGen/LLVMCompat.h"
#include "llvm/ADT/StringSwitch.h"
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

ArrayRef<StringLiteral> passesAfterScheduler() {
  static constexpr StringLiteral Names[] = {compat::TileConfigPass,
                                            "aarch64-post-coalescer-pass"};
  return Names;
}

} // namespace dlhybrid::checker
