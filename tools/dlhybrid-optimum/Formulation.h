#ifndef DLHYBRID_TOOLS_OPTIMUM_FORMULATION_H
#define DLHYBRID_TOOLS_OPTIMUM_FORMULATION_H

#include "Cbc.h"
#include "Placement/Assignment.h"

namespace dlhybrid {

/// A piece graph as an integer program whose objective is Assignment::total().
class Formulation {
public:
  explicit Formulation(const PieceGraph &Graph);

  const IntegerProgram &program() const { return Program; }
  /// Fills an empty assignment, and checks that it is legal and as cheap as the
  /// solver says.
  llvm::Error readBack(const Solution &Solved, Assignment &State) const;

private:
  /// By color or by lane: 1 if the piece is there.
  using Registers = std::map<unsigned, Sum>;
  struct Choice {
    Sum Memory, Unstored, Stored;
    Registers Colors;
  };
  using BySlots = std::array<Sum, Assignment::MostSlotsPriced + 1>;

  void addPlaces();
  void addLink(const Link &Joint);
  void addAffinity(PieceId Id, const Affinity &Copy);
  void payForChange(Registers From, const Registers &To, const Sum &Paid);
  BySlots addSlots();
  Sum addLane(unsigned BankIndex, unsigned Lane);
  void addBank(unsigned BankIndex, const BySlots &Slots);

  const PieceGraph &Graph;
  IntegerProgram Program;
  std::vector<Choice> Choices;
};

} // namespace dlhybrid

#endif
