// Where spill slots are out of reach, or must be left alone.
#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_STACKBANS_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_STACKBANS_H

#include "Function/Numbering.h"

namespace dlhybrid {

enum class BanPolicy : uint8_t {
  /// Only where the code has overwritten the registers that address the frame.
  Required,
  /// Also between an exclusive load and its store, and where the frame or base
  /// pointer is lent out as an operand. LLVM's allocators keep neither rule.
  All,
};

/// For Problem::StackBans.
std::vector<Span> findStackBans(const FunctionContext &Context,
                                const Numbering &Positions, BanPolicy Policy);

} // namespace dlhybrid

#endif
