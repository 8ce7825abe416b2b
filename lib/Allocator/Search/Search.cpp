// The search starts from a legal assignment. A mutation rips up parts of a few
// values and has the splitter place them again, and is undone if the total
// rises. Costly values are first split alone, and the number of saved registers
// is adjusted. Then spills and copies are mended, the most promising first,
// until none promises enough or the budget is spent. Higher efforts go on with
// random mutations.
#include "Search/Search.h"
#include "Search/MutationChooser.h"
#include "Search/SaveMutations.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <cmath>
#include <queue>

using namespace dlhybrid;

namespace {

/// A mutation of equal cost is kept, since it may open the way for another.
constexpr Cost EqualCost = 0;

/// Finding the ideal of a larger value costs more than it saves.
constexpr uint32_t MaxPiecesForIdeal = 40;

/// The unit of SearchLimits. Less is asked of a small function, which is quick
/// to search, and of one that loops, which is likelier to be hot.
Price unitOfGain(const Problem &Input) {
  constexpr float InstructionsForFree = 50, LeastRuns = 0.1F, MostRuns = 30;
  float Count = Input.instructionCount() + 1, Executed = 1;
  for (const Block &Each : Input.Blocks)
    Executed += Each.Frequency * Each.Instructions;
  // Unlike pow(), a square root is the same on every host.
  float Heat =
      std::sqrt(std::sqrt(std::clamp(Executed / Count, LeastRuns, MostRuns)));
  return CostOfFunction / (Count + InstructionsForFree) / Heat;
}

/// Mends the costliest spot first, until none promises enough. Only mutations
/// that do not raise the total are kept.
class Search {
public:
  Search(Placer &Work, const AllocatorOptions &Options,
         AllocatorStatistics &Statistics, PlaceTrace &Trace);

  void run();

private:
  bool hasBudget() const { return State.work() < Budget; }
  Cost regretOf(ValueId Id);
  Price promiseOf(PieceId Id);
  std::vector<ValueId> costlyValues();
  bool offer(llvm::StringRef Name, MutationChooser::Describer Describe,
             MutationChooser::Maker Make);
  void splitCostlyValues();
  bool saveFewer(unsigned BankIndex);
  bool saveMore(unsigned BankIndex);
  bool adjustSaves();
  void enqueue(PieceId Id);
  void enqueueEdits();
  void mend(PieceId Id);
  bool mendSpots();
  bool disturb();
  void escapeLocalOptima();

  Placer &Work;
  Assignment &State;
  const PieceGraph &Graph;
  const SearchLimits &Bounds;
  AllocatorStatistics &Statistics;
  PlaceTrace &Trace;
  ZoneMutations Zones;
  MutationChooser Chooser;
  uint64_t Budget;
  Cost LeastPromise;
  /// What each value would cost alone; negative until it is needed.
  std::vector<Cost> Ideal;
  std::vector<uint8_t> Attempts;
  std::vector<bool> IsQueued;
  Random Dice{1};
  std::priority_queue<std::pair<Price, PieceId>> Spots;
};

Search::Search(Placer &Work, const AllocatorOptions &Options,
               AllocatorStatistics &Statistics, PlaceTrace &Trace)
    : Work(Work), State(Work.State), Graph(State.Graph),
      Bounds(limitsFor(Options)), Statistics(Statistics), Trace(Trace),
      Zones(Work, Bounds),
      Chooser(Work, Options,
              unitOfGain(Graph.Input) * Bounds.GainForWork / 1000),
      Budget(State.work() +
             Bounds.WorkPerPiece * (Graph.Pieces.size() + PiecesForFree)),
      LeastPromise(leastGain(Graph.Input, Options)),
      Ideal(Graph.Summaries.size(), -1), Attempts(Graph.Pieces.size()),
      IsQueued(Graph.Pieces.size()) {}

/// The most that a value could gain.
Cost Search::regretOf(ValueId Id) {
  if (State.costOf(Id) < LeastPromise ||
      Graph.pieceCount(Id) > MaxPiecesForIdeal)
    return State.costOf(Id);
  if (Ideal[Id] < 0)
    Ideal[Id] = Work.Split.idealCost(Id);
  return State.costOf(Id) - Ideal[Id];
}

Price Search::promiseOf(PieceId Id) {
  if (Attempts[Id] >= Bounds.MaxAttempts)
    return 0;
  Price Promise = blameOf(State, Id);
  if (Promise < LeastPromise)
    return 0;
  Promise = std::min<Price>(Promise, regretOf(Graph.Pieces[Id].Value));
  for (unsigned Count = 0; Count < Attempts[Id]; ++Count)
    Promise *= Bounds.Decay;
  return Promise;
}

std::vector<ValueId> Search::costlyValues() {
  std::vector<std::pair<Cost, ValueId>> Ranked;
  for (ValueId Id = 0; Id < Graph.Summaries.size(); ++Id)
    if (Cost Regret = regretOf(Id); Regret >= LeastPromise)
      Ranked.emplace_back(-Regret, Id);
  std::sort(Ranked.begin(), Ranked.end());
  State.addWork(Graph.Summaries.size() / 4);
  auto Ids = llvm::make_second_range(Ranked);
  return {Ids.begin(), Ids.end()};
}

void Search::enqueue(PieceId Id) {
  if (IsQueued[Id])
    return;
  if (Price Promise = promiseOf(Id); Promise >= LeastPromise) {
    IsQueued[Id] = true;
    Spots.emplace(Promise, Id);
  }
}

void Search::enqueueEdits() {
  for (auto [Id, Before] : State.edits())
    if (Before.isPlaced() && Before.Where != State.placeOf(Id).Where) {
      Attempts[Id] = 0;
      enqueue(Id);
    }
  State.commit();
}

/// Returns whether the total fell.
bool Search::offer(llvm::StringRef Name, MutationChooser::Describer Describe,
                   MutationChooser::Maker Make) {
  MutationChooser::Outcome Result = Chooser.offerMutation(Describe, Make);
  bool Gained = Result == MutationChooser::Outcome::Gained;
  Statistics.MovesTried += Result != MutationChooser::Outcome::Passed;
  Statistics.MovesKept += Gained;
  if (Gained) {
    Trace.note(Name);
    enqueueEdits();
  }
  State.commit();
  return Gained;
}

// Prediction gives a value one register, or memory, before it knows the rest.
void Search::splitCostlyValues() {
  constexpr Cost PiecesPerMutation = 50;
  for (ValueId Id : costlyValues())
    if (hasBudget() &&
        PiecesPerMutation * regretOf(Id) >= LeastPromise * Graph.pieceCount(Id))
      offer(
          "split a value",
          [&](MutationEncoder &Encoder) -> const Step & {
            return Encoder.encodeSplit(Id, regretOf(Id));
          },
          [&](unsigned) {
            Work.tryReplacing(wholeValue(Graph, Id), EqualCost);
          });
}

bool Search::saveFewer(unsigned BankIndex) {
  Shortlist Idlest =
      idlestSavedLanes(Work, BankIndex, std::min(Bounds.Proposals, 2U));
  llvm::ArrayRef<Proposal> Lanes = Idlest.items();
  return !Lanes.empty() &&
         offer(
             "saved fewer registers",
             [&](MutationEncoder &Encoder) -> const Step & {
               return Encoder.encodeSavingFewer(BankIndex, Lanes);
             },
             [&](unsigned Index) {
               trySavingFewer(Work, BankIndex, Lanes[Index].Which);
             });
}

bool Search::saveMore(unsigned BankIndex) {
  if (!State.unsavedLanes(BankIndex))
    return false;
  std::vector<ValueId> Costly = costlyValues();
  llvm::erase_if(Costly, [&](ValueId Id) {
    return Graph.classColorsOf(Id).Class->Bank != BankIndex;
  });
  Cost Regrets = 0;
  for (ValueId Id : Costly)
    Regrets += regretOf(Id);
  // Slots that fall empty shrink the frame, which no regret counts.
  return !Costly.empty() && 2 * Regrets > State.costOfSaving(BankIndex, 1) &&
         offer(
             "saved more registers",
             [&](MutationEncoder &Encoder) -> const Step & {
               return Encoder.encodeSavingMore(BankIndex, Costly, Regrets);
             },
             [&](unsigned) { trySavingMore(Work, BankIndex, Costly); });
}

bool Search::adjustSaves() {
  Cost Before = State.total();
  for (unsigned BankIndex = 0; BankIndex < Graph.Input.Banks.size();
       ++BankIndex) {
    Cost BeforeBank = State.total();
    while (hasBudget() && saveFewer(BankIndex))
      continue;
    if (State.total() == BeforeBank)
      while (hasBudget() && saveMore(BankIndex))
        continue;
  }
  return State.total() < Before;
}

void Search::mend(PieceId Id) {
  unsigned Attempt = Attempts[Id];
  Cost Regret = regretOf(Graph.Pieces[Id].Value);
  auto Look = [&](unsigned) {
    Zones.propose(Id, Attempt);
    // The same mutation would come up again for the zone's other spots.
    for (PieceId Each : Zones.zone())
      if (Attempts[Each] == Attempt &&
          State.placeOf(Each).Where == State.placeOf(Id).Where &&
          (Each == Id || Attempt || !State.placeOf(Id).isRegister()))
        ++Attempts[Each];
    if (Zones.proposals().empty())
      return;
    offer(
        "mended a spill or a copy",
        [&](MutationEncoder &Encoder) -> const Step & {
          return Encoder.encodeMend(Id, Attempt, Regret, Zones);
        },
        [&](unsigned Index) {
          Work.tryReplacing(Zones.seedsFor(Zones.proposals()[Index].Which),
                            EqualCost);
        });
  };
  auto Describe = [&](MutationEncoder &Encoder) -> const Step & {
    return Encoder.encodeLook(Id, Attempt, Regret);
  };
  if (!Chooser.offerLook(Describe, Look))
    Attempts[Id] = Bounds.MaxAttempts;
}

bool Search::mendSpots() {
  Cost Before = State.total();
  while (!Spots.empty() && hasBudget()) {
    auto [Listed, Id] = Spots.top();
    Spots.pop();
    IsQueued[Id] = false;
    State.addWork(2);
    if (promiseOf(Id) >= Listed)
      mend(Id);
    enqueue(Id);
  }
  return State.total() < Before;
}

/// Makes a mutation whatever it costs. Returns whether it could.
bool Search::disturb() {
  std::vector<ValueId> Costly = costlyValues();
  unsigned Kind = Dice.below(4);
  // Two draws favor the costlier values.
  auto Pick = [&] {
    uint32_t First = Dice.below(Costly.size());
    return Costly[Dice.below(First + 1)];
  };
  unsigned BankIndex =
      Costly.empty() ? 0 : Graph.classColorsOf(Pick()).Class->Bank;
  if (Kind == 0 || Costly.empty())
    return forceSavingFewer(Work, BankIndex, 1 + Dice.below(2), Dice);
  if (Kind == 1)
    return forceSavingMore(Work, BankIndex, 1 + Dice.below(2), Costly);

  ValueId Id = Pick();
  PieceId Spot = Graph.FirstPiece[Id];
  Price Most = 0;
  for (PieceId Each : Graph.piecesOf(Id))
    if (Price Blame = blameOf(State, Each) * Dice.fraction(); Blame > Most) {
      Most = Blame;
      Spot = Each;
    }
  State.addWork(Graph.pieceCount(Id));
  llvm::ArrayRef<PieceId> Seeds = Zones.proposeAtRandom(Spot);
  return !Seeds.empty() && Work.replace(Seeds, Placer::NoLimit);
}

// Iterated local search: disturb, mend, and go back unless the total held.
void Search::escapeLocalOptima() {
  for (unsigned Fruitless = 0; Fruitless < Bounds.Escapes && hasBudget();
       ++Fruitless) {
    std::vector<Place> Best = State.places();
    Cost Before = State.total();
    State.addWork(Best.size() / 16);
    auto Checkpoint = State.checkpoint();
    if (!disturb()) {
      State.rollBack(Checkpoint);
      State.commit();
      continue;
    }
    enqueueEdits();
    {
      llvm::SaveAndRestore KeepSaves(Work.Split.MaySave, false);
      mendSpots();
    }
    if (State.total() > Before)
      Work.restore(Best);
    else if (State.total() + LeastPromise < Before)
      Fruitless = 0;
    Trace.note("tried an escape");
  }
}

void Search::run() {
  splitCostlyValues();
  adjustSaves();
  for (ValueId Id : costlyValues())
    for (PieceId Each : Graph.piecesOf(Id))
      enqueue(Each);
  for (unsigned Sweep = 0; Sweep < Bounds.Sweeps; ++Sweep) {
    if (Sweep)
      splitCostlyValues();
    while (mendSpots() && adjustSaves())
      continue;
  }
  escapeLocalOptima();
}

} // namespace

void dlhybrid::improve(Placer &Work, const AllocatorOptions &Options,
                       AllocatorStatistics &Statistics, PlaceTrace &Trace) {
  Search(Work, Options, Statistics, Trace).run();
}

Cost dlhybrid::leastGain(const Problem &Input,
                         const AllocatorOptions &Options) {
  return 1 + unitOfGain(Input) * limitsFor(Options).LeastPromise;
}
