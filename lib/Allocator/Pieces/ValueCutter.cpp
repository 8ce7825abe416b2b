#include "Pieces/ValueCutter.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

uint32_t Fragments::leaderOf(uint32_t Index) {
  while (Parts[Index].Parent != Index)
    Index = Parts[Index].Parent = Parts[Parts[Index].Parent].Parent;
  return Index;
}

void Fragments::join(uint32_t A, uint32_t B) {
  A = leaderOf(A);
  B = leaderOf(B);
  Parts[std::max(A, B)].Parent = std::min(A, B);
}

void Fragments::flatten() {
  for (Fragment &Each : Parts)
    Each.Parent = Parts[Each.Parent].Parent;
}

ValueCutter::ValueCutter(const Problem &Input, const FixedInterference &Fixed,
                         Tracts Areas, Confinement Confined)
    : Input(Input), Fixed(Fixed), Areas(std::move(Areas)), Bans(Input),
      Confined(Confined), IsCoarse(Input.Values.size()),
      EntryFragment(Input.Blocks.size(), NoId) {
  BlockAt.reserve(Input.positionCount());
  for (auto [Id, Each] : llvm::enumerate(Input.Blocks))
    BlockAt.resize(Each.Exit + 1, Id);
  chooseCoarseValues();
}

// Some edge or ban forces a register on such a value, and that must spread no
// further.
bool ValueCutter::isPinned(const Value &TheValue) const {
  bool IsConfined = Bans.confines(TheValue);
  for (OperandId Index = TheValue.FirstOperand; Index < TheValue.EndOperand;
       ++Index) {
    const Operand &Use = Input.Operands[Index];
    const Block &Home = Input.Blocks[BlockAt[Use.At]];
    Position Last = std::min(Home.Exit, Home.AbnormalExit);
    if (Use.Fold == Folding::None &&
        (Use.At > Last || (Use.At == Last && Use.Writes)))
      return true;
    if (IsConfined && Bans.bansFold(TheValue, Use))
      return true;
  }
  return false;
}

// Values times blocks is quadratic, so past a budget the values that pass
// through most blocks per operand get a single piece for all those blocks.
void ValueCutter::chooseCoarseValues() {
  constexpr uint64_t BlocksPerPosition = 3, BlocksForFree = 50000;
  uint64_t Budget = BlocksPerPosition * BlockAt.size() + BlocksForFree;
  auto BlocksOf = [&](llvm::ArrayRef<Span> Segments) {
    uint64_t Count = 0;
    for (Span Each : Segments)
      Count +=
          BlockAt[positionOf(Each.End - 1)] - BlockAt[positionOf(Each.Begin)];
    return Count;
  };
  uint64_t Total = BlocksOf(Input.Segments);
  BlocksToCut = std::min(Budget, Total);
  if (Total <= Budget)
    return;
  struct Extent {
    ValueId Id;
    uint64_t Blocks, Operands;
  };
  std::vector<Extent> Extents;
  for (auto [Id, Each] : llvm::enumerate(Input.Values)) {
    uint64_t Blocks = BlocksOf(Input.segmentsOf(Each));
    if (Blocks && !isPinned(Each))
      Extents.push_back({static_cast<ValueId>(Id), Blocks,
                         Each.EndOperand - Each.FirstOperand + 1});
  }
  llvm::stable_sort(Extents, [](const Extent &A, const Extent &B) {
    return A.Blocks * B.Operands > B.Blocks * A.Operands;
  });
  for (const Extent &Each : Extents) {
    if (Total <= Budget)
      break;
    IsCoarse[Each.Id] = true;
    Total -= Each.Blocks;
  }
}

const Fragments &ValueCutter::cut(ValueId Id) {
  const Value &TheValue = Input.Values[Id];
  Result.Parts.clear();
  Result.Cuts.clear();
  Result.OfOperand.clear();
  findLiveBlocks(TheValue, IsCoarse[Id]);
  NextOperand = TheValue.FirstOperand;
  IsPinned = LiveBlocks.size() > 1 && isPinned(TheValue);
  ConfinedValue = Bans.confines(TheValue) ? &TheValue : nullptr;
  bool UsesTracts = LiveBlocks.size() >= Tracts::LeastBlocks && !IsPinned &&
                    !ConfinedValue && !IsCoarse[Id];
  if (UsesTracts)
    for (OperandId Each : llvm::seq(TheValue.FirstOperand, TheValue.EndOperand))
      Areas.visit(Id, BlockAt[Input.Operands[Each].At]);
  for (LiveBlock &Live : LiveBlocks)
    if (!UsesTracts || !passThrough(Live, Id))
      cutBlock(Live, TheValue, IsCoarse[Id]);
  joinEdges(IsCoarse[Id]);
  joinPinnedReads(TheValue);
  if (ConfinedValue)
    joinAcrossBans(TheValue);
  orderByFlow();
  for (const LiveBlock &Live : LiveBlocks)
    EntryFragment[Live.Id] = NoId;
  return Result;
}

void ValueCutter::findLiveBlocks(const Value &TheValue, bool Coarse) {
  LiveBlocks.clear();
  SkippedSpans.clear();
  OperandId Ahead = TheValue.FirstOperand;
  for (uint32_t Index = TheValue.FirstSegment; Index < TheValue.EndSegment;
       ++Index) {
    Span Segment = Input.Segments[Index];
    for (Point At = Segment.Begin; At < Segment.End;) {
      BlockId Id = BlockAt[positionOf(At)];
      const Block &Each = Input.Blocks[Id];
      bool LiveIn = At == Each.span().Begin;
      if (Coarse && LiveIn) {
        while (Ahead < TheValue.EndOperand &&
               Input.Operands[Ahead].At < Each.Entry)
          ++Ahead;
        Point End = Segment.End;
        if (Ahead < TheValue.EndOperand) {
          const Block &Home = Input.Blocks[BlockAt[Input.Operands[Ahead].At]];
          End = std::min(End, Home.span().Begin);
        }
        if (End > At) {
          SkippedSpans.push_back({At, End});
          At = End;
          continue;
        }
      }
      if (LiveBlocks.empty() || LiveBlocks.back().Id != Id)
        LiveBlocks.push_back({Id, LiveIn, false, NoId});
      if (LiveIn)
        EntryFragment[Id] = 0;
      At = Each.span().End;
      LiveBlocks.back().LiveOut = Segment.End >= At;
    }
  }
}

Position ValueCutter::lastMovePosition(const Block &TheBlock,
                                       bool Coarse) const {
  if (TheBlock.AbnormalExit == NoId)
    return TheBlock.Exit;
  for (BlockId Next : TheBlock.Successors)
    if (Input.Blocks[Next].IsAbnormal &&
        (Coarse || EntryFragment[Next] != NoId))
      return TheBlock.AbnormalExit;
  return TheBlock.Exit;
}

inline uint32_t ValueCutter::append(Point End) {
  assert(Cursor < End && "a fragment is empty");
  uint32_t Index = Result.Parts.size();
  Result.Parts.push_back({{Cursor, End}, CurrentBlock, Index});
  if (Open != NoId)
    Result.Cuts.push_back({Open, Index, Cursor});
  Cursor = End;
  return Open = Index;
}

// A value must be able to wait in its register until a call, since the register
// that takes it across may be busy until then. More cuts were measured to cost
// time and gain nothing.
void ValueCutter::cutGap(Point End) {
  if (Open == NoId || Cursor >= End)
    return;
  if (ConfinedValue)
    cutConfinedGap(End);
  if (Point Call = Fixed.firstClobber({Cursor, End}); Call > Cursor)
    append(Call);
  if (Cursor < End)
    append(End);
}

// Cuts at each border of a ban, and at each position where only a copy can
// help.
void ValueCutter::cutConfinedGap(Point End) {
  while (true) {
    Position Here = positionOf(Cursor);
    Point Next = Confined == Confinement::AnyRegister &&
                         Bans.bansMove(*ConfinedValue, Here + 1)
                     ? readPoint(Here + 1)
                     : Bans.nextBorder({Cursor, End});
    if (Next >= End)
      return;
    if (Point Call = Fixed.firstClobber({Cursor, Next});
        Cursor < Call && Call < Next)
      append(Call);
    append(Next);
  }
}

// A short block that the value only passes through needs one place to move.
void ValueCutter::cutLastGap(Point End) {
  constexpr Point ShortBlock = 64;
  if (!IsPinned && !ConfinedValue && Open != NoId &&
      Open == EntryFragment[CurrentBlock] && End - Cursor < ShortBlock &&
      Fixed.firstClobber({Cursor, End}) == End)
    Cursor = Result.Parts[Open].Points.End = End;
  cutGap(End);
}

void ValueCutter::cutOperand(const Operand &TheOperand) {
  Point Read = readPoint(TheOperand.At), Write = writePoint(TheOperand.At);
  if (TheOperand.Reads)
    cutGap(Read);
  else
    Open = NoId;
  Cursor = TheOperand.Reads || TheOperand.WritesEarly ? Read : Write;
  Result.OfOperand.push_back(append(TheOperand.Writes ? Write + 1 : Write));
  if (!TheOperand.LivesOn)
    Open = NoId;
}

void ValueCutter::cutBlock(LiveBlock &Live, const Value &TheValue,
                           bool Coarse) {
  const Block &TheBlock = Input.Blocks[Live.Id];
  CurrentBlock = Live.Id;
  Open = NoId;
  Cursor = readPoint(TheBlock.Entry);
  if (Live.LiveIn)
    EntryFragment[Live.Id] = append(Cursor + 2);

  Position Last =
      Live.LiveOut ? lastMovePosition(TheBlock, Coarse) : TheBlock.Exit;
  auto NextIsAtMost = [&](Position Limit) {
    return NextOperand < TheValue.EndOperand &&
           Input.Operands[NextOperand].At <= Limit;
  };
  for (; NextIsAtMost(Last); ++NextOperand)
    cutOperand(Input.Operands[NextOperand]);
  // A terminator's dead write reaches the end of the block too.
  Point End = TheBlock.span().End;
  Live.LiveOut &= Open != NoId || Cursor < End;
  if (!Live.LiveOut)
    return;

  // No move fits after Last, so the rest of the block is one fragment.
  cutLastGap(readPoint(Last));
  if (Open != NoId && Cursor > writePoint(Last)) {
    Result.Parts[Open].Points.End = End;
  } else {
    if (Open == NoId)
      Cursor = NextIsAtMost(TheBlock.Exit)
                   ? std::max(Cursor, readPoint(Last + 1))
                   : End - 1;
    append(End);
  }
  Live.ExitFragment = Open;
  for (; NextIsAtMost(TheBlock.Exit); ++NextOperand)
    Result.OfOperand.push_back(Open);
}

/// Returns false, having done nothing, unless a tract spares the block a cut.
bool ValueCutter::passThrough(LiveBlock &Live, ValueId Id) {
  bool CutsEntry = Areas.cutsEntry(Id, Live.Id);
  bool CutsExit = Areas.cutsExit(Id, Live.Id);
  if ((CutsEntry && CutsExit) || !Live.LiveIn || !Live.LiveOut)
    return false;
  const Block &TheBlock = Input.Blocks[Live.Id];
  Span Whole = TheBlock.span();
  CurrentBlock = Live.Id;
  Open = NoId;
  Cursor = Whole.Begin;
  Point Last = readPoint(lastMovePosition(TheBlock, /*Coarse=*/false));
  EntryFragment[Live.Id] = append(CutsEntry  ? Cursor + 2
                                  : CutsExit ? Last
                                             : Whole.End);
  if (Cursor < Whole.End)
    append(Whole.End);
  Live.ExitFragment = Open;
  return true;
}

// No edge is split, so both ends of an edge must agree.
void ValueCutter::joinEdges(bool Coarse) {
  if (!Coarse) {
    for (const LiveBlock &Live : LiveBlocks)
      if (Live.LiveOut)
        for (BlockId Next : Input.Blocks[Live.Id].Successors)
          if (EntryFragment[Next] != NoId)
            Result.join(Live.ExitFragment, EntryFragment[Next]);
    return;
  }
  uint32_t Everywhere = NoId;
  auto Add = [&](uint32_t Fragment) {
    if (Everywhere == NoId)
      Everywhere = Fragment;
    else if (Fragment != NoId)
      Result.join(Everywhere, Fragment);
  };
  for (const LiveBlock &Live : LiveBlocks) {
    Add(EntryFragment[Live.Id]);
    Add(Live.ExitFragment);
  }
  for (Span Points : SkippedSpans) {
    Open = NoId;
    Cursor = Points.Begin;
    CurrentBlock = BlockAt[positionOf(Cursor)];
    Add(append(Points.End));
  }
}

// A read can only keep its register or drop it. Where what follows cannot be in
// memory, there is no choice, and so no cut.
void ValueCutter::joinPinnedReads(const Value &TheValue) {
  if (LiveBlocks.size() == 1 && !LiveBlocks.front().LiveOut)
    return;
  llvm::SmallVector<uint32_t, 4> Pinned;
  for (auto [Index, Fragment] : llvm::enumerate(Result.OfOperand)) {
    const Operand &Use = Input.Operands[TheValue.FirstOperand + Index];
    const Fragments::Fragment &Part = Result.Parts[Fragment];
    if (Use.Fold == Folding::None &&
        Part.Points.End == Input.Blocks[Part.Block].span().End)
      Pinned.push_back(Result.leaderOf(Fragment));
  }
  if (Pinned.empty())
    return;
  llvm::sort(Pinned);
  llvm::SmallVector<Fragments::Cut, 4> Useless;
  for (const Fragments::Cut &Each : Result.Cuts)
    if (Each.At % 2 && llvm::binary_search(Pinned, Result.leaderOf(Each.To)))
      Useless.push_back(Each);
  for (const Fragments::Cut &Each : Useless)
    Result.join(Each.From, Each.To);
}

// Fragments with no store or reload between them are all in memory or all in
// registers. Joining them keeps it true that any choice of places is legal.
void ValueCutter::joinAcrossBans(const Value &TheValue) {
  const RegisterClass &Class = Input.Classes[TheValue.Class];
  auto IsBanned = [&](const Fragments::Cut &Each) {
    return Bans.bansMove(TheValue, positionOf(Each.At));
  };
  Fragments Groups = Result;
  for (const Fragments::Cut &Each : Result.Cuts)
    if (IsBanned(Each))
      Groups.join(Each.From, Each.To);
  std::vector<bool> NeedsRegister(Result.Parts.size(), !Class.CanSpill);
  for (auto [Index, Fragment] : llvm::enumerate(Result.OfOperand)) {
    const Operand &Use = Input.Operands[TheValue.FirstOperand + Index];
    if (Use.Fold == Folding::None || Bans.bansFold(TheValue, Use)) {
      NeedsRegister[Groups.leaderOf(Fragment)] = true;
      Result.Parts[Fragment].IsConfined = Bans.bansFold(TheValue, Use);
    }
  }

  bool MayCopy = Confined == Confinement::AnyRegister && Class.CanCopy;
  for (const Fragments::Cut &Each : Result.Cuts) {
    bool IsNeeded = NeedsRegister[Groups.leaderOf(Each.To)];
    bool IsInsideInstruction = Each.At % 2;
    if (IsNeeded && IsBanned(Each))
      Result.Parts[Each.From].IsConfined = Result.Parts[Each.To].IsConfined =
          true;
    if (IsInsideInstruction ? IsNeeded || IsBanned(Each)
                            : IsBanned(Each) && !(IsNeeded && MayCopy))
      Result.join(Each.From, Each.To);
  }
  for (uint32_t Index = 0; Index < Result.Parts.size(); ++Index)
    Result.Parts[Index].IsConfined |= !Class.CanSpill;
}

// PlacementProblem carries information along this order, and converges far
// sooner in reverse post-order than in the order of the layout.
void ValueCutter::orderByFlow() {
  uint32_t Count = Result.Parts.size();
  llvm::SmallVectorImpl<uint32_t> &Order = Result.FlowOrder;
  Order.clear();
  if (LiveBlocks.size() == 1 && !LiveBlocks.front().LiveOut && !ConfinedValue) {
    llvm::append_range(Order, llvm::seq(Count));
    return;
  }
  Result.flatten();
  auto LeaderOf = [&](uint32_t Index) { return Result.Parts[Index].Parent; };
  FirstCut.assign(Count, NoId);
  NextCut.resize_for_overwrite(Result.Cuts.size());
  for (auto [Index, Each] : llvm::enumerate(Result.Cuts))
    NextCut[Index] = std::exchange(FirstCut[LeaderOf(Each.From)], Index);
  IsVisited.assign(Count, false);
  auto Visit = [&](uint32_t Fragment) {
    uint32_t Leader = LeaderOf(Fragment);
    if (!IsVisited[Leader])
      Path.push_back(Leader);
    IsVisited[Leader] = true;
  };
  for (uint32_t Root = 0; Root < Count; ++Root)
    for (Visit(Root); !Path.empty();) {
      uint32_t &Cut = FirstCut[Path.back()];
      if (Cut != NoId) {
        Visit(Result.Cuts[std::exchange(Cut, NextCut[Cut])].To);
      } else {
        Order.push_back(Path.back());
        Path.pop_back();
      }
    }
  std::reverse(Order.begin(), Order.end());
}
