#ifndef DLHYBRID_CODEGEN_PASSSETTINGS_H
#define DLHYBRID_CODEGEN_PASSSETTINGS_H

#include "dlhybrid/Allocator/Allocation.h"

#include <string>

namespace dlhybrid {

class Model;

struct PassSettings {
  unsigned Effort = DefaultEffort;
  /// Null for the heuristic.
  const Model *Predictor = nullptr;
  /// Where to write each function's problem; empty for nowhere.
  std::string DumpFolder;
  /// Whether to keep every value in memory.
  bool Simplest = false;
};

} // namespace dlhybrid

#endif
