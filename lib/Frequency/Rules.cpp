// Each rule adds to the logarithm of an edge's odds.
#include "dlhybrid/Frequency/Frequencies.h"

using namespace dlhybrid;
using namespace BranchFeature;
using namespace EdgeFeature;

namespace {

float byLoops(const BranchFeatures &Branch, const EdgeFeatures &Edge) {
  float Stay = Branch[LoopIsRemainder] != 0 ? 0.5F : 2 + 2 * Edge[TripCount];
  return Edge[EntersLoop] * 0.5F - Edge[LeavesLoop] * Stay;
}

float byComparison(const BranchFeatures &Branch, const EdgeFeatures &Edge) {
  // A flag is usually clear and a status usually zero, but a pointer is not
  // null.
  bool IsStatus = Branch[LeftIsResult] != 0 && Branch[LeftIsPureResult] == 0 &&
                  Branch[OnFlag] == 0;
  bool ZeroIsUsual =
      Branch[RightIsZero] != 0 && Branch[OnPointers] == 0 &&
      (IsStatus || Branch[LeftIsMasked] != 0 || Branch[LeftIsGlobal] != 0);
  float Equal = ZeroIsUsual ? 0.8F : -0.7F;
  if (Branch[LeftIsAllocation] * Branch[OnPointers] != 0)
    Equal = -4;
  float Score = Edge[IfEqual] * Equal - Edge[IfAllHold] * 0.4F;
  bool TestsSign =
      Branch[IsSigned] != 0 &&
      Branch[RightIsZero] + Branch[RightIsOne] + Branch[RightIsNegative] != 0;
  if (TestsSign)
    return Score - Edge[IfLess] * (Branch[LeftIsResult] != 0 ? 2.5F : 1.2F);
  // What is used stays below its capacity, and a size below a large limit.
  bool IsBound =
      Branch[FieldsOfOneObject] != 0 || Branch[RightMagnitude] > 0.8F;
  return Score - Edge[IfGreater] * (IsBound ? 1.2F : 0);
}

float byCalls(const BranchFeatures &Branch, const EdgeFeatures &Edge) {
  float Score = -3 * std::max({Edge[PassesString], Edge[CallsVariadic],
                               Edge[MustReport]});
  if (Edge[IsJoin] != 0)
    return 0;
  Score -= Edge[ExtraCalls] > 0 ? 0.8F : 0;
  Score -= 1.5F * Edge[Reallocates] + 0.5F * Edge[CalleeAllocates] +
           0.5F * Edge[CalleeReports];
  Score -= Edge[CalleeIsSlowPath] * (Edge[UsesResult] != 0 ? 0.7F : 1.5F);
  // A call that is made when two fields meet grows or refills a buffer.
  return Score - Edge[Calls] * Branch[FieldsOfOneObject];
}

float byOutcome(const BranchFeatures &Branch, const EdgeFeatures &Edge) {
  float Failure = 2.5F * Edge[YieldsNegative] + Edge[YieldsPositive] +
                  Edge[YieldsZero] * (0.3F + Branch[FunctionReturnsPointer]);
  return 1.2F * Edge[RegionShare] + 0.5F * Edge[UsesCompared] +
         Edge[CaseCount] - Failure - 8 * Edge[IsDoomed];
}

class BranchRules final : public BranchScorer {
  void reset() override {}
  void score(const BranchFeatures &Branch, const EdgeFeatures *Edges,
             unsigned Count, float *Scores) override {
    for (unsigned I = 0; I < Count; ++I)
      Scores[I] = byLoops(Branch, Edges[I]) + byComparison(Branch, Edges[I]) +
                  byCalls(Branch, Edges[I]) + byOutcome(Branch, Edges[I]);
  }
};

} // namespace

std::unique_ptr<BranchScorer> dlhybrid::createBranchRules() {
  return std::make_unique<BranchRules>();
}
