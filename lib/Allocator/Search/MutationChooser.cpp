#include "Search/MutationChooser.h"

using namespace dlhybrid;

/// What the shipped guide's network takes for a step, in the search's units.
static constexpr uint64_t WorkOfScoring = 8;

MutationChooser::MutationChooser(Placer &Work, const AllocatorOptions &Options,
                                 Price PriceOfWork)
    : State(Work.State), Options(Options), PriceOfWork(PriceOfWork),
      Encoder(Work, PriceOfWork) {
  if (Options.Guide)
    Options.Guide->reset();
}

MutationChooser::Outcome MutationChooser::offer(Describer Describe,
                                                Maker Make) {
  unsigned Choice = 1;
  if (Options.Guide) {
    const Step &Input = Describe(Encoder);
    Scores Output{};
    Options.Guide->score(Input, Output);
    State.addWork(WorkOfScoring);
    Choice = bestCandidate(Input, Output);
  }
  if (Choice == 0)
    return Outcome::Passed;
  Cost Before = State.total();
  uint64_t Start = State.work();
  Make(Choice - 1);
  Cost Gain = Before - State.total();
  assert(Gain >= 0 && "a mutation that loses must be undone");
  if (Options.AfterMove)
    Options.AfterMove(Gain / PriceOfWork - (State.work() - Start));
  return Gain > 0 ? Outcome::Gained : Outcome::Failed;
}

MutationChooser::Outcome MutationChooser::offerMutation(Describer Describe,
                                                        Maker Make) {
  ++MutationsOffered;
  Outcome Result = offer(Describe, Make);
  if (Result == Outcome::Passed)
    Encoder.rememberPass();
  else
    Encoder.rememberMutation(Result == Outcome::Gained);
  return Result;
}

bool MutationChooser::offerLook(Describer Describe, Maker Look) {
  uint64_t Before = MutationsOffered;
  bool Looked = offer(Describe, Look) != Outcome::Passed;
  // A look that finds no mutation is as good as a pass.
  if (Looked && MutationsOffered == Before)
    Encoder.rememberPass();
  return Looked;
}
