// The code before and after allocation, merged into one program over cells.
//
// A *name* is a piece of a register of the original code. A *location* is a
// piece of a machine register, of a spill slot or of a constant. The original
// code acts on names and the allocated code on locations, and an instruction
// that both have must find each name that it reads in the location it reads.
#ifndef DLHYBRID_LIB_CHECKER_FACTS_PROGRAM_H
#define DLHYBRID_LIB_CHECKER_FACTS_PROGRAM_H

#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <vector>

namespace llvm {
class MachineInstr;
} // namespace llvm

namespace dlhybrid::checker {

/// The number of a name or of a location.
using Cell = uint32_t;

struct CellRange {
  Cell Begin;
  uint32_t Count;
};

/// Acts on the Count cells from To, and reads as many from From.
struct Step {
  enum Kind : uint8_t {
    Move,         ///< Locations take the contents of other locations.
    Clobber,      ///< Locations take contents that no name has.
    ClobberGroup, ///< The same for all of Program::Groups[To].
    Rename,       ///< Names take the values of other names.
    Bind,         ///< Names take the contents of locations.
    Undefine,     ///< Names become undefined, so any location will do.
    Lose,         ///< Names take values that no location has.
    Check,        ///< The Count reads from Program::Reads[To] must succeed.
    Guard,        ///< The next step is skipped unless such reads succeed.
    Equate,       ///< Like Move, and what the locations held equals it.
    FirstReturn,  ///< No effect. A call that returns twice has just returned.
    MayJumpBack,  ///< No effect. From here such a call may return again.
  };
  Kind Action;
  uint32_t Count;
  Cell To;
  Cell From;
};

/// A demand that Count locations hold as many names.
struct Read {
  Cell Name;
  Cell Location;
  uint16_t Count;
  /// A folded instruction can have several readings, such as a + [b] and
  /// b + [a]. All the reads of any one of them must succeed.
  uint16_t Reading;
  /// The operand of the original instruction, for the message.
  unsigned Operand;
  const llvm::MachineInstr *Original;
  const llvm::MachineInstr *Emitted;
};

/// Straight-line steps. An edge that leaves a block early ends a node.
struct Node {
  std::vector<Step> Steps;
  llvm::SmallVector<unsigned, 2> Successors;
};

struct Program {
  std::vector<Node> Nodes;
  unsigned Entry = 0;
  std::vector<Read> Reads;
  /// What each register mask clobbers, and what each spill slot consists of.
  std::vector<llvm::SmallVector<CellRange, 1>> Groups;
  Cell NumNames = 0;
  Cell NumLocations = 0;
};

} // namespace dlhybrid::checker

#endif
