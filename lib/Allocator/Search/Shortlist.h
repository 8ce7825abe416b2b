#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_SHORTLIST_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_SHORTLIST_H

#include "Placement/InterferenceQuery.h"

#include "llvm/ADT/STLExtras.h"

namespace dlhybrid {

/// A color or a lane to clear, and what is in the way there.
struct Proposal {
  Color Which;
  InterferenceQuery::Estimate InTheWay;
};

/// The few proposals whose holders lose least, the best first.
class Shortlist {
public:
  Shortlist() = default;
  Shortlist(unsigned Length, Price Limit) : Length(Length), Limit(Limit) {}

  /// A proposal must lose less than this to get on the list.
  Price limit() const { return Limit; }
  llvm::ArrayRef<Proposal> items() const { return Items; }

  void add(Proposal New) {
    if (New.InTheWay.Loss >= Limit)
      return;
    auto IsWorse = [&](const Proposal &Old) {
      return Old.InTheWay.Loss > New.InTheWay.Loss;
    };
    Items.insert(llvm::find_if(Items, IsWorse), New);
    if (Items.size() < Length)
      return;
    Items.truncate(Length);
    Limit = Items.back().InTheWay.Loss;
  }

private:
  unsigned Length = 1;
  Price Limit = 0;
  llvm::SmallVector<Proposal, 8> Items;
};

} // namespace dlhybrid

#endif
