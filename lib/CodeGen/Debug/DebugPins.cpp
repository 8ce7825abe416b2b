// AArch64 pairs and schedules instructions after allocation, and a DBG_VALUE
// may end up before the write that it names, or after the next one. Writes to
// one place keep their order, though. So they are counted beforehand, and each
// DBG_VALUE is then put back between the same two.
#include "Debug/DebugValues.h"
#include "Debug/Description.h"

#include "llvm/IR/DebugInfoMetadata.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// A block's code without its DBG_VALUEs. A position is an index into it.
class Writes {
public:
  Writes(MachineBasicBlock &MBB, const Places &Machine) : Machine(Machine) {
    for (MachineInstr &MI : MBB)
      if (MI.isDebugValue())
        DebugValues.emplace_back(&MI, Code.size());
      else
        Code.push_back(&MI);
  }

  ArrayRef<unsigned> to(Place Where) {
    auto [Found, IsNew] = Known.try_emplace(Where);
    if (IsNew)
      for (auto [Position, MI] : enumerate(Code))
        if (!MI->isMetaInstruction() && Machine.destroys(*MI, Where))
          Found->second.push_back(Position);
    return Found->second;
  }

  SmallVector<MachineInstr *> Code;
  SmallVector<std::pair<MachineInstr *, unsigned>> DebugValues;

private:
  const Places &Machine;
  std::map<Place, SmallVector<unsigned>> Known;
};

SmallVector<Place, 2> placesNamedBy(const MachineInstr &MI,
                                    const Places &Machine) {
  SmallVector<Place, 2> Named;
  if (std::optional<Description> Says = Description::read(MI, Machine))
    for (const Description::Input &Each : Says->Inputs)
      if (Each.Kind == Description::Input::Value)
        Named.push_back(Each.Origin);
  return Named;
}

struct Pin {
  /// Stores have a pin too, with nothing but this.
  unsigned Rank = 0;
  SmallVector<Place, 2> Named;
  /// For each place, the writes before the DBG_VALUE, and all in its block.
  SmallVector<std::pair<unsigned, unsigned>, 2> Counts;
};

struct Pins : PassState<Pins> {
  unsigned rankOf(const MachineInstr *MI) const {
    auto Found = Of.find(MI);
    return Found == Of.end() ? 0 : Found->second.Rank;
  }

  DenseMap<const MachineInstr *, Pin> Of;
};

/// The first and the last position at which MI is true.
std::pair<unsigned, unsigned> findRoom(MachineInstr &MI, const Pin &Pinned,
                                       Writes &Now, const Places &Machine) {
  unsigned First = 0, Last = Now.Code.size();
  // Its register was renamed, and whoever saw that has mended or undefined it.
  if (Pinned.Named != placesNamedBy(MI, Machine))
    return {First, Last};
  bool IsLost = false;
  for (auto [Where, Count] : zip(Pinned.Named, Pinned.Counts)) {
    ArrayRef<unsigned> Positions = Now.to(Where);
    auto [Before, All] = Count;
    IsLost |= Positions.size() != All;
    if (!IsLost && Before)
      First = std::max(First, Positions[Before - 1] + 1);
    if (!IsLost && Before < All)
      Last = std::min(Last, Positions[Before]);
  }
  if (!IsLost && First <= Last)
    return {First, Last};
  MI.setDebugValueUndef();
  return {0, Now.Code.size()};
}

/// A variable is in memory only after the stores that came before.
unsigned afterEarlierStores(const MachineInstr &MI, const Pins &Before,
                            const Writes &Now, const Places &Machine) {
  std::optional<Description> Says = Description::read(MI, Machine);
  if (!Says || !Says->dereferences())
    return 0;
  unsigned Rank = Before.rankOf(&MI);
  auto Store = find_if(reverse(Now.Code), [&](const MachineInstr *Each) {
    unsigned Other = Each->mayStore() ? Before.rankOf(Each) : 0;
    return Other && Other < Rank;
  });
  return Now.Code.rend() - Store;
}

void putBack(MachineBasicBlock &MBB, Pins &Before, const Places &Machine) {
  Writes Now(MBB, Machine);
  stable_sort(Now.DebugValues, [&](const auto &A, const auto &B) {
    return Before.rankOf(A.first) < Before.rankOf(B.first);
  });
  // A variable's assignments keep their order.
  DenseMap<DebugVariableAggregate, SmallVector<unsigned, 4>> Assignments;
  for (auto [Index, Each] : enumerate(Now.DebugValues)) {
    auto &[MI, Position] = Each;
    auto [First, Last] = findRoom(*MI, Before.Of[MI], Now, Machine);
    auto &Earlier =
        Assignments[DebugVariable(MI->getDebugVariable(), std::nullopt,
                                  MI->getDebugLoc().getInlinedAt())];
    auto Overlaps = [&, New = MI](unsigned Old) {
      return Now.DebugValues[Old].first->getDebugExpression()->fragmentsOverlap(
          New->getDebugExpression());
    };
    Position =
        std::max(Position, afterEarlierStores(*MI, Before, Now, Machine));
    for (unsigned Old : make_filter_range(Earlier, Overlaps))
      Position = std::max(Position, Now.DebugValues[Old].second);
    Position = std::clamp(Position, First, Last);
    for (unsigned Old : make_filter_range(Earlier, Overlaps))
      if (auto &[Overtaken, At] = Now.DebugValues[Old]; At > Position) {
        Overtaken->setDebugValueUndef();
        At = Position;
      }
    Earlier.push_back(Index);
  }
  for (auto [MI, Position] : Now.DebugValues)
    MBB.insert(Position < Now.Code.size() ? Now.Code[Position] : MBB.end(),
               MI->removeFromParent());
}

bool pinDebugValues(MachineFunction &MF, Pins &Pinned) {
  auto &Of = Pinned.Of;
  Of.clear();
  if (!usesDebugValues(MF))
    return false;
  Places Machine(MF);
  for (MachineBasicBlock &MBB : MF) {
    Writes Now(MBB, Machine);
    for (const MachineInstr &MI : MBB)
      if (MI.isDebugValue() || MI.mayStore())
        Of.try_emplace(&MI, Pin{Of.size() + 1, {}, {}});
    for (auto [MI, Position] : Now.DebugValues) {
      Pin &New = Of[MI];
      New.Named = placesNamedBy(*MI, Machine);
      for (Place Where : New.Named) {
        ArrayRef<unsigned> All = Now.to(Where);
        New.Counts.emplace_back(lower_bound(All, Position) - All.begin(),
                                All.size());
      }
    }
  }
  return false;
}

bool putBackDebugValues(MachineFunction &MF, Pins &Before) {
  if (Before.Of.empty())
    return false;
  Places Machine(MF);
  for (MachineBasicBlock &MBB : MF)
    putBack(MBB, Before, Machine);
  Before.Of.clear();
  return true;
}

RegisterPass<Pins> PinsRegistration("dlhybrid-debug-pins",
                                    "DLHybrid Debug Pins", false, true);

} // namespace

char &dlhybrid::PinDebugValuesID = definePass<pinDebugValues>(
    "dlhybrid-pin-debug-values", "Pin debug values to writes");
char &dlhybrid::PutBackDebugValuesID = definePass<putBackDebugValues>(
    "dlhybrid-put-back-debug-values", "Put debug values back at their writes");
