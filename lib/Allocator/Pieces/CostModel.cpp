#include "Pieces/CostModel.h"

#include "dlhybrid/Support/Prices.h"

#include <algorithm>

using namespace dlhybrid;

namespace {

// A constant stays in the cache, and no store has to reach it first.
constexpr float ConstantRead = 0.5F;

// When optimizing for speed, 1% more code must save this many percent of time.
constexpr float SizeWeight = 0.12F;
// When optimizing for size, time only breaks ties.
constexpr float SpeedWeightForSize = 0.02F;

constexpr float BytesPerInstruction = 4;

} // namespace

CostModel::CostModel(const Problem &Input) : Input(Input) {
  for (const Block &Each : Input.Blocks)
    Executed += static_cast<double>(Each.Frequency) * Each.Instructions;
  float Bytes = BytesPerInstruction * std::max(Input.instructionCount(), 1U);
  Executed = std::max(Executed, 1.0);
  PerInstruction = static_cast<double>(CostOfFunction) / Executed;
  PerByte = static_cast<float>(CostOfFunction) / Bytes;
  if (Input.OptimizeForSize)
    PerInstruction *= SpeedWeightForSize;
  else
    PerByte *= SizeWeight * Input.SizeFactor;
}

Price CostModel::priceOf(const Expense &Code, float Frequency) const {
  // Only a block without instructions of its own can reach the limit.
  constexpr float Limit = 16.0F * CostOfFunction;
  float Time = Code.Instructions + StackReadPrice * Code.Reads +
               StackWritePrice * Code.Writes;
  float Exact =
      Time * std::min(Frequency * PerInstruction, Limit) + Code.Bytes * PerByte;
  return static_cast<Price>(static_cast<Cost>(Exact));
}

BlockPrices CostModel::pricesAt(float Frequency) const {
  float Access = Input.SlotAccessBytes;
  float Address = std::max(Access - Input.CopyBytes, 0.0F);
  auto At = [&](const Expense &Code) { return priceOf(Code, Frequency); };
  BlockPrices Prices;
  Prices.Copy = At({1, 0, 0, Input.CopyBytes});
  Prices.Store = At({1, 0, 1, Access});
  Prices.Reload = At({1, 1, 0, Access});
  Prices.FoldedRead = At({0, 1, 0, Address});
  Prices.FoldedWrite = At({0, 0, 1, Address});
  Prices.FoldedUpdate = At({0, 1, 1, Address});
  Prices.Recompute = At({1, 0, 0, Input.RematBytes});
  Prices.RecomputeLoad = At({1, ConstantRead, 0, Input.RematBytes + Address});
  Prices.FoldedLoad = At({0, ConstantRead, 0, Input.RematBytes});
  Prices.Wait = At({1, 0, 0, 0});
  return Prices;
}

unsigned dlhybrid::delayOfReload(const Problem &Input, const Value &TheValue,
                                 Position Before, const Block &Home) {
  llvm::ArrayRef<Operand> Own = Input.operandsOf(TheValue);
  const Operand *Next = llvm::partition_point(
      Own, [&](const Operand &Each) { return Each.At < Before; });
  return Next != Own.end() && Next->At <= Home.Exit ? Next->Delay : 0;
}
