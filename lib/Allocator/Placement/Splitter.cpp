// Each piece of the window becomes a node that chooses between memory and the
// registers that are free for it. Each link becomes an edge, priced by the
// store, copy or reload that its two ends would call for. Pieces outside the
// window stay where they are. PlacementProblem then looks for the cheapest
// choices: first among the registers that need no further save, and then with
// one more, which is taken if it gains more than its save costs.
#include "Placement/Splitter.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace dlhybrid;
using llvm::ArrayRef;

Window dlhybrid::wholeValue(const PieceGraph &Graph, ValueId Id) {
  Window Pieces;
  Pieces.resize_for_overwrite(Graph.pieceCount(Id));
  std::iota(Pieces.begin(), Pieces.end(), Graph.FirstPiece[Id]);
  return Pieces;
}

Splitter::Splitter(Assignment &State)
    : Banned(State.Graph.Input.Banks.size()), Granted(Banned.size()),
      State(State), Graph(State.Graph), NodeOf(Graph.Pieces.size(), NoId) {}

void Splitter::describe(ArrayRef<PieceId> Pieces, bool IgnoreOthers) {
  assert(llvm::is_sorted(Pieces) &&
         Graph.Pieces[Pieces.front()].Value ==
             Graph.Pieces[Pieces.back()].Value &&
         "a window is sorted, and of one value");
  Choices.clear();
  Free.clear();
  for (auto [Index, Id] : llvm::enumerate(Pieces))
    NodeOf[Id] = Index;
  for (PieceId Id : Pieces) {
    const Piece &Part = Graph.Pieces[Id];
    Free.push_back(IgnoreOthers ? Part.Allowed : State.freeColors(Part));
    PlacementProblem::Node &Node = Choices.addNode();
    // A value that needs no store might as well count as stored.
    Node.MayBeStored = !Part.Writes;
    Node.MayBeUnstored =
        Part.Writes ||
        Graph.Input.Values[Part.Value].Rematerialize == Remat::Never;
    Node.Weight = Part.Weight;
    Node.RegisterPrice = Part.RegisterPrice;
    Node.MemoryPrice = IgnoreOthers || State.canBeInMemory(Part)
                           ? Part.MemoryPrice
                           : Forbidden;
    if (Part.Affinity != NoId) {
      const Affinity &Copy = Graph.Affinities[Part.Affinity];
      if ((!IgnoreOthers || Copy.Partner == NoId) &&
          State.partnerLane(Copy) != NoId) {
        Node.Wanted = State.wantedColors(Part);
        Node.CopyPrice = Copy.Copy;
      }
    }
    for (LinkId Index : Graph.linksOf(Part)) {
      const Link &Joint = Graph.Links[Index];
      PieceId Other = Joint.other(Id);
      if (NodeOf[Other] == NoId) {
        if (State.placeOf(Other).isPlaced())
          Choices.addBorder(Joint, Joint.To == Id, State.placeOf(Other));
      } else if (Other < Id) {
        Choices.addEdge(Joint, Joint.To == Id, NodeOf[Other]);
      }
    }
  }
  for (PieceId Id : Pieces)
    NodeOf[Id] = NoId;
  State.addWork(Pieces.size() + Choices.linkCount() / 2);
}

bool Splitter::solve(ArrayRef<PieceId> Pieces, LaneMask Excluded,
                     Solution &Result) {
  const ClassColors &Colors =
      Graph.classColorsOf(Graph.Pieces[Pieces.front()].Value);
  LaneMask CalleeSaved = Graph.Input.Banks[Colors.Class->Bank].CalleeSaved;
  ColorMask Usable = ~Colors.colorsTouching(Excluded);
  for (auto [Index, Mask] : llvm::enumerate(Free))
    Choices.node(Index).Free = Mask & Usable;
  Result.resize_for_overwrite(Pieces.size());
  PlacementProblem::Outcome Found =
      Choices.solve(~Colors.colorsTouching(CalleeSaved), Result);
  State.addWork(Found.Work);
  return Found.IsFeasible;
}

// Unused callee-saved registers are all alike, apart from what the pieces
// allow.
LaneMask Splitter::nextLanesToSave(ArrayRef<PieceId> Pieces,
                                   LaneMask Unsaved) const {
  const ClassColors &Colors =
      Graph.classColorsOf(Graph.Pieces[Pieces.front()].Value);
  ColorMask Best = Colors.colorsTouching(Unsaved);
  bool IsUseful = false;
  for (ColorMask Mask : Free)
    if (Mask & Best) {
      Best &= Mask;
      IsUseful = true;
    }
  return IsUseful ? Colors.lanesOf(*BitsOf(Best)) & Unsaved : 0;
}

ArrayRef<Place> Splitter::propose(ArrayRef<PieceId> Pieces) {
  assert(
      llvm::none_of(Pieces,
                    [&](PieceId Id) { return State.placeOf(Id).isPlaced(); }) &&
      "rip the window up first");
  unsigned BankIndex = Graph.Pieces[Pieces.front()].Bank;
  LaneMask Avoided = Banned[BankIndex];
  LaneMask Unsaved =
      State.unsavedLanes(BankIndex) & ~Granted[BankIndex] & ~Avoided;
  describe(Pieces, /*IgnoreOthers=*/false);
  const Solution *Best =
      solve(Pieces, Avoided | Unsaved, Plain) ? &Plain : nullptr;

  if (LaneMask More = MaySave ? nextLanesToSave(Pieces, Unsaved) : 0) {
    Cost Saves =
        std::max<Cost>(State.costOfSaving(BankIndex, llvm::popcount(More)), 0);
    Cost Limit = Best ? Choices.costOf(Plain) - Saves : INT64_MAX;
    if (Limit > 0 && solve(Pieces, Avoided | (Unsaved & ~More), Saving) &&
        Choices.costOf(Saving) < Limit)
      Best = &Saving;
    if (!Best && solve(Pieces, Avoided, Saving))
      Best = &Saving;
  }
  return Best ? ArrayRef<Place>(*Best) : ArrayRef<Place>();
}

bool Splitter::place(ArrayRef<PieceId> Pieces) {
  ArrayRef<Place> Proposal = propose(Pieces);
  if (!Proposal.empty())
    State.fill(Pieces, Proposal);
  return !Proposal.empty();
}

Cost Splitter::idealCost(ValueId Id) {
  Window Pieces = wholeValue(Graph, Id);
  describe(Pieces, /*IgnoreOthers=*/true);
  return solve(Pieces, /*Excluded=*/0, Plain) ? Choices.costOf(Plain) : 0;
}
