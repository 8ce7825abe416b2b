// Each fault moves an instruction that victims-motion.mir has marked "nsw" to
// just before the one that it has marked "nuw".
#include "Faults.h"

#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace dlhybrid;

static bool moveMarked(MachineInstr &MI) {
  if (!MI.getFlag(MachineInstr::NoSWrap))
    return false;
  for (MachineBasicBlock &MBB : *MI.getMF())
    for (MachineInstr &Place : MBB)
      if (Place.getFlag(MachineInstr::NoUWrap)) {
        MBB.splice(Place, MI.getParent(), MI);
        return true;
      }
  return false;
}

ArrayRef<Fault> dlhybrid::allMotionFaults() {
  static const Fault All[] = {{"moved", moveMarked}};
  return All;
}
