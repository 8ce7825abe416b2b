// How tables and drawings name and color things. The names are not escaped.
#ifndef DLHYBRID_LIB_REPLAY_NAMES_H
#define DLHYBRID_LIB_REPLAY_NAMES_H

#include "dlhybrid/Allocator/Problem.h"

namespace dlhybrid {

/// Demangled, short and printable.
std::string functionName(const Problem &Task);

/// The source variable, short and printable, or else such as "v12".
std::string valueName(const Problem &Task, ValueId Id);

/// "#rrggbb". Neighboring numbers get colors that are far apart.
std::string pastel(unsigned Number);

} // namespace dlhybrid

#endif
