// What each kind of instruction does to names and locations, as steps.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_EFFECTS_H
#define DLHYBRID_LIB_CHECKER_VALUES_EFFECTS_H

#include "Values/Cells.h"
#include "Values/Match.h"

namespace dlhybrid::checker {

class Effects {
public:
  Effects(const llvm::MachineFunction &MF, Cells &Map, Program &P);

  /// Steps go to this node from now on.
  void appendTo(unsigned Node) { Current = Node; }
  void mark(Step::Kind Event) { add(Event, {0, 1}); }

  // The original code alone.
  void copyName(const llvm::MachineInstr &Copy);
  void nameConstant(const llvm::MachineInstr &Original, unsigned Id);
  /// Notes the inputs and the result of a derivation, as of its latest run.
  void remember(const llvm::MachineInstr &Derivation);
  void nameDerived(const llvm::MachineInstr &Derivation);
  void undefineResults(const llvm::MachineInstr &Original);
  void loseResults(const llvm::MachineInstr &Original);

  // The emitted code alone.
  void copyRegister(const llvm::MachineInstr &Copy);
  void setToConstant(llvm::MCRegister Reg, unsigned Id);
  /// \p Emitted repeats those of \p Candidates whose inputs it reads.
  void
  deriveAgain(const llvm::MachineInstr &Emitted,
              llvm::ArrayRef<std::pair<const llvm::MachineInstr *, Placement>>
                  Candidates);
  void storeConstant(int Slot, const llvm::MachineOperand &Def, unsigned Id);
  void store(int Slot, const View &Registers);
  void load(int Slot, const View &Registers);
  void clobber(llvm::MCRegister Reg);
  void clobberSlot(int Slot);
  /// An implicit def that overlaps one of \p Results writes nothing. But later
  /// passes take it to end the life of whatever \p MI does not read.
  void clobberSideResults(const llvm::MachineInstr &MI,
                          llvm::ArrayRef<llvm::Register> Results);
  void clobberMask(const uint32_t *Mask);

  // Both.
  /// A value arrives in \p Reg from outside: an argument or an exception.
  void receive(llvm::MCRegister Reg);
  /// The same for the stack argument that \p Load reads, which is constant \p
  /// Id.
  void receiveInSlot(int Slot, const llvm::MachineInstr &Load, unsigned Id);
  void execute(const llvm::MachineInstr &Original,
               const llvm::MachineInstr &Emitted,
               llvm::ArrayRef<Placement> Ways);

private:
  /// The names and the location that keep a derivation's latest run.
  struct Memo {
    llvm::SmallVector<View, 2> Inputs; ///< One for each use.
    View Result;
  };

  const Memo &memoOf(const llvm::MachineInstr &Derivation);
  void add(Step::Kind Action, CellRange To, Cell From = 0);
  void addAll(Step::Kind Action, const View &Written);
  /// Gives \p To what \p From has, and applies \p ToRest to what else is lost.
  void transfer(Step::Kind Action, const View &To, const View &From,
                Step::Kind ToRest);
  /// Like transfer, for results: whatever the write changes belongs to them.
  void transferResult(Step::Kind Action, const View &To, const View &From);
  void clobberUnread(llvm::MCRegister Whole, const llvm::MachineInstr &MI,
                     llvm::ArrayRef<llvm::Register> Results);
  void forgetOtherLanes(const llvm::MachineOperand &Def);
  void addReads(const View &Wanted, const llvm::MachineOperand &Use,
                const llvm::MachineInstr &Emitted, Place Where,
                unsigned Reading);
  View nameOf(const llvm::MachineOperand &Original);
  View locate(const llvm::MachineOperand &Original,
              const llvm::MachineInstr &Emitted, Place Where);
  /// Reserved registers have no names. Allocation adds no writes to them, so
  /// they hold the same in both versions of the code.
  bool hasName(llvm::Register Reg) const;

  const llvm::MachineRegisterInfo &MRI;
  const llvm::TargetRegisterInfo &TRI;
  Cells &Map;
  Program &P;
  unsigned Current = 0;
  llvm::DenseMap<const llvm::MachineInstr *, Memo> Memos;
  /// Facts outlast a block only under a name, so an argument has one until it
  /// is loaded.
  llvm::DenseMap<const llvm::MachineInstr *, View> Arguments;
};

} // namespace dlhybrid::checker

#endif
