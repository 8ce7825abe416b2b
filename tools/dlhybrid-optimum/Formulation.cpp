#include "Formulation.h"
#include "Optimum.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

using namespace dlhybrid;

Formulation::Formulation(const PieceGraph &Graph) : Graph(Graph) {
  addPlaces();
  for (const Link &Joint : Graph.Links)
    addLink(Joint);
  for (auto [Id, Part] : llvm::enumerate(Graph.Pieces)) {
    if (Part.FoldConflict < Id)
      Program.require(Choices[Id].Memory + Choices[Part.FoldConflict].Memory,
                      "<=", 1);
    // Both sides list a copy, and it is paid once.
    for (uint32_t Next = Part.Affinity; Next != NoId;
         Next = Graph.Affinities[Next].Next)
      if (Graph.Affinities[Next].Partner < Id)
        addAffinity(Id, Graph.Affinities[Next]);
  }
  BySlots Slots = addSlots();
  for (unsigned Index = 0; Index < Graph.Input.Banks.size(); ++Index)
    addBank(Index, Slots);
}

void Formulation::addPlaces() {
  // With nothing placed, a piece's cost has only its copies with fixed lanes.
  Assignment Empty(Graph);
  for (auto [Id, Part] : llvm::enumerate(Graph.Pieces)) {
    Choice &Own = Choices.emplace_back();
    Sum InRegister;
    for (Color Each : BitsOf(Part.Allowed))
      InRegister.add(Own.Colors[Each] = Program.addBinary(
                         Empty.costOfPiece(Id, {Each, false})));
    if (!Part.needsRegister())
      Own.Memory = Program.addBinary(Empty.costOfPiece(Id, Place::memory()));
    if (!Part.Writes)
      Own.Stored = Program.addBinary();
    Own.Unstored = Program.addFraction();
    Program.require(Own.Memory + Own.Stored + Own.Unstored, "=", 1);
    Program.require(Own.Memory + InRegister, "=", 1);
  }
}

/// Paid must be 1 if To is in a register and From is not in the same one.
void Formulation::payForChange(Registers From, const Registers &To,
                               const Sum &Paid) {
  Sum Entered;
  for (const auto &[Where, IsThere] : To) {
    Sum Enters = IsThere;
    if (From.count(Where)) {
      Enters = Program.addFraction();
      Program.require(IsThere - From[Where] - Enters, "<=", 0);
    }
    Entered.add(Enters);
  }
  Program.require(Entered - Paid, "<=", 0);
}

// A link's cost depends only on the kinds of its two places, and on whether
// their colors agree. So colors 0 and 1 stand for all, with a variable a case.
void Formulation::addLink(const Link &Joint) {
  const Choice &From = Choices[Joint.From], &To = Choices[Joint.To];
  const Place Places[] = {
      Place::memory(), {0, false}, {0, true}, {1, false}, {1, true}};
  Sum Sources[] = {From.Memory, From.Unstored, From.Stored};
  Sum Targets[] = {To.Memory, To.Unstored, To.Stored};
  auto KindOf = [](Place At) { return At.isRegister() ? 1 + At.IsStored : 0; };
  Sum Moves;
  for (Place Before : llvm::ArrayRef(Places).take_front(3))
    for (Place After : Places) {
      Sum &Source = Sources[KindOf(Before)], &Target = Targets[KindOf(After)];
      bool Enters = After.isRegister() && After.Where != Before.Where;
      if (Source.Factors.empty() || Target.Factors.empty() ||
          (Enters && Joint.isInsideInstruction()) ||
          (!Before.isRegister() && After.Where == 1))
        continue;
      Sum Case = Program.addFraction(costOfLink(Joint, Before, After));
      Source.add(Case, -1);
      Target.add(Case, -1);
      if (Enters)
        Moves.add(Case);
    }
  for (const Sum &Balance : llvm::concat<Sum>(Sources, Targets))
    if (!Balance.Factors.empty())
      Program.require(Balance, "=", 0);
  payForChange(From.Colors, To.Colors, Moves);
}

void Formulation::addAffinity(PieceId Id, const Affinity &Copy) {
  auto LanesOf = [&](PieceId Side, uint32_t Map) {
    Registers Lanes;
    for (const auto &[Which, IsThere] : Choices[Side].Colors)
      Lanes[Graph.Input.LaneMaps[Map][Which]].add(IsThere);
    return Lanes;
  };
  payForChange(LanesOf(Copy.Partner, Copy.PartnerLanes),
               LanesOf(Id, Copy.OwnLanes),
               Program.addFraction(static_cast<Cost>(Copy.Copy)) +
                   Choices[Copy.Partner].Memory);
}

// The frame's table need not rise with its row or its column, so slots and
// saved lanes are bounded from both sides.
Formulation::BySlots Formulation::addSlots() {
  BySlots Slots;
  Sum Any, Surplus;
  for (auto [Count, IsSo] : llvm::enumerate(Slots)) {
    Any.add(IsSo = Program.addBinary());
    Surplus.add(IsSo, -static_cast<int>(Count));
  }
  Program.require(Any, "=", 1);
  for (auto [Id, Each] : llvm::enumerate(Graph.Input.Values)) {
    if (Each.Rematerialize != Remat::Never)
      continue;
    Sum HasSlot = Program.addFraction(), PiecesInMemory;
    for (PieceId Part : Graph.piecesOf(Id)) {
      Program.require(Choices[Part].Memory - HasSlot, "<=", 0);
      PiecesInMemory.add(Choices[Part].Memory);
    }
    Program.require(HasSlot - PiecesInMemory, "<=", 0);
    Program.require(HasSlot + Slots.front(), "<=", 1);
    Surplus.add(HasSlot);
  }
  Program.require(Surplus, ">=", 0);
  int Values = Graph.Input.Values.size();
  Program.require(Surplus.add(Slots.back(), -Values), "<=", 0);
  return Slots;
}

/// Gives the lane one holder at a time. Returns 1 if it must be saved.
Sum Formulation::addLane(unsigned BankIndex, unsigned Lane) {
  std::map<Point, Sum> HoldersAt;
  std::set<Point> Begins;
  Sum Holders;
  for (auto [Part, Own] : llvm::zip(Graph.Pieces, Choices)) {
    if (Part.Bank != BankIndex)
      continue;
    const ClassColors &Class = Graph.classColorsOf(Part.Value);
    for (Color Each :
         BitsOf(Part.Allowed & Class.colorsTouching(bitAt(Lane)))) {
      Holders.add(Own.Colors[Each]);
      for (Span Points : Graph.spansOf(Part)) {
        Begins.insert(Points.Begin);
        for (Point At = Points.Begin; At < Points.End; ++At)
          HoldersAt[At].add(Own.Colors[Each]);
      }
    }
  }
  bool IsCalleeSaved = Graph.Input.Banks[BankIndex].CalleeSaved & bitAt(Lane);
  Sum IsSaved = IsCalleeSaved ? Program.addBinary() : Sum();
  // Spans that overlap do so where one of them begins.
  for (Point At : Begins)
    Program.require(HoldersAt[At] - IsSaved, "<=", !IsCalleeSaved);
  if (IsCalleeSaved)
    Program.require(IsSaved - Holders, "<=", 0);
  return IsSaved;
}

void Formulation::addBank(unsigned BankIndex, const BySlots &Slots) {
  const Bank &TheBank = Graph.Input.Banks[BankIndex];
  const auto &Table = Graph.FrameCosts[BankIndex];
  Sum Saves;
  for (unsigned Lane = 0; Lane < TheBank.LaneNames.size(); ++Lane)
    Saves.add(addLane(BankIndex, Lane));
  for (auto [Column, IsSo] : llvm::enumerate(Slots)) {
    Sum Cells;
    for (int Saved = 0; Saved <= llvm::popcount(TheBank.CalleeSaved); ++Saved) {
      Sum Cell = Program.addBinary(
          Table[std::min<size_t>(Saved, Table.size() - 1)][Column]);
      Cells.add(Cell);
      Saves.add(Cell, -Saved);
    }
    Program.require(Cells - IsSo, "=", 0);
  }
  Program.require(Saves, "=", 0);
}

llvm::Error Formulation::readBack(const Solution &Solved,
                                  Assignment &State) const {
  for (auto [Id, Own] : llvm::enumerate(Choices)) {
    if (Solved.holds(Own.Memory))
      State.set(Id, Place::memory());
    for (const auto &[Which, IsThere] : Own.Colors)
      if (Solved.holds(IsThere))
        State.set(Id, {static_cast<Color>(Which), Solved.holds(Own.Stored)});
  }
  if (llvm::Error Fault = State.verify())
    return llvm::createStringError("cbc's solution is illegal: " +
                                   toString(std::move(Fault)));
  // A solution that is not the best may pay for a move that it does not make.
  Cost Excess = Solved.Objective - State.total();
  if (Excess < -Rounding || (Solved.IsProved && Excess > Rounding))
    return llvm::createStringError(
        "cbc's solution costs " + llvm::Twine(State.total()) +
        ", but its objective is " + llvm::Twine(Solved.Objective));
  return llvm::Error::success();
}
