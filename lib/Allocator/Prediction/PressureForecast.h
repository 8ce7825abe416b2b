#ifndef DLHYBRID_LIB_ALLOCATOR_PREDICTION_PRESSUREFORECAST_H
#define DLHYBRID_LIB_ALLOCATOR_PREDICTION_PRESSUREFORECAST_H

#include "Pieces/PieceGraph.h"

namespace dlhybrid {

/// Sums up the nodes that are still to come, without walking the graph's edges.
class PressureForecast {
public:
  /// Values that would like a callee-saved register at one call.
  struct Demand {
    float Values = 0;
    /// About what they would pay without one.
    Price Need = 0;
  };

  struct View {
    /// About what the node itself would pay without a callee-saved register.
    Price Need = 0;
    /// At the busiest call that the node crosses, and at the busiest other one.
    /// The first compete for its register; the second could share it.
    Demand Rivals, Sharers;
    /// The share of the function's calls that it crosses.
    float Calls = 0;
    /// The shares of its range in which its bank is nearly full, overfull and
    /// far overfull.
    std::array<float, 3> Crowding{};
    /// Its neighbors' mean spill price per point, where the bank is overfull.
    Price NeighborDensity = 0;
  };

  explicit PressureForecast(const PieceGraph &Graph);

  /// Call once for each node. It then no longer counts as still to come.
  View pass(ValueId Id);

private:
  /// Calls are taken in groups, so that a node's work does not grow with them.
  static constexpr unsigned MaxGroups = 32;

  /// Sums over all points before one.
  struct Pressure {
    std::array<uint32_t, 3> Crowded{};
    double Density = 0;
  };

  struct BankForecast {
    std::vector<Pressure> Before;
    std::array<Demand, MaxGroups> Groups;
  };

  struct Crossing {
    uint32_t Groups = 0;
    Price Need = 0;
  };

  void findCrossings();
  void measurePressure(unsigned BankIndex);
  void viewCalls(ValueId Id, View &Result);
  void viewPressure(ValueId Id, View &Result) const;
  unsigned bankOf(ValueId Id) const {
    return Graph.classColorsOf(Id).Class->Bank;
  }

  const PieceGraph &Graph;
  unsigned GroupCount;
  std::vector<BankForecast> Banks;
  std::vector<Crossing> Crossings;
};

} // namespace dlhybrid

#endif
