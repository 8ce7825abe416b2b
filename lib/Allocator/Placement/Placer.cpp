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

void Placer::rip(ArrayRef<PieceId> Pieces) {
  for (PieceId Id : Pieces)
    State.set(Id, Place());
}

void Placer::restore(ArrayRef<Place> Places) {
  llvm::SmallVector<PieceId, 64> Changed;
  for (auto [Id, At] : llvm::enumerate(Places))
    if (!(State.placeOf(Id) == At))
      Changed.push_back(Id);
  rip(Changed);
  for (PieceId Id : Changed)
    State.set(Id, Places[Id]);
}

PieceId Placer::place(ArrayRef<PieceId> Pieces,
                      llvm::SmallVectorImpl<PieceId> &Moved) {
  rip(Pieces);
  if (Split.place(Pieces))
    return NoId;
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

bool Placer::replace(ArrayRef<PieceId> Seeds, Cost Limit) {
  Queue.clear();
  queueWindows(Seeds, 0);
  for (const Window &Each : Queue)
    rip(Each);
  size_t MaxWindows = Queue.size() + MaxKnockOns;
  llvm::SmallVector<PieceId, 8> Moved;
  for (size_t Next = 0; Next < Queue.size(); ++Next) {
    // Pieces that were forced into memory cost more now than they will.
    if (Queue.size() + MaxKnockOns == MaxWindows && State.total() > Limit)
      return false;
    Moved.clear();
    if (place(Queue[Next], Moved) != NoId)
      return false;
    if (Queue.size() < MaxWindows)
      queueWindows(Moved, Next + 1);
  }
  return State.total() <= Limit;
}

bool Placer::tryReplacing(ArrayRef<PieceId> Seeds, Cost Slack) {
  size_t Checkpoint = State.checkpoint();
  if (replace(Seeds, State.total() + Slack))
    return true;
  State.rollBack(Checkpoint);
  return false;
}
