#ifndef DLHYBRID_LIB_ALLOCATOR_PIECES_SPILLBANS_H
#define DLHYBRID_LIB_ALLOCATOR_PIECES_SPILLBANS_H

#include "dlhybrid/Allocator/Problem.h"

namespace dlhybrid {

/// What a value that needs a register may do where it cannot reach its slot.
enum class Confinement : uint8_t {
  /// It keeps one register, so no cycle of copies can arise.
  OneRegister,
  /// It may be copied anywhere. That fits more often, but a cycle of such
  /// copies needs a free register.
  AnyRegister,
};

/// Says where a value cannot use its slot, for its class or for a stack ban.
class SpillBans {
public:
  explicit SpillBans(const Problem &Input) : Input(Input) {}

  /// Whether the value is ever without its slot.
  bool confines(const Value &TheValue) const;
  bool confinesAny() const;

  /// Whether the value cannot be stored or reloaded before this position.
  bool bansMove(const Value &TheValue, Position Before) const;
  bool bansFold(const Value &TheValue, const Operand &Use) const;

  /// The first point within Points, after their beginning, that is the last
  /// chance to reload before a ban or the first to store after one. Else their
  /// end.
  Point nextBorder(Span Points) const;

private:
  const Span *firstBanEndingAfter(Point At) const;

  const Problem &Input;
};

} // namespace dlhybrid

#endif
