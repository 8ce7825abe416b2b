// Writes the DBG_VALUEs from which LLVM makes DWARF's location lists.
#ifndef DLHYBRID_LIB_CODEGEN_DEBUG_LOCATIONWRITER_H
#define DLHYBRID_LIB_CODEGEN_DEBUG_LOCATIONWRITER_H

#include "Debug/Contents.h"
#include "Debug/FrameView.h"

namespace dlhybrid {

/// Takes the blocks in their order. LLVM ends each location with its block.
class LocationWriter {
public:
  LocationWriter(llvm::MachineFunction &MF, const Places &Machine,
                 const Variables &Known, const FrameView &Frame);

  void enter(unsigned BlockIndex);
  /// Says what has changed for a debugger that stops at MI.
  void writeBefore(llvm::MachineInstr &MI, const Contents &Now);

private:
  struct Shown {
    const Description *Says = nullptr;
    llvm::SmallVector<Description::Whereabouts, 1> Found;
    /// For each input that is a value. A debugger's list is shorter if they
    /// stay, so they outlive the block.
    llvm::SmallVector<Place, 1> Holders;
    llvm::MachineInstr *Written = nullptr;
    bool IsOpen = false, IsWanted = false;
  };

  std::optional<Place> chooseHolder(const Description &Says,
                                    Contents::Number Value, Place Usual,
                                    const llvm::MachineInstr &MI,
                                    const Contents &Now) const;
  llvm::MachineInstr *update(const Contents::Binding &Bound,
                             const llvm::MachineInstr &MI, const Contents &Now);

  llvm::MachineFunction &MF;
  const Places &Machine;
  const Variables &Known;
  const FrameView &Frame;
  std::vector<Variables::Stretch> InLayout;
  /// Those whose scope sees the frame base right somewhere. They have more than
  /// one location if it is wrong elsewhere.
  std::vector<Variables::Stretch> OnBase;
  std::vector<Contents::Binding> Residents;
  std::vector<Shown> ByVariable;
  std::vector<VariableId> Open;
  unsigned BlockIndex = 0;
  /// Where `break FUNCTION` stops.
  const llvm::MachineInstr *FirstStatement = nullptr;
  /// In the same block.
  const llvm::MachineInstr *Previous = nullptr;
  bool IsInCall = false;
};

} // namespace dlhybrid

#endif
