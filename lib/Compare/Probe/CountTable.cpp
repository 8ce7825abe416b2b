#include "CountTable.h"
#include "Flow.h"

#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/xxhash.h"

#include <numeric>

using namespace dlhybrid;
using namespace llvm;

/// The outermost call comes first, and the instruction last.
static SmallVector<const DILocation *> framesOf(const DILocation *Label) {
  SmallVector<const DILocation *> Frames;
  for (; Label; Label = Label->getInlinedAt())
    Frames.insert(Frames.begin(), Label);
  return Frames;
}

static StringRef functionOf(const DILocation *Frame) {
  return Frame->getScope()->getSubprogram()->getName();
}

static uint64_t keyOf(ArrayRef<const DILocation *> Frames) {
  std::string Path;
  for (const DILocation *Frame : Frames)
    Path += (functionOf(Frame) + " " + Twine(Frame->getLine()) + " ").str();
  return xxh3_64bits(Path);
}

/// Weights are counts, which LLVM divides down only where they pass 32 bits.
static double undoScaling(BasicBlock &Block, ArrayRef<uint32_t> Weights) {
  if (*max_element(Weights) < UINT32_MAX / 2)
    return 1;
  Function &F = *Block.getParent();
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  BranchProbabilityInfo Probabilities(F, Loops);
  auto Count =
      BlockFrequencyInfo(F, Probabilities, Loops).getBlockProfileCount(&Block);
  return std::max(1.0,
                  static_cast<double>(Count.value_or(0)) /
                      std::accumulate(Weights.begin(), Weights.end(), 0.0));
}

/// A weighted edge gets a node of its own, to hold its count.
static FunctionFlow<BasicBlock> countBlocks(Function &F, bool IsFromFrontEnd) {
  FunctionFlow<BasicBlock> Blocks(F);
  Blocks.vote(0, static_cast<double>(F.getEntryCount()->getCount()));
  for (BasicBlock &Block : F) {
    const Instruction &Exit = *Block.getTerminator();
    SmallVector<uint32_t> Weights;
    if (hasBranchWeightOrigin(Exit) || !extractBranchWeights(Exit, Weights) ||
        Weights.size() != Exit.getNumSuccessors())
      Weights.clear();
    double Scale = Weights.empty() ? 1 : undoScaling(Block, Weights);
    for (auto [Index, Next] : enumerate(successors(&Block))) {
      unsigned From = Blocks.node(&Block);
      if (!Weights.empty()) {
        unsigned OnEdge = Blocks.addNode();
        Blocks.addEdge(std::exchange(From, OnEdge), OnEdge);
        // Clang adds 1 to each of its counts.
        Blocks.vote(OnEdge, Scale * (Weights[Index] -
                                     (IsFromFrontEnd && Weights[Index])));
      }
      Blocks.addEdge(From, Blocks.node(Next));
    }
  }
  Blocks.solve();
  return Blocks;
}

CountTable CountTable::record(Module &Unit, bool IsFromFrontEnd) {
  CountTable Table;
  for (Function &F : Unit) {
    if (F.isDeclaration() || !F.getEntryCount())
      continue;
    FunctionFlow<BasicBlock> Blocks = countBlocks(F, IsFromFrontEnd);
    Table.Counts[xxh3_64bits(F.getName())] = Blocks.count(0);
    for (const BasicBlock &Block : F)
      for (const Instruction &I : Block)
        if (const DILocation *Label = ownLabel(I)) {
          double &Count = Table.Counts[keyOf(framesOf(Label))];
          Count = std::max(Count, Blocks.count(Blocks.node(&Block)));
        }
  }
  return Table;
}

Expected<CountTable> CountTable::read(StringRef Path) {
  auto File = readFile(Path);
  if (!File)
    return File.takeError();
  CountTable Table;
  for (StringRef Line : split((*File)->getBuffer(), '\n')) {
    auto [KeyText, CountText] = Line.split(' ');
    uint64_t Key = 0, Count = 0;
    if (to_integer(KeyText, Key) && to_integer(CountText, Count))
      Table.Counts[Key] = static_cast<double>(Count);
    else if (!Line.empty())
      return fileError(Path, "not a table of counts");
  }
  return Table;
}

Error CountTable::write(StringRef Path) const {
  std::string Text;
  for (auto [Key, Count] : Counts)
    Text += utostr(Key) + " " + utostr(static_cast<uint64_t>(Count)) + "\n";
  return writeFile(Path, Text);
}

std::optional<double> CountTable::calls(StringRef Function) const {
  auto Found = Counts.find(xxh3_64bits(Function));
  return Found == Counts.end() ? std::nullopt : std::optional(Found->second);
}

std::optional<CountTable::Entry>
CountTable::find(const DILocation *Label) const {
  SmallVector<const DILocation *> Frames = framesOf(Label);
  for (size_t Skipped = 0; Skipped < Frames.size(); ++Skipped)
    if (auto Found = Counts.find(keyOf(ArrayRef(Frames).drop_front(Skipped)));
        Found != Counts.end())
      return Entry{Found->first, Found->second, Skipped};
  return std::nullopt;
}

std::optional<double> CountTable::countOf(const DILocation *Label) const {
  std::optional<Entry> Found = find(Label);
  if (!Found)
    return std::nullopt;
  if (!Found->Skipped)
    return Found->Count;
  SmallVector<const DILocation *> Frames = framesOf(Label);
  std::optional<double> Here = countOf(Frames[Found->Skipped - 1]),
                        Anywhere = calls(functionOf(Frames[Found->Skipped]));
  if (!Here || !Anywhere)
    return std::nullopt;
  return *Anywhere > 0 ? Found->Count * *Here / *Anywhere : 0;
}
