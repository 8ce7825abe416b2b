#ifndef DLHYBRID_LIB_CODEGEN_MOTION_PROPOSAL_H
#define DLHYBRID_LIB_CODEGEN_MOTION_PROPOSAL_H

#include "Motion/MotionContext.h"

#include "llvm/ADT/MapVector.h"

namespace dlhybrid {

/// Changes to a function's code that can be tried and taken back. Until apply()
/// they are only noted, and each place is one in the code as it was.
class Proposal {
public:
  explicit Proposal(const MotionContext &Context) : Context(Context) {}

  /// Instructions that go to one place keep the order of the calls.
  void move(llvm::MachineInstr &MI, llvm::MachineInstr &Place);
  /// Copies the steps, with new registers for those that they write, and has
  /// the readers take the last step's result from the copy. The inputs in Lost
  /// are overwritten before that place, so they are first copied aside.
  void repeat(llvm::ArrayRef<llvm::MachineInstr *> Steps,
              llvm::MachineInstr &Place,
              llvm::ArrayRef<llvm::MachineInstr *> Readers,
              llvm::ArrayRef<llvm::Register> Lost);
  void remove(llvm::MachineInstr &MI);
  bool moves(llvm::MachineInstr &MI) const { return Departures.contains(&MI); }
  bool empty() const { return Arrivals.empty(); }

  /// Both leave the live intervals true. One of keep() and undo() must follow
  /// apply().
  void apply();
  void undo();
  void keep();

  /// A guess at the instructions that it saves in one call of the function.
  float Gain = 0;

private:
  using InstrList = llvm::SmallVector<llvm::MachineInstr *, 4>;
  struct Repetition {
    InstrList Steps, Readers;
    llvm::MachineInstr *Place;
    llvm::SmallVector<llvm::Register, 2> Lost;
  };
  /// An instruction, a block that merges values, or null if none is live.
  using Origin = llvm::PointerUnion<const llvm::MachineInstr *,
                                    const llvm::MachineBasicBlock *>;

  llvm::Register copyAside(llvm::Register Input, llvm::MachineInstr &Reader);
  void makeCopies(const Repetition &Each);
  void detachAll();
  void reanalyze();
  Origin originOf(const llvm::MachineOperand &Debug) const;

  const MotionContext &Context;
  llvm::MapVector<llvm::MachineInstr *, InstrList> Arrivals;
  /// Each with the block that it leaves.
  llvm::MapVector<llvm::MachineInstr *, llvm::MachineBasicBlock *> Departures;
  std::vector<Repetition> Repetitions;

  llvm::MapVector<llvm::MachineBasicBlock *, InstrList> OldOrders;
  InstrList Copies;
  llvm::DenseMap<
      std::pair<const llvm::VNInfo *, const llvm::MachineBasicBlock *>,
      llvm::Register>
      Asides;
  std::vector<std::pair<llvm::MachineOperand *, llvm::Register>> OldInputs;
  std::vector<std::pair<llvm::MachineOperand *, Origin>> OldOrigins;
};

} // namespace dlhybrid

#endif
