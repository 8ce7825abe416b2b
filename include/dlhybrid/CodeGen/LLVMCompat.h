// All that differs between the releases of LLVM in cmake/llvm-releases.txt.
#ifndef DLHYBRID_CODEGEN_LLVMCOMPAT_H
#define DLHYBRID_CODEGEN_LLVMCOMPAT_H

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#define DLHYBRID_SINCE_LLVM22(...) __VA_ARGS__
#define DLHYBRID_BEFORE_LLVM22(...)
#else
#include "llvm/Passes/PassPlugin.h"
#define DLHYBRID_SINCE_LLVM22(...)
#define DLHYBRID_BEFORE_LLVM22(...) __VA_ARGS__
#endif

namespace dlhybrid::compat {

constexpr llvm::StringLiteral TileConfigPass =
    DLHYBRID_SINCE_LLVM22("x86-tile-config")
        DLHYBRID_BEFORE_LLVM22("tileconfig");

using Place = llvm::MachineBasicBlock::iterator;

inline void storeToSlot(llvm::MachineBasicBlock &Block, Place Before,
                        llvm::Register Reg, bool IsKill, int Slot,
                        const llvm::TargetRegisterClass *Class) {
  const auto &Target = Block.getParent()->getSubtarget();
  Target.getInstrInfo()->storeRegToStackSlot(
      Block, Before, Reg, IsKill, Slot, Class,
      DLHYBRID_BEFORE_LLVM22(Target.getRegisterInfo(), ) llvm::Register());
}

inline void loadFromSlot(llvm::MachineBasicBlock &Block, Place Before,
                         llvm::Register Reg, int Slot,
                         const llvm::TargetRegisterClass *Class) {
  const auto &Target = Block.getParent()->getSubtarget();
  Target.getInstrInfo()->loadRegFromStackSlot(
      Block, Before, Reg, Slot, Class,
      DLHYBRID_BEFORE_LLVM22(Target.getRegisterInfo(), ) llvm::Register());
}

inline void rematerialize(llvm::MachineBasicBlock &Block, Place Before,
                          llvm::Register Reg, const llvm::MachineInstr &Def) {
  const auto &Target = Block.getParent()->getSubtarget();
  Target.getInstrInfo()->reMaterialize(
      Block, Before, Reg, /*SubIdx=*/0,
      Def DLHYBRID_BEFORE_LLVM22(, *Target.getRegisterInfo()));
}

/// The instruction may still read virtual registers.
inline bool isRematerializable(const llvm::TargetInstrInfo &TII,
                               const llvm::MachineInstr &MI) {
  return DLHYBRID_SINCE_LLVM22(TII.isReMaterializable(MI))
      DLHYBRID_BEFORE_LLVM22(TII.isTriviallyReMaterializable(MI));
}

inline const llvm::TargetRegisterClass *
pointerClass(const llvm::MachineFunction &MF) {
  return MF.getSubtarget().getRegisterInfo()->getPointerRegClass(
      DLHYBRID_BEFORE_LLVM22(MF));
}

/// Null for both stands for the entry and the returns.
inline std::pair<llvm::MachineBasicBlock *, llvm::MachineBasicBlock *>
saveAndRestorePoint(const llvm::MachineFrameInfo &Frame) {
#if LLVM_VERSION_MAJOR >= 22
  auto Only = [](const llvm::SaveRestorePoints &Points) {
    return Points.empty() ? nullptr : Points.begin()->first;
  };
  return {Only(Frame.getSavePoints()), Only(Frame.getRestorePoints())};
#else
  return {Frame.getSavePoint(), Frame.getRestorePoint()};
#endif
}

inline void clearSaveAndRestorePoint(llvm::MachineFrameInfo &Frame) {
  DLHYBRID_SINCE_LLVM22(Frame.clearSavePoints(); Frame.clearRestorePoints();)
  DLHYBRID_BEFORE_LLVM22(Frame.setSavePoint(nullptr);
                         Frame.setRestorePoint(nullptr);)
}

inline bool isSavePoint(const llvm::MachineBasicBlock &Block) {
  const llvm::MachineFrameInfo &Frame = Block.getParent()->getFrameInfo();
  return DLHYBRID_SINCE_LLVM22(Frame.getSavePoints().contains(&Block))
      DLHYBRID_BEFORE_LLVM22(Frame.getSavePoint() == &Block);
}

} // namespace dlhybrid::compat

#undef DLHYBRID_SINCE_LLVM22
#undef DLHYBRID_BEFORE_LLVM22

#endif
