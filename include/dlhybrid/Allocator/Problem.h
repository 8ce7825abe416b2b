// One function's allocation problem, as plain data that names no target.
#ifndef DLHYBRID_ALLOCATOR_PROBLEM_H
#define DLHYBRID_ALLOCATOR_PROBLEM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/bit.h"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace dlhybrid {

using BlockId = uint32_t;
using ValueId = uint32_t;
using OperandId = uint32_t;
constexpr uint32_t NoId = ~0U;

/// An instruction's place in the function. A block's first position stands for
/// its entry, and its last for all its terminators.
using Position = uint32_t;

/// Each position has two points: it reads at the first and writes at the
/// second.
using Point = uint32_t;
constexpr Point readPoint(Position At) { return 2 * At; }
constexpr Point writePoint(Position At) { return 2 * At + 1; }
constexpr Position positionOf(Point At) { return At / 2; }

/// The points from Begin up to, but without, End.
struct Span {
  Point Begin;
  Point End;
};

/// A lane is the smallest part of a bank that is allocated alone. Registers
/// conflict when they share one. Lower lanes are preferred.
using LaneMask = uint64_t;
constexpr unsigned MaxLanes = 64;

/// A color is a register's number within its class.
using Color = uint8_t;
using ColorMask = uint64_t;
constexpr Color InMemory = MaxLanes;
constexpr uint64_t bitAt(unsigned Index) { return uint64_t{1} << Index; }

/// Visits the set bits of a mask, lowest first.
class BitsOf {
public:
  explicit BitsOf(uint64_t Mask) : Mask(Mask) {}
  BitsOf begin() const { return *this; }
  BitsOf end() const { return BitsOf(0); }
  uint8_t operator*() const { return llvm::countr_zero(Mask); }
  void operator++() { Mask &= Mask - 1; }
  bool operator!=(const BitsOf &Other) const { return Mask != Other.Mask; }

private:
  uint64_t Mask;
};

struct Block {
  Position Entry = 0;
  Position Exit = 0;
  /// The call or asm goto that may leave for an abnormal successor, or NoId.
  /// A value that is live into one cannot move after this position.
  Position AbnormalExit = NoId;
  /// Runs per call of the function.
  float Frequency = 1;
  /// Instructions other than copies.
  uint32_t Instructions = 0;
  BlockId Dominator = NoId;
  uint32_t LoopDepth = 0;
  /// A landing pad or an asm-goto target.
  bool IsAbnormal = false;
  /// Calls, or uses the stack, however registers are allocated.
  bool NeedsFrame = false;
  llvm::SmallVector<BlockId, 2> Successors;

  Span span() const { return {readPoint(Entry), readPoint(Exit + 1)}; }
};

/// Code that the allocation adds.
struct Expense {
  float Instructions = 0;
  float Reads = 0;
  float Writes = 0;
  float Bytes = 0;
};

/// A lane that the code itself uses, such as for an argument.
struct FixedRange {
  Span Points;
  uint8_t Lane = 0;
  /// A value that may share the lane, since the lane holds a copy of it.
  ValueId CopyOf = NoId;
};

/// Registers that may overlap one another: the general ones, or the vectors.
struct Bank {
  std::vector<std::string> LaneNames;
  /// Lanes that the prologue must save if they are used.
  LaneMask CalleeSaved = 0;
  /// Prologue and epilogue, by the number of CalleeSaved lanes in use, and then
  /// for no, one, or more spill slots.
  std::vector<std::array<Expense, 3>> Frame;
  std::vector<FixedRange> Fixed;
};

struct RegisterClass {
  uint32_t Bank = 0;
  /// Otherwise a move between registers goes through memory.
  bool CanCopy = true;
  /// Each color's lanes; none for a color that the class lacks.
  llvm::SmallVector<LaneMask, 32> Lanes;
  /// The colors that each kind of clobber destroys.
  llvm::SmallVector<ColorMask, 4> ClobberedBy;
  /// Otherwise its values get no store, reload or slot. They may still be
  /// rematerialized, and copied if CanCopy.
  bool CanSpill = true;
  /// How many stores or reloads of a general register one of its own is worth.
  float AccessWeight = 1;
};

/// A call, or anything else that destroys a set of registers.
struct Clobber {
  Point At = 0;
  uint32_t Kind = 0;
};
constexpr unsigned MaxClobberKinds = 64;

/// What happens to an operand whose value is in memory.
enum class Folding : uint8_t {
  None,      ///< It needs a register.
  Memory,    ///< It becomes the instruction's only memory operand.
  Copy,      ///< The copy becomes a load, a store or a rematerialization.
  Record,    ///< A stack map records the slot, at no cost.
  Undefined, ///< It defines nothing that the slot lacks, and is deleted.
  Recompute, ///< It defines a rematerializable value, and is deleted.
};

/// One value's reads and writes at one position. A read and a write that need
/// not share a register are two operands, the read first.
struct Operand {
  Position At = 0;
  ColorMask Allowed = 0;
  Folding Fold = Folding::None;
  bool Reads = false;
  bool Writes = false;
  /// The write begins while the instruction still reads.
  bool WritesEarly = false;
  /// The value is still needed after this operand.
  bool LivesOn = false;
  /// What the wait for this read costs, in instructions, if it takes the value
  /// from its slot, or from a reload since the block's entry or last operand.
  uint8_t Delay = 0;
};

enum class Remat : uint8_t { Never, Compute, Load };

/// A virtual register: a node of the interference graph.
struct Value {
  uint32_t Class = 0;
  Remat Rematerialize = Remat::Never;
  /// Ranges of Problem::Segments and Problem::Operands, each in program order.
  uint32_t FirstSegment = 0, EndSegment = 0;
  OperandId FirstOperand = 0, EndOperand = 0;
  /// The instructions that it takes to rematerialize it.
  uint8_t RematInstructions = 1;
};

/// For each color of a class, the first lane of one of its sub-registers.
using LaneMap = std::array<uint8_t, MaxLanes>;

/// One side of a copy: an operand, or else a fixed lane.
struct CopyEnd {
  OperandId Operand = NoId;
  /// The operand's entry in Problem::LaneMaps, or the fixed lane.
  uint32_t Lanes = 0;
};

/// A copy within one bank. It vanishes when both sides are in the same lane.
struct Copy {
  CopyEnd To, From;
};

struct Problem {
  std::string Name;
  std::string Target;
  bool OptimizeForSize = false;
  /// The prologue may move from the entry to the blocks that need it.
  bool CanShrinkWrap = false;
  /// Typical sizes, in bytes.
  float CopyBytes = 4, SlotAccessBytes = 4, RematBytes = 4;

  std::vector<Block> Blocks;
  std::vector<Bank> Banks;
  std::vector<RegisterClass> Classes;
  std::vector<LaneMap> LaneMaps;
  std::vector<Clobber> Clobbers;
  /// Sorted by where they begin. Each has a segment and an operand.
  std::vector<Value> Values;
  std::vector<Span> Segments;
  std::vector<Operand> Operands;
  std::vector<Copy> Copies;
  /// Where no spill slot may be used; sorted and disjoint. A span covers the
  /// positions whose read points it holds. No store or reload goes before a
  /// covered position, and no slot is folded into it, nor into a write just
  /// before it. So {writePoint(A), writePoint(B)} keeps slots out from the end
  /// of A to the end of B, and Block::span() out of a whole block.
  ///
  /// Rematerializing is allowed there. A value that is live in a ban must be
  /// Remat::Never if its definition reads the stack, or a base that may spill.
  std::vector<Span> StackBans;
  /// The source variable that each value holds, or "". Only for pictures, and
  /// empty without debug information.
  std::vector<std::string> ValueNames;

  /// With CanShrinkWrap: there may be any number of prologues and epilogues, on
  /// any edges but abnormal ones.
  bool CanPlaceFrameFreely = false;

  /// Multiplies the price of a byte. Only the allocator sets it, on its own
  /// copy, so it is not stored.
  float SizeFactor = 1;

  llvm::ArrayRef<Span> segmentsOf(const Value &Owner) const {
    return llvm::ArrayRef(Segments).slice(
        Owner.FirstSegment, Owner.EndSegment - Owner.FirstSegment);
  }

  llvm::ArrayRef<Operand> operandsOf(const Value &Owner) const {
    return llvm::ArrayRef(Operands).slice(
        Owner.FirstOperand, Owner.EndOperand - Owner.FirstOperand);
  }

  /// Such as "rax", "q0+q1", "stack" or "remat".
  std::string placeName(ValueId Id, Color Where) const;

  Position positionCount() const {
    return Blocks.empty() ? 0 : Blocks.back().Exit + 1;
  }

  uint32_t instructionCount() const {
    uint32_t Count = 0;
    for (const Block &Each : Blocks)
      Count += Each.Instructions;
    return Count;
  }
};

} // namespace dlhybrid

#endif
