#include "Debug/Contents.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

template <typename List> static auto findFact(List &Facts, Place Where) {
  return partition_point(Facts,
                         [&](const auto &Each) { return Each.first < Where; });
}

template <typename List>
static auto findBinding(List &Bindings, VariableId Id) {
  return partition_point(Bindings,
                         [&](const auto &Each) { return Each.Id < Id; });
}

Contents::Contents(const MachineFunction &MF, const Places &Machine,
                   const Variables &Known)
    : Machine(&Machine), Known(&Known) {
  for (const Places::Object &Slot : Machine.Slots)
    Intact.push_back(Slot.Offset >= 0);
  if (!MF.getTarget().Options.ShouldEmitDebugEntryValues())
    return;
  for (MCRegister Argument : make_first_range(MF.getRegInfo().liveins()))
    for (unsigned Bytes : Known.Widths) {
      Place Now = Machine.inRegister(Argument, Bytes), Then = Now;
      Then.Kind = Place::AtEntry;
      // A call site describes no more than a number.
      if (Bytes <= std::min(Machine.bytesOf(Argument), 8U)) {
        Number Value = numberAt(Now);
        numberAt(Then);
        findFact(Facts, Then)->second = Value;
      }
    }
}

Contents::Number Contents::numberAt(Place Where) {
  auto Found = findFact(Facts, Where);
  if (Found == Facts.end() || Where < Found->first)
    Found = Facts.insert(Found, {Where, ++Last});
  return Found->second;
}

// A released slot keeps its number, by which a register with the same value can
// still be found.
bool Contents::isIntact(Place Where) const {
  return Where.Kind != Place::InSlot ||
         Intact[Machine->slotAt(Where.Id) - Machine->Slots.data()];
}

bool Contents::holds(Place Where, Number Value) const {
  auto Found = findFact(Facts, Where);
  return Found != Facts.end() && *Found == Fact(Where, Value) &&
         isIntact(Where);
}

SmallVector<Place, 4> Contents::holdersOf(Number Value) const {
  SmallVector<Place, 4> Holders;
  for (auto [Where, Held] : Facts)
    if (Held == Value && isIntact(Where))
      Holders.push_back(Where);
  return Holders;
}

bool Contents::isInHand(const Binding &Bound, const Description &Hint) const {
  if (Bound.Values.size() == 1 && Hint.Inputs.size() == 1 &&
      Hint.Inputs[0].Origin.Kind != Place::AtEntry &&
      holds(Hint.Inputs[0].Origin, Bound.Values[0]))
    return true;
  return all_of(Bound.Values, [&](Number Value) {
    return !Value || any_of(holdersOf(Value), [](Place Where) {
      return Where.Kind != Place::AtEntry;
    });
  });
}

void Contents::bind(const Variables::Statement &Said) {
  auto Old = findBinding(Bindings, Said.Id);
  bool IsBound = Old != Bindings.end() && Old->Id == Said.Id;
  if (!Said.IsAssignment && IsBound && isInHand(*Old, *Said.Says))
    return;
  auto Source = Said.From ? findBinding(Bindings, *Said.From) : Bindings.end();
  bool HasSource = Source != Bindings.end() && Source->Id == Said.From;
  if (!Said.Says || (Said.From && !HasSource)) {
    if (IsBound)
      Bindings.erase(Old);
  } else {
    Binding New{Said.Id, Said.Says, {}, Time};
    if (HasSource)
      New.Values = Source->Values;
    else
      for (const Description::Input &Each : Said.Says->Inputs)
        New.Values.push_back(
            Each.Kind == Description::Input::Value ? numberAt(Each.Origin) : 0);
    if (IsBound)
      *Old = std::move(New);
    else
      Bindings.insert(Old, std::move(New));
  }
  if (ArrayRef Others = Known->All[Said.Id].Overlapping; !Others.empty())
    erase_if(Bindings, [&](const Binding &Each) {
      return is_contained(Others, Each.Id);
    });
}

void Contents::execute(const MachineInstr &MI) {
  SmallVector<Fact, 8> Moved;
  for (auto [To, From] : Machine->transfersOf(MI))
    for (unsigned Bytes : Known->Widths)
      if (Bytes <= std::min(To.Bytes, From.Bytes))
        Moved.emplace_back(Machine->narrow(To, Bytes),
                           numberAt(Machine->narrow(From, Bytes)));
  auto Destroy = [&](Place From, Place To) {
    auto Begin = findFact(Facts, From), End = findFact(Facts, To);
    Facts.erase(std::remove_if(Begin, End,
                               [&](const Fact &Each) {
                                 if (!Machine->destroys(MI, Each.first))
                                   return false;
                                 noteMove(Each.second);
                                 return true;
                               }),
                End);
  };
  Destroy({Place::InRegister, 0, 0}, {Place::InSlot, 0, INT32_MIN});
  for (auto [Start, End] : Machine->storesOf(MI)) {
    if (const Places::Object *Slot = Machine->slotAt(Start))
      Intact.set(Slot - Machine->Slots.data());
    auto At = [](int64_t Offset) {
      return Place{Place::InSlot, 0,
                   static_cast<int32_t>(
                       std::clamp<int64_t>(Offset, INT32_MIN, INT32_MAX))};
    };
    Destroy(At(Start - Place::MostBytes), At(End));
  }
  for (auto [Where, Value] : Moved) {
    numberAt(Where);
    findFact(Facts, Where)->second = Value;
    noteMove(Value);
  }
}

void Contents::noteMove(Number Value) {
  MovedAt.resize(Last + 1);
  MovedAt[Value] = Time;
}

void Contents::step(const MachineInstr &MI) {
  if (MI.isDebugPHI()) {
    for (const Variables::Statement &Said : Known->Captures.lookup(&MI))
      bind(Said);
  } else if (MI.isDebugInstr()) {
    if (auto Said = Known->Statements.find(&MI);
        Said != Known->Statements.end())
      bind(Said->second);
  } else if (!MI.isMetaInstruction() && !MI.isBundle() && !MI.isReturn()) {
    // Code goes on after a conditional tail call only if that did nothing.
    execute(MI);
    if (callsOutlinedCode(MI))
      erase_if(Bindings, [&](const Binding &Each) {
        return Known->All[Each.Id].IsSetInOutlinedCode;
      });
  }
}

void Contents::releaseBelow(int64_t Offset) {
  Intact.reset(0, partition_point(Machine->Slots, [&](const auto &Slot) {
                    return Slot.Offset < Offset;
                  }) - Machine->Slots.begin());
}

/// Drops the variables that no place can give, and what says nothing.
void Contents::dropUnheld() {
  std::vector<unsigned> Mentions(Last + 1);
  for (Number Value : make_second_range(Facts))
    ++Mentions[Value];
  erase_if(Bindings, [&](const Binding &Each) {
    return any_of(Each.Values,
                  [&](Number Value) { return Value && !Mentions[Value]; });
  });
  for (const Binding &Each : Bindings)
    for (Number Value : Each.Values)
      ++Mentions[Value];
  erase_if(Facts, [&](const Fact &Each) { return Mentions[Each.second] < 2; });
}

// Two things stay equal if they are equal on both sides. Each change loses a
// fact, a variable or a slot, or splits a value, so the changes come to an end.
bool Contents::meet(const Contents &Other,
                    function_ref<bool(VariableId)> Matters) {
  auto Measure = [&] {
    SmallDenseSet<Number, 32> Values(from_range, make_second_range(Facts));
    return std::tuple(Facts.size(), Bindings.size(), Intact.count(),
                      Values.size());
  };
  auto Before = Measure();
  SmallDenseMap<std::pair<Number, Number>, Number, 32> Pairs;
  auto Join = [&](Number &Ours, Number Theirs) {
    Ours = Pairs.try_emplace({Ours, Theirs}, Pairs.size() + 1).first->second;
  };
  std::vector<Fact> SharedFacts;
  for (Fact Each : Facts)
    if (auto Found = findFact(Other.Facts, Each.first);
        Found != Other.Facts.end() && Found->first == Each.first) {
      Join(Each.second, Found->second);
      SharedFacts.push_back(Each);
    }
  std::vector<Binding> SharedBindings;
  for (Binding Each : Bindings)
    if (auto Found = findBinding(Other.Bindings, Each.Id);
        Found != Other.Bindings.end() && Found->Id == Each.Id &&
        Each.Says->hasSameFormula(*Found->Says) && Matters(Each.Id)) {
      for (auto [Ours, Theirs] : zip(Each.Values, Found->Values))
        if (Ours)
          Join(Ours, Theirs);
      SharedBindings.push_back(std::move(Each));
    }
  Facts = std::move(SharedFacts);
  Bindings = std::move(SharedBindings);
  Intact &= Other.Intact;
  Last = Pairs.size();
  MovedAt.clear();
  dropUnheld();
  return Measure() != Before;
}
