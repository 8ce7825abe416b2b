#include "Pieces/Tracts.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

// How much dearer it may become to keep a value out of a block, by moving at a
// tract's border in place of the block's own. A call often forces a value out,
// and a block of very few instructions hardly ever.
constexpr float ToleranceOfCall = 1.25F, ToleranceOfCode = 2,
                AnyTolerance = 1e9F;
constexpr uint32_t FewInstructions = 2;

/// Two tracts join only if the doors between them are this share of the smaller
/// border. Otherwise those doors are a good place to move.
constexpr float LeastShareBetween = 0.25F;

constexpr unsigned MaxRounds = 7;

} // namespace

/// Starts from the blocks and from the sets of edges that must agree, with a
/// door between each block and the edges at either end of it.
class Tracts::Builder {
public:
  explicit Builder(Tracts &Out) : Out(Out) {}

  void addBlocks(const Problem &Input, const FrameRegion &Frame,
                 const FixedInterference &Fixed);
  void addDoors(const Problem &Input, llvm::ArrayRef<BlockPrices> Prices);
  bool joinPairs();

private:
  struct Shape {
    /// The price of a copy at each door out of it.
    Price Border = 0;
    /// The dearest border that a tract around it may have.
    Price Limit = Forbidden;
    float Tolerance = AnyTolerance;
    bool IsFramed = true;

    void tighten() { Limit = std::min(Limit, Tolerance * Border); }
  };
  struct Door {
    uint32_t One, Other, Id;
    Price Copy;
  };

  bool tryJoining(uint32_t One, uint32_t Other, Price Between);

  Tracts &Out;
  llvm::SmallVector<Shape, 64> Shapes;
  llvm::SmallVector<Door, 64> Doors;
};

void Tracts::Builder::addBlocks(const Problem &Input, const FrameRegion &Frame,
                                const FixedInterference &Fixed) {
  for (auto [Id, Each] : llvm::enumerate(Input.Blocks)) {
    Shape &Added = Shapes.emplace_back();
    Added.IsFramed = Frame.contains(Id);
    Added.Tolerance = Fixed.firstClobber(Each.span()) != Each.span().End
                          ? ToleranceOfCall
                      : Each.Instructions > FewInstructions ? ToleranceOfCode
                                                            : AnyTolerance;
  }
}

void Tracts::Builder::addDoors(const Problem &Input,
                               llvm::ArrayRef<BlockPrices> Prices) {
  uint32_t BlockCount = Input.Blocks.size();
  llvm::IntEqClasses Bundles(2 * BlockCount);
  for (auto [Id, Each] : llvm::enumerate(Input.Blocks))
    for (BlockId Next : Each.Successors)
      Bundles.join(2 * Id + 1, 2 * Next);
  Bundles.compress();
  Shapes.resize(BlockCount + Bundles.getNumClasses());
  for (uint32_t Id = 1; Id < 2 * BlockCount; ++Id) {
    BlockId Own = Id / 2;
    if (Id % 2 && Input.Blocks[Own].Successors.empty())
      continue;
    uint32_t Bundle = BlockCount + Bundles[Id];
    Doors.push_back({Own, Bundle, Id, Prices[Own].Copy});
    Shapes[Own].Border += Prices[Own].Copy;
    Shapes[Bundle].Border += Prices[Own].Copy;
    Shapes[Bundle].IsFramed &= Shapes[Own].IsFramed;
  }
  for (Shape &Each : Shapes)
    Each.tighten();
  Out.All.reserve(2 * Shapes.size());
  Out.All.resize(Shapes.size());
}

bool Tracts::Builder::tryJoining(uint32_t One, uint32_t Other, Price Between) {
  if (Out.All[One].Parent != NoId || Out.All[Other].Parent != NoId)
    return false;
  const Shape &A = Shapes[One], &B = Shapes[Other];
  Shape Both{A.Border + B.Border - 2 * Between, std::min(A.Limit, B.Limit),
             std::min(A.Tolerance, B.Tolerance), A.IsFramed};
  if (A.IsFramed != B.IsFramed || Both.Border > Both.Limit ||
      Between < LeastShareBetween * std::min(A.Border, B.Border))
    return false;
  Both.tighten();
  Out.All[One].Parent = Out.All[Other].Parent = Shapes.size();
  Out.All.emplace_back();
  Shapes.push_back(Both);
  return true;
}

// A tract joins once in a round, which keeps the tree shallow.
bool Tracts::Builder::joinPairs() {
  std::sort(Doors.begin(), Doors.end(), [](const Door &A, const Door &B) {
    return std::tie(A.One, A.Other, A.Id) < std::tie(B.One, B.Other, B.Id);
  });
  bool HasJoined = false;
  for (Door *First = Doors.begin(), *End = First; First != Doors.end();
       First = End) {
    Price Between = 0;
    for (; End != Doors.end() && End->One == First->One &&
           End->Other == First->Other;
         ++End)
      Between += End->Copy;
    HasJoined |= tryJoining(First->One, First->Other, Between);
  }
  auto Outermost = [&](uint32_t Id) {
    return Out.All[Id].Parent == NoId ? Id : Out.All[Id].Parent;
  };
  for (Door &Each : Doors) {
    uint32_t One = Outermost(Each.One), Other = Outermost(Each.Other);
    Each.One = std::min(One, Other);
    Each.Other = std::max(One, Other);
    if (One == Other)
      Out.Around[Each.Id] = One;
  }
  llvm::erase_if(Doors,
                 [](const Door &Each) { return Each.One == Each.Other; });
  return HasJoined;
}

Tracts::Tracts(const Problem &Input, const FrameRegion &Frame,
               const FixedInterference &Fixed,
               llvm::ArrayRef<BlockPrices> Prices)
    : Around(2 * Input.Blocks.size(), NoId) {
  if (Input.Blocks.size() < LeastBlocks)
    return;
  Builder Work(*this);
  Work.addBlocks(Input, Frame, Fixed);
  Work.addDoors(Input, Prices);
  for (unsigned Round = 0; Round < MaxRounds && Work.joinPairs(); ++Round)
    continue;
}

void Tracts::visit(ValueId Id, BlockId Home) {
  for (uint32_t Index = Home; Index != NoId && All[Index].Visitor != Id;
       Index = All[Index].Parent)
    All[Index].Visitor = Id;
}
