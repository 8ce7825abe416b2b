// What a call does, by its operands, its attributes and its callee's body. No
// name is read.
#ifndef DLHYBRID_LIB_FREQUENCY_CALLEES_H
#define DLHYBRID_LIB_FREQUENCY_CALLEES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/InstrTypes.h"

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
  uint32_t CalleeSize = 0, CalleeSites = 0;
  /// The share of the callee's call sites that a branch can skip.
  float SlowPathShare = 0;

  bool has(Flag Which) const { return Flags >> Which & 1; }
  void set(Flag Which, bool Holds) { Flags |= uint32_t{Holds} << Which; }
  bool reports() const { return has(IsVariadic) || has(PassesString); }
  void add(const CallTraits &Other) {
    Flags |= Other.Flags;
    CalleeSize = std::max(CalleeSize, Other.CalleeSize);
    CalleeSites = std::max(CalleeSites, Other.CalleeSites);
    SlowPathShare = std::max(SlowPathShare, Other.SlowPathShare);
  }
};

/// Null unless the instruction becomes a call in machine code.
const llvm::CallBase *asRealCall(const llvm::Instruction &I);

class Callees {
public:
  struct Summary {
    /// The flags from CalleeAllocates on.
    CallTraits Body;
    uint32_t Sites = 0, SkippableSites = 0;
    bool IsVisible = false;

    /// Draws a few sites towards one half.
    float slowPathShare() const {
      return (SkippableSites + 0.5F) / (Sites + 1.0F);
    }
  };

  Callees(const llvm::Module &Unit,
          llvm::function_ref<bool(const llvm::Function &)> Hidden);

  CallTraits describe(const llvm::CallBase &Call) const;
  Summary summaryOf(const llvm::Function &F) const {
    return Summaries.lookup(&F);
  }

private:
  using CallEdge = std::pair<const llvm::Function *, const llvm::Function *>;

  void summarize(const llvm::Function &F, std::vector<CallEdge> &Edges);

  llvm::DenseMap<const llvm::Function *, Summary> Summaries;
};

} // namespace dlhybrid

#endif
