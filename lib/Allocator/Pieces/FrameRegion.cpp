#include "Pieces/FrameRegion.h"

#include "dlhybrid/Allocator/FrameCut.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

/// A value that a loop would have to rebuild on every turn wants a register in
/// each block of a loop that reads it.
void addLoopConstant(const Problem &Input, const Value &Constant,
                     std::vector<int> &Change) {
  const Block *Last = nullptr;
  for (OperandId Id = Constant.FirstOperand; Id < Constant.EndOperand; ++Id) {
    const Operand &Use = Input.Operands[Id];
    if (Last && Use.At <= Last->Exit)
      continue;
    Last = &*llvm::partition_point(
        Input.Blocks, [&](const Block &Each) { return Each.Exit < Use.At; });
    if (Use.Reads && Last->LoopDepth) {
      ++Change[Last->span().Begin];
      --Change[Last->span().End];
    }
  }
}

/// Marks the blocks in which the caller-saved registers run out.
void markCrowdedBlocks(const Problem &Input, bool WithConstants,
                       std::vector<bool> &NeedsFrame) {
  for (auto [BankIndex, TheBank] : llvm::enumerate(Input.Banks)) {
    std::vector<int> Change(readPoint(Input.positionCount()) + 1);
    for (const Value &Each : Input.Values) {
      if (Input.Classes[Each.Class].Bank != BankIndex)
        continue;
      if (Each.Rematerialize != Remat::Never) {
        if (WithConstants)
          addLoopConstant(Input, Each, Change);
        continue;
      }
      for (uint32_t Id = Each.FirstSegment; Id < Each.EndSegment; ++Id) {
        ++Change[Input.Segments[Id].Begin];
        --Change[Input.Segments[Id].End];
      }
    }
    int Room = TheBank.LaneNames.size() - llvm::popcount(TheBank.CalleeSaved);
    for (auto [Id, Each] : llvm::enumerate(Input.Blocks))
      for (Point At = Each.span().Begin; At < Each.span().End; ++At) {
        Room -= Change[At];
        if (Room < 0)
          NeedsFrame[Id] = true;
      }
  }
}

/// The nearest block that dominates all the marked ones, or NoId.
BlockId commonDominator(const Problem &Input, const std::vector<bool> &Marked) {
  auto First = llvm::find(Marked, true);
  if (First == Marked.end())
    return NoId;
  // Number the first block's dominators upwards. Every other block takes the
  // number at which its own dominators join them.
  std::vector<BlockId> Chain;
  std::vector<uint32_t> Joins(Marked.size(), NoId);
  for (BlockId Id = First - Marked.begin(); Id != NoId;
       Id = Input.Blocks[Id].Dominator) {
    Joins[Id] = Chain.size();
    Chain.push_back(Id);
  }
  uint32_t Highest = 0;
  for (BlockId Id = 0; Id < Marked.size(); ++Id) {
    if (!Marked[Id])
      continue;
    BlockId Known = Id;
    while (Known != NoId && Joins[Known] == NoId)
      Known = Input.Blocks[Known].Dominator;
    if (Known == NoId)
      return NoId;
    for (BlockId Step = Id; Step != Known; Step = Input.Blocks[Step].Dominator)
      Joins[Step] = Joins[Known];
    Highest = std::max(Highest, Joins[Id]);
  }
  return Chain[Highest];
}

/// The blocks that Start dominates, if they have a single way out.
std::optional<FrameRegion> regionFrom(const Problem &Input, BlockId Start) {
  FrameRegion Region{Start, Input.Blocks[Start].Frequency,
                     std::vector<bool>(Input.Blocks.size())};
  Region.Blocks[Start] = true;
  std::vector<BlockId> Pending{Start};
  BlockId Follower = NoId;
  unsigned WaysOut = 0;
  while (!Pending.empty() && WaysOut <= 1) {
    const Block &Current = Input.Blocks[Pending.back()];
    Pending.pop_back();
    WaysOut += Current.Successors.empty();
    for (BlockId Next : Current.Successors) {
      BlockId Dominator = Input.Blocks[Next].Dominator;
      if (Region.Blocks[Next] || Next == Follower)
        continue;
      // A block is reached only after its dominator.
      if (Dominator != NoId && Region.Blocks[Dominator]) {
        Region.Blocks[Next] = true;
        Pending.push_back(Next);
      } else {
        Follower = Next;
        ++WaysOut;
      }
    }
  }
  if (WaysOut != 1)
    return std::nullopt;
  return Region;
}

/// A problem has no frequencies of edges. An edge is as frequent as a block
/// that has no other way in, and the rest share what their source has left.
void addEdges(const Problem &Input, FrameGraph &Graph) {
  std::vector<unsigned> WaysIn(Input.Blocks.size());
  for (const Block &Each : Input.Blocks)
    for (BlockId Next : Each.Successors)
      ++WaysIn[Next];
  for (auto [Id, Each] : llvm::enumerate(Input.Blocks)) {
    float Left = Each.Frequency, Joins = 0;
    for (BlockId Next : Each.Successors)
      if (WaysIn[Next] == 1)
        Left -= Input.Blocks[Next].Frequency;
      else
        Joins += Input.Blocks[Next].Frequency;
    float Share = Joins > 0 ? std::clamp(Left / Joins, 0.0F, 1.0F) : 0;
    for (BlockId Next : Each.Successors) {
      float Runs = Input.Blocks[Next].Frequency;
      auto From = static_cast<BlockId>(Id);
      Graph.Edges.push_back(
          {From, Next, WaysIn[Next] == 1 ? Runs : Runs * Share});
      if (Input.Blocks[Next].IsAbnormal)
        Graph.Ties.emplace_back(From, Next);
    }
  }
}

std::optional<FrameRegion> cheapestRegion(const Problem &Input,
                                          const std::vector<bool> &NeedsFrame) {
  FrameGraph Graph;
  Graph.Nodes.reserve(Input.Blocks.size());
  Graph.Edges.reserve(2 * Input.Blocks.size());
  for (auto [Each, Needs] : llvm::zip(Input.Blocks, NeedsFrame))
    Graph.Nodes.push_back({Needs, Each.Successors.empty() && !Needs});
  addEdges(Input, Graph);
  std::optional<FrameCut> Cut = findFrameCut(Graph);
  if (!Cut)
    return std::nullopt;
  FrameRegion Region;
  Region.Prologue = llvm::find(Cut->IsFramed, true) - Cut->IsFramed.begin();
  Region.Copies = Cut->Prologues;
  Region.Frequency = Cut->Frequency;
  Region.Blocks = std::move(Cut->IsFramed);
  return Region;
}

} // namespace

bool FrameRegion::holds(const Problem &Input, Position At) const {
  auto IsBefore = [&](const Block &Each) { return Each.Exit < At; };
  return Blocks.empty() ||
         Blocks[llvm::partition_point(Input.Blocks, IsBefore) -
                Input.Blocks.begin()];
}

std::optional<FrameRegion>
dlhybrid::findShrinkWrappedRegion(const Problem &Input) {
  if (!Input.CanShrinkWrap || Input.Blocks.size() < 2 ||
      Input.Blocks.front().NeedsFrame)
    return std::nullopt;
  std::vector<bool> NeedsFrame;
  NeedsFrame.reserve(Input.Blocks.size());
  for (const Block &Each : Input.Blocks)
    NeedsFrame.push_back(Each.NeedsFrame || Each.IsAbnormal);
  if (Input.CanPlaceFrameFreely) {
    std::vector<bool> WantsFrame = NeedsFrame;
    markCrowdedBlocks(Input, /*WithConstants=*/true, WantsFrame);
    std::optional<FrameRegion> Roomy = cheapestRegion(Input, WantsFrame);
    if (Roomy || WantsFrame == NeedsFrame)
      return Roomy;
    markCrowdedBlocks(Input, /*WithConstants=*/false, NeedsFrame);
    return WantsFrame == NeedsFrame ? Roomy : cheapestRegion(Input, NeedsFrame);
  }
  markCrowdedBlocks(Input, /*WithConstants=*/false, NeedsFrame);

  // The limit keeps this linear in a function of nested conditions.
  unsigned TriesLeft = 16;
  for (BlockId Start = commonDominator(Input, NeedsFrame);
       Start != NoId && Start != 0 && TriesLeft;
       Start = Input.Blocks[Start].Dominator) {
    if (Input.Blocks[Start].LoopDepth || Input.Blocks[Start].IsAbnormal)
      continue;
    if (Input.Blocks[Start].Frequency >= 1)
      break;
    if (auto Region = regionFrom(Input, Start))
      return Region;
    --TriesLeft;
  }
  return std::nullopt;
}
