// A function's variables, and what its debug instructions say about them.
#ifndef DLHYBRID_LIB_CODEGEN_DEBUG_VARIABLES_H
#define DLHYBRID_LIB_CODEGEN_DEBUG_VARIABLES_H

#include "Debug/Description.h"

#include "llvm/IR/DebugInfoMetadata.h"

#include <deque>

namespace dlhybrid {

/// On the DBG_VALUEs that stand for the program's assignments. The others are
/// LiveDebugValues' conclusions.
constexpr auto AssignmentFlag = llvm::MachineInstr::NoMerge;

using VariableId = unsigned;

/// A variable with all its fragments, and the call that it was inlined at.
using Whole =
    std::pair<const llvm::DILocalVariable *, const llvm::DILocation *>;

class Variables {
public:
  /// Each fragment of a variable counts as one.
  struct Variable {
    const llvm::DILocalVariable *Source;
    const llvm::DILocation *Location;
    const llvm::DIExpression *Undefined;
    llvm::SmallVector<VariableId, 0> Overlapping;
    /// It only keeps track of an argument's value, for others to take.
    bool IsHidden = false;
    /// The outliner has deleted one of its assignments.
    bool IsSetInOutlinedCode = false;
  };
  struct Statement {
    VariableId Id;
    /// Null if the value is unknown.
    const Description *Says;
    bool IsAssignment;
    /// The hidden variable that has the value, if Says does not tell its place.
    std::optional<VariableId> From = std::nullopt;
  };
  struct Stretch {
    unsigned First = ~0U, Last = 0;
  };

  /// With TakeResidents, the variables that have a fixed home in the frame are
  /// taken from LLVM's table of them.
  Variables(llvm::MachineFunction &MF, const Places &Machine,
            bool TakeResidents);

  void noteSetInOutlinedCode(Whole Which) {
    for (VariableId Id : Fragments.lookup(Which))
      All[Id].IsSetInOutlinedCode = true;
  }

  /// For each variable, the indices of the blocks between which its scope has
  /// all its code that Counts.
  std::vector<Stretch>
  findStretches(llvm::ArrayRef<llvm::MachineBasicBlock *> Blocks,
                llvm::function_ref<bool(const llvm::MachineInstr &)> Counts =
                    nullptr) const;

  std::vector<Variable> All;
  llvm::DenseMap<const llvm::MachineInstr *, Statement> Statements;
  /// What the hidden variables take at each DBG_PHI.
  llvm::DenseMap<const llvm::MachineInstr *, llvm::SmallVector<Statement, 1>>
      Captures;
  std::vector<Statement> Residents;
  /// The sizes of all the values that they are made from.
  llvm::SmallVector<unsigned, 8> Widths;

private:
  VariableId idOf(const llvm::DILocalVariable *Source,
                  const llvm::DIExpression *Formula,
                  const llvm::DILocation *Location);
  void takeResidents(llvm::MachineFunction &MF, const Places &Machine);
  void recoverArguments(llvm::MachineFunction &MF, const Places &Machine);
  void referTo(llvm::MachineInstr &Reference,
               const llvm::MachineInstr &Argument, const Places &Machine);
  const Description *describe(const llvm::MachineInstr &MI, VariableId Id,
                              const Places &Machine);

  llvm::DenseMap<Whole, llvm::SmallVector<VariableId, 1>> Fragments;
  std::deque<Description> Descriptions;
  /// LiveDebugValues repeats itself in each block.
  llvm::DenseMap<std::tuple<VariableId, const llvm::DIExpression *, unsigned>,
                 const Description *>
      Repeated;
};

} // namespace dlhybrid

#endif
