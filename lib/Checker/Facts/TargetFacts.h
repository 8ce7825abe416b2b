// What the checker knows of the targets beyond LLVM's tables. It is kept apart
// from what the allocator knows, so that one mistake cannot fool both.
#ifndef DLHYBRID_LIB_CHECKER_FACTS_TARGETFACTS_H
#define DLHYBRID_LIB_CHECKER_FACTS_TARGETFACTS_H

#include "llvm/CodeGen/MachineFunction.h"

namespace dlhybrid::checker {

/// Whether writing a register of one or two bytes keeps the rest.
bool narrowWritesMerge(const llvm::MachineFunction &MF);
/// Whether an address has a scale of 1 after its frame index.
bool addressesHaveScale(const llvm::MachineFunction &MF);

/// Whether an instruction may mean something else in another place.
bool changesMode(const llvm::MachineFunction &MF);

/// The number that an instruction without operands loads, if the target repeats
/// it as PlainMove where the flags are live.
std::optional<int> impliedNumber(llvm::StringRef Opcode);
constexpr llvm::StringLiteral PlainMove = "MOV32ri";

/// Whether \p Load reads from a slot the part of a vector that \p Extract takes
/// from its second operand, and fills its result in the same way.
bool loadsExtractedLane(const llvm::MachineInstr &Extract,
                        const llvm::MachineInstr &Load);
/// Whether it multiplies its last explicit operand by a fixed register.
bool multipliesByFixedRegister(llvm::StringRef Opcode);
/// The operands of \p Address that stand for the register inputs of \p
/// Addition, if it computes the same sum from them, and the flags are not
/// needed.
std::optional<llvm::SmallVector<int, 2>>
findSummands(const llvm::MachineInstr &Addition,
             const llvm::MachineInstr &Address);

/// The bytes moved by spill code that the target does not recognise and that
/// moves part of its register, or 0.
unsigned bytesOfPartialSpill(llvm::StringRef Opcode);
/// Whether the access traps unless it is aligned to its size.
bool needsAlignment(llvm::StringRef Opcode);
bool isUncopyableTuple(llvm::MCRegister Reg,
                       const llvm::TargetRegisterInfo &TRI);
/// Whether it is said to write registers, but leaves their lower halves alone.
bool keepsLowerHalves(llvm::StringRef Opcode);

bool isExclusiveLoad(llvm::StringRef Opcode);
bool isExclusiveStore(llvm::StringRef Opcode);
/// Whether it becomes a load, though it is not marked as one.
bool hidesLoad(llvm::StringRef Opcode);

} // namespace dlhybrid::checker

#endif
