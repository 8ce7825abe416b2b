#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_OCCUPANCY_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_OCCUPANCY_H

#include "Pieces/PieceGraph.h"

#include <memory>

namespace dlhybrid {

/// Which piece holds each lane of a bank at each point. A word has a lane's
/// bits for 32 points, and the lanes' words lie side by side. So most spans are
/// taken, left or tested without a loop.
class Occupancy {
public:
  Occupancy(unsigned LaneCount, Point PointCount);

  void take(unsigned Lane, Span Points, PieceId Id) {
    forEachWord(Points, [&](size_t Index, Word Bits) {
      assert(!(busyAt(Index, Lane) & Bits) && "the lane is taken");
      toggle(Index, Lane, Bits);
      Holders[slotOf(Index, llvm::countr_zero(Bits), Lane)] = Id;
      return true;
    });
  }
  /// Points must be what take() was given.
  void leave(unsigned Lane, Span Points) {
    forEachWord(Points, [&](size_t Index, Word Bits) {
      toggle(Index, Lane, Bits);
      return true;
    });
  }

  LaneMask busyLanes(llvm::ArrayRef<Span> Spans) const;

  /// Calls Visit with the lane's holders in order, until it returns false.
  template <typename Visitor>
  bool forEachHolder(unsigned Lane, Span Points, Visitor Visit) const;

  bool operator==(const Occupancy &Other) const;

private:
  using Word = uint32_t;
  static constexpr unsigned WordBits = 32, LanesPerGroup = 16;
  struct alignas(16) Group {
    Word Busy[LanesPerGroup];
    /// Where a holder's span, or its part in this word, begins.
    Word Starts[LanesPerGroup];
  };

  template <typename Visitor>
  [[gnu::always_inline]] static bool forEachWord(Span Points, Visitor Visit) {
    size_t Index = Points.Begin / WordBits, Last = (Points.End - 1) / WordBits;
    Word Bits = ~Word{0} << Points.Begin % WordBits;
    for (; Index < Last; ++Index, Bits = ~Word{0})
      if (!Visit(Index, Bits))
        return false;
    return Visit(Last, Bits & (~Word{0} >> -Points.End % WordBits));
  }
  size_t groupOf(size_t Index, unsigned Lane) const {
    return Lane / LanesPerGroup * WordCount + Index;
  }
  size_t slotOf(size_t Index, unsigned Bit, unsigned Lane) const {
    return (Lane * WordCount + Index) * WordBits + Bit;
  }
  Word busyAt(size_t Index, unsigned Lane) const {
    return Groups[groupOf(Index, Lane)].Busy[Lane % LanesPerGroup];
  }
  void toggle(size_t Index, unsigned Lane, Word Bits) {
    Group &Here = Groups[groupOf(Index, Lane)];
    Here.Busy[Lane % LanesPerGroup] ^= Bits;
    Here.Starts[Lane % LanesPerGroup] ^= Bits & -Bits;
  }

  unsigned LaneCount;
  size_t WordCount;
  std::vector<Group> Groups;
  /// Meaningful only at starts.
  std::unique_ptr<PieceId[]> Holders;
};

inline LaneMask Occupancy::busyLanes(llvm::ArrayRef<Span> Spans) const {
  using Four [[gnu::vector_size(16), gnu::may_alias]] = Word;
  LaneMask Lanes = 0;
  const Group *Row = Groups.data();
  for (unsigned First = 0; First < LaneCount;
       First += LanesPerGroup, Row += WordCount) {
    Four A{}, B{}, C{}, D{};
    for (Span Points : Spans)
      forEachWord(Points, [&](size_t Index, Word Bits) {
        const auto *Busy = reinterpret_cast<const Four *>(Row[Index].Busy);
        A |= Busy[0] & Bits;
        B |= Busy[1] & Bits;
        C |= Busy[2] & Bits;
        D |= Busy[3] & Bits;
        return true;
      });
    constexpr Four Own = {1, 2, 4, 8};
    Four Free = (Four(A == 0) & Own) | (Four(B == 0) & Own << 4) |
                (Four(C == 0) & Own << 8) | (Four(D == 0) & Own << 12);
    Lanes |= LaneMask{(Free[0] | Free[1] | Free[2] | Free[3]) ^ 0xFFFF}
             << First;
  }
  return Lanes;
}

template <typename Visitor>
bool Occupancy::forEachHolder(unsigned Lane, Span Points, Visitor Visit) const {
  PieceId Previous = NoId;
  return forEachWord(Points, [&](size_t Index, Word Bits) {
    Word Starts = Groups[groupOf(Index, Lane)].Starts[Lane % LanesPerGroup];
    Word Found = Starts & Bits, First = Bits & -Bits;
    if (busyAt(Index, Lane) & First & ~Starts)
      Found |= llvm::bit_floor(Starts & (First - 1));
    for (unsigned Bit : BitsOf(Found))
      if (PieceId Id = Holders[slotOf(Index, Bit, Lane)];
          std::exchange(Previous, Id) != Id && !Visit(Id))
        return false;
    return true;
  });
}

} // namespace dlhybrid

#endif
