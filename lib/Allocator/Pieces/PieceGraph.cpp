#include "Pieces/PieceGraph.h"
#include "Problem/TextFields.h"

#include "llvm/Support/raw_ostream.h"

using namespace dlhybrid;

/// The functions of this kind return what is wrong, or null.
static const char *checkLink(const PieceGraph &Graph, PieceId Id,
                             const Link &Joint) {
  if ((Joint.From == Id) == (Joint.To == Id) ||
      Graph.Pieces[Joint.From].Value != Graph.Pieces[Joint.To].Value)
    return "a link does not join it to another piece of its value";
  bool IsOnBorder =
      Joint.From == Id ||
      llvm::any_of(Graph.spansOf(Graph.Pieces[Id]),
                   [&](Span Points) { return Points.Begin == Joint.At; });
  if (!IsOnBorder)
    return "a link enters it where no span begins";
  // Making room relies on this.
  const Piece &Next = Graph.Pieces[Joint.To];
  if (Joint.isInsideInstruction() &&
      (Next.needsRegister() || Next.FoldConflict != NoId))
    return "what follows a read inside its instruction cannot go to memory";
  return nullptr;
}

static const char *checkPiece(const PieceGraph &Graph, PieceId Id) {
  const Piece &Part = Graph.Pieces[Id];
  if (Id < Graph.FirstPiece[Part.Value] ||
      Id >= Graph.FirstPiece[Part.Value + 1])
    return "it is not among its value's pieces";
  if (Part.Allowed & ~Graph.classColorsOf(Part.Value).Colors)
    return "it allows a color that its class lacks";
  if (Part.FirstSpan >= Part.EndSpan)
    return "it has no span";
  if (Part.FoldConflict != NoId &&
      Graph.Pieces[Part.FoldConflict].FoldConflict != Id)
    return "its fold conflict is one-sided";
  // Pieces with many spans have many links too.
  constexpr size_t LinksChecked = 64;
  for (LinkId Index : Graph.linksOf(Part).take_front(LinksChecked))
    if (const char *Fault = checkLink(Graph, Id, Graph.Links[Index]))
      return Fault;
  return nullptr;
}

static const char *checkValue(const PieceGraph &Graph, ValueId Id) {
  std::vector<Span> Spans;
  for (PieceId Each : Graph.piecesOf(Id))
    llvm::append_range(Spans, Graph.spansOf(Graph.Pieces[Each]));
  llvm::sort(Spans, [](Span A, Span B) { return A.Begin < B.Begin; });
  Point Reached = 0;
  for (Span Points : Spans)
    if (std::exchange(Reached, Points.End) > Points.Begin ||
        Points.Begin >= Points.End)
      return "its pieces are empty or overlap";
  const Value &TheValue = Graph.Input.Values[Id];
  for (OperandId Use = TheValue.FirstOperand; Use < TheValue.EndOperand;
       ++Use) {
    const Piece &Part = Graph.Pieces[Graph.PieceOfOperand[Use]];
    const Operand &Own = Graph.Input.Operands[Use];
    if (Part.Value != Id || (Part.Allowed & ~Own.Allowed) ||
        (Own.Fold == Folding::None && !Part.needsRegister()))
      return "a piece allows what its operand does not";
  }
  return nullptr;
}

llvm::Error PieceGraph::verify() const {
  for (PieceId Id = 0; Id < Pieces.size(); ++Id)
    if (const char *Fault = checkPiece(*this, Id))
      return llvm::createStringError("piece %u: %s", Id, Fault);
  for (ValueId Id = 0; Id < Summaries.size(); ++Id)
    if (const char *Fault = checkValue(*this, Id))
      return llvm::createStringError("value %u: %s", Id, Fault);
  return llvm::Error::success();
}

void PieceGraph::print(llvm::raw_ostream &Out, PieceId Id) const {
  using namespace text;
  const Piece &Part = Pieces[Id];
  Out << "p" << Id << " of v" << Part.Value
      << " live=" << listOf(AsSpan()).print(spansOf(Part))
      << " allowed=" << AsMask().print(Part.Allowed);
  if (Part.needsRegister())
    Out << " needs-register";
  for (LinkId Index : linksOf(Part))
    if (Links[Index].From == Id)
      Out << " ->p" << Links[Index].To << "@"
          << AsPoint().print(Links[Index].At);
}

LLVM_DUMP_METHOD void PieceGraph::dump() const {
  for (PieceId Id = 0; Id < Pieces.size(); ++Id) {
    print(llvm::errs(), Id);
    llvm::errs() << '\n';
  }
}
