// What a call does, by its operands, its attributes and its callee's body. No
// name is read.
#ifndef DLHYBRID_LIB_FREQUENCY_CALLEES_H
#define DLHYBRID_LIB_FREQUENCY_CALLEES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instructions.h"

namespace dlhybrid {

/// About log2(1 + Count), in arithmetic that is exact on every host.
inline float roughLog(uint64_t Count) {
  unsigned Whole = llvm::Log2_64(++Count);
  return Whole +
         static_cast<float>(Count) / static_cast<float>(uint64_t{1} << Whole) -
         1;
}

/// The traits of a call, or of several together.
struct CallTraits {
  /// In the order of the edge features, from Calls on.
  enum Flag : uint8_t {
    Exists,
    IsIndirect,
    IsExternal,
    IsVariadic,
    PassesString,
    IsPure,
    CopiesMemory,
    Recurses,
    ResultIsUsed,
    ResultIsReturned,
    Allocates,
    Reallocates,
    Frees,
    CalleeAllocates,
    CalleeReports,
    CalleeMayFail,
    CalleeIsLeaf,
    CalleeLoops,
    FlagCount
  };

  uint32_t Flags = 0;
  uint32_t CalleeSize = 0, CalleeSites = 0, Arguments = 0;
  /// The share of the callee's call sites that a branch can skip.
  float SlowPathShare = 0;

  bool has(Flag Which) const { return Flags >> Which & 1; }
  void set(Flag Which, bool Holds) { Flags |= uint32_t{Holds} << Which; }
  bool reports() const { return has(IsVariadic) || has(PassesString); }
  void add(const CallTraits &Other) {
    Flags |= Other.Flags;
    CalleeSize = std::max(CalleeSize, Other.CalleeSize);
    CalleeSites = std::max(CalleeSites, Other.CalleeSites);
    Arguments = std::max(Arguments, Other.Arguments);
    SlowPathShare = std::max(SlowPathShare, Other.SlowPathShare);
  }
};

/// Null unless the instruction becomes a call in machine code.
const llvm::CallBase *asRealCall(const llvm::Instruction &I);

/// The values that may reach a place.
struct Sources {
  static constexpr unsigned MostKept = 12;

  llvm::SmallVector<const llvm::Constant *, 2> Constants;
  uint32_t Others = 0;

  /// Looks through so many phis and selects.
  void add(const llvm::Value *V, unsigned Depth = 1);
};

class Callees {
public:
  struct Summary {
    /// The flags from CalleeAllocates on.
    CallTraits Body;
    uint32_t Sites = 0, SkippableSites = 0;
    bool Recurses = false;
    /// What it returns.
    Sources Results;
    /// The call sites that branch on the result, and those that drop it.
    uint32_t TestingSites = 0, IgnoringSites = 0;
    llvm::SmallVector<const llvm::BranchInst *, 0> FirstTests;

    /// Draws a few sites towards one half.
    float slowPathShare() const {
      return (SkippableSites + 0.5F) / (Sites + 1.0F);
    }
  };

  explicit Callees(const llvm::Module &Unit);

  CallTraits describe(const llvm::CallBase &Call) const;
  const Summary &summaryOf(const llvm::Function &F) const {
    return Summaries.at(&F);
  }
  /// What the module passes to an argument, or stores where a load reads.
  Sources sourcesOf(const llvm::Value &V) const;

private:
  using CallEdge = std::pair<const llvm::Function *, const llvm::Function *>;

  void summarize(const llvm::Function &F, std::vector<CallEdge> &Edges);
  void noteCall(const llvm::CallBase &Call, const llvm::Function &Callee);

  llvm::DenseMap<const void *, Sources> Written;
  llvm::DenseMap<const llvm::Function *, Summary> Summaries;
};

} // namespace dlhybrid

#endif
