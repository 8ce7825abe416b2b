// A DBG_VALUE as a formula, apart from the places that hold its inputs.
#ifndef DLHYBRID_LIB_CODEGEN_DEBUG_DESCRIPTION_H
#define DLHYBRID_LIB_CODEGEN_DEBUG_DESCRIPTION_H

#include "Debug/Places.h"

namespace dlhybrid {

struct Description {
  struct Input {
    /// A value may move from its Origin. An address is one in the frame.
    enum Kinds : uint8_t { Value, Address, Constant } Kind;
    Place Origin{};
    const Places::Object *Near = nullptr;
    int64_t Offset = 0;
    llvm::MachineOperand Operand = llvm::MachineOperand::CreateImm(0);
  };
  /// Where an input is at some instruction.
  struct Whereabouts {
    Place::Kinds Kind;
    llvm::Register Reg;
    int64_t Offset = 0;

    bool operator==(const Whereabouts &Other) const {
      return Kind == Other.Kind && Reg == Other.Reg && Offset == Other.Offset;
    }
  };

  /// Nothing if MI gives its variable no value.
  static std::optional<Description> read(const llvm::MachineInstr &MI,
                                         const Places &Machine);
  /// For a variable that lives in Home for all of the function.
  static Description ofResident(const llvm::MachineFunction::VariableDbgInfo &,
                                const Places::Object &Home);

  bool hasSameFormula(const Description &Other) const;
  /// Whether DWARF can say that an input is in such a place.
  bool allows(Place Where) const;
  /// Whether it follows an input as a pointer.
  bool dereferences() const;
  llvm::MachineInstr *write(llvm::MachineFunction &MF,
                            llvm::ArrayRef<Whereabouts> Found) const;

  const llvm::DILocalVariable *Variable;
  const llvm::DILocation *Location;
  /// Names each input once, in their order.
  const llvm::DIExpression *Formula;
  llvm::SmallVector<Input, 1> Inputs;
};

} // namespace dlhybrid

#endif
