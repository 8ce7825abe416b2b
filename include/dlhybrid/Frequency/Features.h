// What a predictor sees of a branch and of its edges. It meets the branches in
// reverse post order, and forgets after every 16. The softmax of the edges'
// scores is the prediction. A flag is 0 or 1, and a count is about its
// logarithm, scaled to be near 1.
//
// New features go at the end; a change of meaning needs a new version of
// BranchSchema.
#ifndef DLHYBRID_FREQUENCY_FEATURES_H
#define DLHYBRID_FREQUENCY_FEATURES_H

#include "dlhybrid/Model/BranchScorer.h"

namespace dlhybrid {

namespace BranchFeature {
enum : unsigned {
  // The comparison's left operand, which is not the constant one.
  LeftIsLoaded,
  LeftIsGlobal,
  LeftIsResult,
  LeftIsAllocation,
  LeftIsPureResult,
  LeftIsArgument,
  LeftIsPhi,
  LeftIsCounter,
  LeftIsMasked,
  LeftIsOneBit,
  LeftIsSum,
  LeftIsDifference,
  LeftIsOverflow,
  LeftIsElement,
  LeftUses,
  // Its right operand.
  RightIsZero,
  RightIsOne,
  RightIsNegative,
  RightIsConstant,
  RightMagnitude,
  RightIsLoaded,
  RightIsArgument,
  FieldsOfOneObject,
  // Its type.
  OnPointers,
  OnFloats,
  OnBytes,
  OnWords,
  OnFlag,
  IsSigned,
  IsUnsigned,
  IsCompound,
  IsSwitch,
  EdgeCount,
  // The innermost loop.
  InLoop,
  LoopDepth,
  IsHeader,
  IsLatch,
  IsInvariant,
  LoopExits,
  LoopSize,
  LoopCalls,
  LoopIsInnermost,
  LoopIsVectorized,
  LoopIsRemainder,
  // The block.
  IsEntry,
  DominatorDepth,
  BlockSize,
  BlockCalls,
  CallsBefore,
  RunsOnEveryPath,
  // The function.
  FunctionSize,
  FunctionCallSites,
  FunctionIsAddressTaken,
  FunctionReturnsNothing,
  FunctionReturnsPointer,
  FunctionIsSlowPath,
  // More on the left operand.
  LeftIsLocal,
  LeftIsOfArgument,
  LeftIsOfLoaded,
  LeftIsOfPhi,
  LeftIsOfTable,
  LeftOffset,
  LeftIsShifted,
  LeftIsProduct,
  LeftIsIntrinsic,
  LeftIsIndirectResult,
  LeftIsExternalResult,
  LeftIsResultOfText,
  LeftIsStored,
  LeftIsFromEarlier,
  MaskIsLowBits,
  MaskMagnitude,
  OnHalves,
  // More on the right one.
  RightIsMinusOne,
  RightIsSmall,
  RightIsPowerOfTwo,
  RightIsAllBitsBelow,
  RightIsBlank,
  RightIsPunctuation,
  RightIsAlphanumeric,
  RightIsAddress,
  RightIsInFrame,
  RightIsPhi,
  RightIsComputed,
  RightIsResult,
  RightIsInvariant,
  // More on the loop.
  CounterStep,
  CountsDown,
  CounterStartsKnown,
  LoopChasesPointers,
  LoopBranches,
  LoopFloats,
  LoopProducts,
  LoopLoads,
  LoopStores,
  LoopBytes,
  LoopVectors,
  LoopPhis,
  // Other branches of the function.
  TestsBefore,
  TestsOfLeft,
  Guards,
  Position,
  // Where the left operand's value comes from.
  KnownSources,
  KnownShare,
  // More on the function, and what its callers do with its result.
  FunctionIsLocal,
  FunctionIsInline,
  FunctionReturnsFlag,
  FunctionReturnsInt,
  FunctionArguments,
  FunctionLoops,
  FunctionFloats,
  FunctionRecurses,
  CallersTest,
  CallersIgnore,
  Count
};
} // namespace BranchFeature

namespace EdgeFeature {
enum : unsigned {
  // When it is taken.
  IfTrue,
  IfEqual,
  IfUnequal,
  IfLess,
  IfGreater,
  IfAllHold,
  IfAnyHolds,
  IsDefault,
  CaseCount,
  HasCaseZero,
  // Where it goes.
  IsNext,
  IsBackEdge,
  LeavesLoop,
  EntersLoop,
  TripCount,
  IsOnlyWayIn,
  IsJoin,
  Predecessors,
  IsDoomed,
  // What the code at its end does before it branches again.
  Size,
  Loads,
  Stores,
  StoresConstant,
  StoresGlobal,
  StoresCompared,
  UsesCompared,
  Branches,
  Returns,
  YieldsZero,
  YieldsNegative,
  YieldsPositive,
  YieldsConstant,
  // The calls there.
  Calls,
  CallsIndirectly,
  CallsExternal,
  CallsVariadic,
  PassesString,
  CallsPure,
  CopiesMemory,
  Recurses,
  UsesResult,
  ReturnsResult,
  Allocates,
  Reallocates,
  Frees,
  CalleeAllocates,
  CalleeReports,
  CalleeMayFail,
  CalleeIsLeaf,
  CalleeLoops,
  CalleeSize,
  CalleeSites,
  CalleeIsSlowPath,
  // All the code that only this edge reaches.
  RegionSize,
  RegionShare,
  RegionCalls,
  RegionLoops,
  RegionReports,
  RegionAllocates,
  // The shortest way from there to a return, and what it adds to the branch's
  // shortest.
  MustCall,
  ExtraCalls,
  Distance,
  ExtraDistance,
  MustReport,
  // What speaks for it elsewhere.
  EstimateOfLLVM,
  RepeatsEarlierOutcome,
  SourcesThatTakeIt,
  InitialValueTakesIt,
  CallersGiveUp,
  // More on where it goes.
  BlocksAhead,
  IsBehind,
  Phis,
  PassesComparedOn,
  TestsComparedAgain,
  RejoinsOtherEdge,
  LeavesOuterLoop,
  EnteredLoopSize,
  EntersRemainder,
  EntersVectorLoop,
  CaseMagnitude,
  HasCaseOfText,
  // More on the code there.
  DereferencesCompared,
  StoresZero,
  Increments,
  Floats,
  CallArguments,
  RegionStores,
  RegionBranches,
  RegionFloats,
  RegionMayFail,
  Count
};
} // namespace EdgeFeature

static_assert(BranchFeature::Count == BranchSchema.NodeFeatureCount);
static_assert(EdgeFeature::Count == BranchSchema.CandidateFeatureCount);

} // namespace dlhybrid

#endif
