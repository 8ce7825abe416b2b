// LLVM puts sunk instructions and the copies of phis after a block's first
// labels. A debug instruction ahead of a label stops it short, and -g would
// change the code.
#include "Debug/DebugValues.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

void putLabelsFirst(MachineBasicBlock &MBB) {
  MachineBasicBlock::iterator First = MBB.SkipPHIsAndLabels(MBB.begin());
  for (MachineInstr &MI : make_early_inc_range(make_range(First, MBB.end())))
    if (MI.isPosition())
      MBB.splice(First, &MBB, MI);
    else if (!MI.isDebugInstr())
      return;
}

bool putAllLabelsFirst(MachineFunction &MF) {
  if (!hasDebugInfo(MF))
    return false;
  for_each(MF, putLabelsFirst);
  return true;
}

} // namespace

char &dlhybrid::DebugAfterLabelsID = definePass<putAllLabelsFirst>(
    "dlhybrid-debug-after-labels",
    "Put a block's labels before its debug values");
