#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_INTERFERENCEQUERY_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_INTERFERENCEQUERY_H

#include "Placement/Assignment.h"

namespace dlhybrid {

/// Finds the pieces that stand between a value and a color: its neighbors in
/// the interference graph, read from the lanes that they hold.
class InterferenceQuery {
public:
  struct Estimate {
    /// About what the holders would lose by giving way.
    Price Loss = 0;
    uint32_t Values = 0;
    /// How many of them have another register to go to.
    uint32_t Movable = 0;
  };

  explicit InterferenceQuery(const Assignment &State);

  /// Stops once the loss reaches Limit.
  Estimate estimate(ValueId Id, llvm::ArrayRef<Span> Zone, Color Which,
                    Price Limit);

  /// The same for everything that a lane holds.
  Estimate estimateLane(unsigned BankIndex, unsigned Lane, Price Limit);

  /// Appends the holders, some perhaps twice.
  void collect(ValueId Id, llvm::ArrayRef<Span> Zone, Color Which,
               llvm::SmallVectorImpl<PieceId> &Found) const;

  void collectLane(unsigned BankIndex, unsigned Lane,
                   llvm::SmallVectorImpl<PieceId> &Found) const;

  /// About what it costs to put one piece in memory.
  Price spillLoss(PieceId Id) const;

private:
  struct Tally {
    uint32_t Scan = 0;
    /// The most that the gap group or the value can still add.
    Price Left = 0;
  };

  template <typename Visitor>
  void forEach(ValueId Id, llvm::ArrayRef<Span> Zone, Color Which,
               Visitor Visit) const;
  void add(PieceId Id, Estimate &Sum);
  Price recolorLoss(ValueId Id) const;

  const Assignment &State;
  const PieceGraph &Graph;
  uint32_t Scan = 0;
  std::vector<Tally> OfGapGroup, OfValue;
};

} // namespace dlhybrid

#endif
