// The instructions that set up a frame and take it down, in the parts that go
// to different places.
#ifndef DLHYBRID_LIB_CODEGEN_FRAME_FRAMECODE_H
#define DLHYBRID_LIB_CODEGEN_FRAME_FRAMECODE_H

#include "Frame/FrameStates.h"

namespace dlhybrid {

/// LLVM's unwind directives are among them. They keep the schedulers from
/// mixing this code with the rest, until the table is written.
using Instructions = llvm::SmallVector<const llvm::MachineInstr *, 16>;

/// Whether the user wants a profiler to find every caller by frame pointers.
bool keepsRecordEverywhere(const llvm::MachineFunction &MF);

struct FrameCode {
  /// Nothing unless both can run on any edge on which the flags are dead.
  static std::optional<FrameCode> divide(const Instructions &Prologue,
                                         const Instructions &Epilogue,
                                         const FrameStepper &Stepper,
                                         const llvm::MachineFunction &MF);

  /// The frame record, if it is kept everywhere.
  Instructions AtEntry, AtReturn;
  /// The rest.
  Instructions IntoFrame, OutOfFrame;
};

} // namespace dlhybrid

#endif
