#include "Placement/Assignment.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace dlhybrid;

/// Returns what is wrong, or null.
const char *Assignment::checkPlace(PieceId Id) const {
  const Piece &Part = Graph.Pieces[Id];
  Place At = Places[Id];
  if (!At.isPlaced())
    return "it has no place";
  if (!At.isRegister())
    return canBeInMemory(Part) ? nullptr : "it cannot be in memory";
  if (!(Part.Allowed & bitAt(At.Where)))
    return "its register is not allowed";
  if (At.IsStored && Part.Writes)
    return "it writes, yet its slot is up to date";
  for (LinkId Index : Graph.linksOf(Part))
    if (const Link &Joint = Graph.Links[Index];
        Joint.isInsideInstruction() && Places[Joint.From].Where != At.Where &&
        Joint.To == Id)
      return "it enters a register inside an instruction";
  return nullptr;
}

// Placing each piece once, with nothing to undo, must end in the same state.
const char *Assignment::checkBookkeeping() const {
  Assignment Fresh(Graph);
  for (auto [Id, At] : llvm::enumerate(Places)) {
    if (At.isRegister() &&
        !(Fresh.freeColors(Graph.Pieces[Id]) & bitAt(At.Where)))
      return "two pieces hold one lane";
    Fresh.set(Id, At);
  }
  if (Fresh.CodeCost != CodeCost || Fresh.ValueCosts != ValueCosts)
    return "the costs have drifted";
  if (Fresh.PiecesInMemory != PiecesInMemory || Fresh.SlotCount != SlotCount)
    return "the count of slots has drifted";
  for (auto [Right, Own] : llvm::zip(Fresh.Banks, Banks)) {
    if (Right.Used != Own.Used || Right.PiecesInLane != Own.PiecesInLane)
      return "the lanes in use have drifted";
    if (!(Right.Holders == Own.Holders))
      return "the holders of the lanes have drifted";
  }
  return nullptr;
}

llvm::Error Assignment::verify() const {
  for (PieceId Id = 0; Id < Places.size(); ++Id)
    if (const char *Fault = checkPlace(Id))
      return llvm::createStringError("piece %u: %s", Id, Fault);
  const char *Fault = checkBookkeeping();
  return Fault ? llvm::createStringError(Fault) : llvm::Error::success();
}

void Assignment::print(llvm::raw_ostream &Out) const {
  for (auto [Id, At] : llvm::enumerate(Places)) {
    Graph.print(Out, Id);
    if (At.isRegister())
      Out << " in " << unsigned{At.Where} << (At.IsStored ? " stored\n" : "\n");
    else
      Out << (At.isPlaced() ? " in memory\n" : " unplaced\n");
  }
  Out << "total " << total() << '\n';
}

LLVM_DUMP_METHOD void Assignment::dump() const { print(llvm::errs()); }
