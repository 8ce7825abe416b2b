#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_VALUESOURCE_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_VALUESOURCE_H

#include "Function/FunctionContext.h"
#include "Target/RegisterFile.h"

namespace dlhybrid {

/// The virtual register behind a value.
struct ValueSource {
  llvm::Register Reg;
  /// The registers that it may live in.
  const RegisterFile::ClassInfo *Class = nullptr;
  /// Its only definition, if that can be repeated wherever it is live.
  llvm::MachineInstr *RematDef = nullptr;
  /// The one virtual register that RematDef reads, if any. It is live, and
  /// unchanged, wherever the value is.
  llvm::Register Base;
  /// Or else a constant that RematDef reads, which is rebuilt first, in a
  /// register that happens to be free.
  llvm::Register Seed;
  /// Its first definition, if that loads a stack argument whose bytes can be
  /// its slot.
  llvm::MachineInstr *ArgumentLoad = nullptr;

  llvm::Register input() const { return Base ? Base : Seed; }
};

/// Whether a longjmp may come back. It does so along no edge, and a base may
/// have changed by then.
bool isReentered(const llvm::MachineFunction &MF);

/// A value that is live in a stack ban is not rebuilt from memory or the frame.
ValueSource describeValue(const FunctionContext &Context, llvm::Register Reg,
                          bool IsLiveInBan, bool MayHaveInput);

/// Makes a value rematerializable, if it can. Its only definition reads Seed.
void rebuildFromSeed(const FunctionContext &Context, ValueSource &Source,
                     const ValueSource &Seed);

/// The values that a plan could not rebuild from their inputs, or not cheaply.
/// After a few rounds it is all of them, which bounds how often a function is
/// allocated again.
class RefusedInputs {
public:
  void add(llvm::ArrayRef<llvm::Register> Values) {
    Refused.insert_range(Values);
    ++Rounds;
  }
  bool empty() const { return !Rounds; }
  bool contains(llvm::Register Reg) const {
    constexpr unsigned MaxRounds = 3;
    return Rounds >= MaxRounds || Refused.contains(Reg);
  }

private:
  llvm::SmallDenseSet<llvm::Register> Refused;
  unsigned Rounds = 0;
};

} // namespace dlhybrid

#endif
