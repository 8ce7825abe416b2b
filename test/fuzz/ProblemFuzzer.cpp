// Seeds: test/unit/Allocator/Inputs/*
#include "dlhybrid/Allocator/Evaluate.h"
#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Allocator/Solver.h"
#include "dlhybrid/Allocator/TextForm.h"
#include "dlhybrid/Model/Model.h"
#include "dlhybrid/Replay/Drawing.h"
#include "dlhybrid/Replay/Figures.h"
#include "dlhybrid/Support/Random.h"

#include "llvm/Support/Endian.h"

using namespace dlhybrid;

static void allocateAndDraw(const Problem &Task, size_t Variant) {
  AllocatorOptions Options;
  Options.Effort = Variant % 8 == 0 ? 2 : Variant % 2;
  Options.Simplest = Variant % 7 == 0;
  Solver Engine(Variant % 3 ? &builtinModel() : nullptr);
  Allocation Outcome = llvm::cantFail(Engine.solve(Task, Options));
  if (Outcome.Impossible != NoId) {
    if (Outcome.Impossible >= Task.Operands.size())
      std::abort();
    return;
  }
  if (Outcome.Result.Total != evaluate(Task, Outcome.Result))
    std::abort();
  countFigures(Task, Outcome);
  if (Variant % 5 == 0) {
    drawLiveRanges(Task, Outcome.Result);
    llvm::consumeError(drawInterferenceGraph(Task, Outcome.Result).takeError());
  }
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  constexpr size_t LengthOffset = 12, HeaderSize = 20;
  std::string Bytes(Data, Data + Size);
  if (auto Whole = llvm::expectedToOptional(parseProblem(Bytes, "input"))) {
    llvm::consumeError(parsePlanText(*Whole, Bytes, "input").takeError());
    Bytes = serializeProblem(*Whole);
  }
  if (Bytes.size() < HeaderSize)
    return 0;
  // An insertion would never get past the stated length.
  llvm::support::endian::write64le(&Bytes[LengthOffset],
                                   Bytes.size() - HeaderSize);
  llvm::Expected<Problem> Task = parseProblem(Bytes, "input");
  if (!Task)
    llvm::consumeError(Task.takeError());
  // A few bytes can ask for a function that takes seconds under the sanitizers.
  else if (Task->positionCount() <= 100000)
    allocateAndDraw(*Task, Size);
  return 0;
}

static void changeOperand(Operand &Use, Random &Rng) {
  bool *Flags[] = {&Use.Reads, &Use.Writes, &Use.WritesEarly, &Use.LivesOn};
  if (unsigned Choice = Rng.below(6); Choice < std::size(Flags))
    *Flags[Choice] ^= true;
  else if (Choice == std::size(Flags))
    Use.Fold = static_cast<Folding>(Rng.below(6));
  else
    Use.Allowed = Rng.below(2) ? Rng.next() : bitAt(Rng.below(4));
}

static void changeBlock(Block &Changed, uint32_t BlockCount, Random &Rng) {
  switch (Rng.below(5)) {
  case 0:
    return Changed.Successors.push_back(Rng.below(BlockCount));
  case 1:
    Changed.AbnormalExit =
        Changed.Exit - Rng.below(Changed.Exit - Changed.Entry);
    return;
  case 2:
    Changed.IsAbnormal ^= true;
    return;
  case 3:
    Changed.Dominator = Rng.below(BlockCount);
    return;
  default:
    Changed.Frequency = llvm::bit_cast<float>(Rng.below(1U << 31));
  }
}

static void changeField(Problem &Task, Random &Rng) {
  auto AnyOf = [&](auto &List) -> auto & {
    return List[Rng.below(List.size())];
  };
  unsigned Choice = Rng.below(10);
  if (Choice < 2 || Task.Values.empty())
    changeBlock(AnyOf(Task.Blocks), Task.Blocks.size(), Rng);
  else if (Choice == 2)
    AnyOf(Task.Values).Class = Rng.below(Task.Classes.size());
  else if (Choice == 3)
    AnyOf(Task.Values).Rematerialize = static_cast<Remat>(Rng.below(3));
  else if (Choice == 4)
    AnyOf(Task.Classes).CanSpill ^= true;
  else if (Choice == 5)
    Task.StackBans = {{Rng.below(readPoint(Task.positionCount())),
                       Rng.below(readPoint(Task.positionCount()) + 1)}};
  else
    changeOperand(AnyOf(Task.Operands), Rng);
}

extern "C" size_t LLVMFuzzerMutate(uint8_t *Data, size_t Size, size_t MaxSize);

// Most changes to bytes are refused. Changes to fields reach the allocator.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  Random Rng(Seed);
  std::optional<Problem> Task = llvm::expectedToOptional(
      parseProblem(std::string(Data, Data + Size), "input"));
  if (!Task || Rng.below(2))
    return LLVMFuzzerMutate(Data, Size, MaxSize);
  for (unsigned Left = 1 + Rng.below(4); Left; --Left)
    changeField(*Task, Rng);
  std::string Bytes = serializeProblem(*Task).substr(0, MaxSize);
  std::copy(Bytes.begin(), Bytes.end(), Data);
  return Bytes.size();
}
