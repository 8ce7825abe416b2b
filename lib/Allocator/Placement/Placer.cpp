#include "Placement/Placer.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;
using llvm::ArrayRef;

/// How far a window reaches past its seeds, in pieces.
static constexpr size_t WindowMargin = 16;
/// How many further values a mutation may disturb and place again.
static constexpr size_t MaxKnockOns = 6;

Placer::Placer(Assignment &State)
    : State(State), Split(State), Query(State), Matcher(State, Query),
      InWindow(State.Graph.Pieces.size()) {}

Window Placer::windowAround(ArrayRef<PieceId> Seeds) {
  const PieceGraph &Graph = State.Graph;
  ValueId Id = Graph.Pieces[Seeds.front()].Value;
  size_t Wanted = WindowMargin + Seeds.size();
  if (Graph.pieceCount(Id) <= Wanted + Wanted / 2)
    return wholeValue(Graph, Id);

  Window Pieces;
  auto Add = [&](PieceId Each) {
    if (!InWindow[Each]) {
      InWindow[Each] = true;
      Pieces.push_back(Each);
    }
  };
  llvm::for_each(Seeds, Add);
  for (size_t Next = 0; Next < Pieces.size(); ++Next)
    for (LinkId Index : Graph.linksOf(Graph.Pieces[Pieces[Next]])) {
      const Link &Joint = Graph.Links[Index];
      PieceId Other = Joint.other(Pieces[Next]);
      if (Pieces.size() < Wanted ||
          (Joint.isInsideInstruction() && Other == Joint.To))
        Add(Other);
    }
  for (PieceId Each : Pieces)
    InWindow[Each] = false;
  std::sort(Pieces.begin(), Pieces.end());
  State.addWork(Pieces.size());
  return Pieces;
}

void Placer::restore(ArrayRef<Place> Places) {
  llvm::SmallVector<PieceId, 64> Changed;
  for (auto [Id, At] : llvm::enumerate(Places))
    if (!(State.placeOf(Id) == At))
      Changed.push_back(Id);
  for (PieceId Id : Changed)
    State.set(Id, Place());
  for (PieceId Id : Changed)
    State.set(Id, Places[Id]);
}

PieceId Placer::place(ArrayRef<PieceId> Pieces,
                      llvm::SmallVectorImpl<PieceId> &Moved) {
  State.rip(Pieces);
  return Split.place(Pieces) ? NoId : placeByForce(Pieces, Moved);
}

PieceId Placer::placeByForce(ArrayRef<PieceId> Pieces,
                             llvm::SmallVectorImpl<PieceId> &Moved) {
  LaneMask Banned = Split.Banned[State.Graph.Pieces[Pieces.front()].Bank];
  if (PieceId Unmatched = Matcher.makeRoom(Pieces, Banned, Moved);
      Unmatched != NoId)
    return Unmatched;
  return Split.place(Pieces) ? NoId : Pieces.front();
}

// A value that is still waiting keeps the window that it has.
void Placer::queueWindows(ArrayRef<PieceId> Seeds, size_t FirstPending) {
  const std::vector<Piece> &Pieces = State.Graph.Pieces;
  llvm::SmallVector<PieceId, 32> Rest(Seeds), Own;
  while (!Rest.empty()) {
    ValueId Id = Pieces[Rest.front()].Value;
    Own.clear();
    llvm::erase_if(Rest, [&](PieceId Each) {
      if (Pieces[Each].Value == Id)
        Own.push_back(Each);
      return Pieces[Each].Value == Id;
    });
    State.addWork(Rest.size() / 8);
    if (llvm::none_of(llvm::drop_begin(Queue, FirstPending),
                      [&](const Window &Waiting) {
                        return Pieces[Waiting.front()].Value == Id;
                      }))
      Queue.push_back(windowAround(Own));
  }
}

// Most mutations fail, and then their last window need not be placed. One more
// save can make the frame cheaper, by taking the place of its padding.
bool Placer::mustExceed(ArrayRef<PieceId> Pieces, ArrayRef<Place> Proposal,
                        Cost Limit) const {
  Cost Saves = State.costOfSaving(State.Graph.Pieces[Pieces.front()].Bank, 1);
  return State.total() + Split.costOf(Proposal) + std::min<Cost>(Saves, 0) >
         Limit;
}

bool Placer::replace(ArrayRef<PieceId> Seeds, Cost Limit) {
  Queue.clear();
  queueWindows(Seeds, 0);
  for (const Window &Each : Queue)
    State.rip(Each);
  size_t Seeded = Queue.size();
  bool HasForced = false;
  llvm::SmallVector<PieceId, 8> Moved;
  for (size_t Next = 0; Next < Queue.size(); ++Next) {
    // Pieces that were forced into memory cost more now than they will.
    if (Queue.size() == Seeded && State.total() > Limit)
      return false;
    const Window &Pieces = Queue[Next];
    if (HasForced)
      State.rip(Pieces);
    if (ArrayRef<Place> Proposal = Split.propose(Pieces); !Proposal.empty()) {
      if (Next + 1 == Queue.size() && mustExceed(Pieces, Proposal, Limit))
        return false;
      State.fill(Pieces, Proposal);
      continue;
    }
    HasForced = true;
    Moved.clear();
    if (placeByForce(Pieces, Moved) != NoId)
      return false;
    if (Queue.size() < Seeded + MaxKnockOns)
      queueWindows(Moved, Next + 1);
  }
  return State.total() <= Limit;
}

bool Placer::tryReplacing(ArrayRef<PieceId> Seeds, Cost Slack) {
  auto Checkpoint = State.checkpoint();
  if (replace(Seeds, State.total() + Slack))
    return true;
  State.rollBack(Checkpoint);
  return false;
}
