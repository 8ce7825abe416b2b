#include "Remarks/Remarks.h"
#include "Function/Folding.h"

#include "dlhybrid/Allocator/InterferenceGraph.h"
#include "dlhybrid/Support/Numbers.h"

#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormatVariadic.h"

using namespace dlhybrid;
using namespace llvm;
using NV = DiagnosticInfoOptimizationBase::Argument;

namespace {

enum Item {
  Spills,
  FoldedSpills,
  Reloads,
  FoldedReloads,
  FreeReloads,
  Copies,
  ItemCount
};

/// The keys and words are those of LLVM's own allocator, which tools already
/// read.
const struct {
  StringLiteral Key, Words;
} ItemNames[ItemCount] = {{"Spills", "spills"},
                          {"FoldedSpills", "folded spills"},
                          {"Reloads", "reloads"},
                          {"FoldedReloads", "folded reloads"},
                          {"ZeroCostFoldedReloads", "zero cost folded reloads"},
                          {"Copies", "copies"}};

struct Tally {
  unsigned Counts[ItemCount] = {};
  float Costs[ItemCount] = {};

  void describe(DiagnosticInfoOptimizationBase &Remark) const {
    for (auto [Index, Name] : enumerate(ItemNames)) {
      if (!Counts[Index])
        continue;
      bool IsCopy = Index == Copies;
      Remark << NV((Twine(IsCopy ? "NumVR" : "Num") + Name.Key).str(),
                   Counts[Index])
             << (Twine(IsCopy ? " virtual registers " : " ") + Name.Words + " ")
                    .str();
      if (Index != FreeReloads)
        Remark << NV(("Total" + Name.Key + "Cost").str(),
                     plainNumber(Costs[Index]))
               << (" total " + Name.Words + " cost ").str();
    }
  }
};

MCRegister finalRegister(const FunctionContext &Context,
                         const MachineOperand &End) {
  Register Reg = End.getReg();
  MCRegister Whole = Reg.isVirtual() ? Context.VRM.getPhys(Reg) : Reg.asMCReg();
  return Whole && End.getSubReg()
             ? Context.TRI.getSubReg(Whole, End.getSubReg())
             : Whole;
}

/// Copies between two fixed registers are not the allocator's doing.
bool isKeptCopy(const FunctionContext &Context, const MachineInstr &MI) {
  std::optional<DestSourcePair> Ends = Context.TII.isCopyInstr(MI);
  if (!Ends)
    return false;
  const MachineOperand &To = *Ends->Destination, &From = *Ends->Source;
  return (To.getReg().isVirtual() || From.getReg().isVirtual()) &&
         finalRegister(Context, To) != finalRegister(Context, From);
}

Item classifySlotAccess(const TargetInstrInfo &TII, const MachineInstr &MI) {
  int Slot = 0;
  if (TII.isLoadFromStackSlot(MI, Slot))
    return Reloads;
  if (TII.isStoreToStackSlot(MI, Slot))
    return Spills;
  // These only record where the value is.
  if (isStackMap(MI))
    return FreeReloads;
  SmallVector<const MachineMemOperand *, 2> Reads;
  return TII.hasLoadFromStackSlot(MI, Reads) ? FoldedReloads : FoldedSpills;
}

/// By loop, with the loops inside it; the null loop is the function.
using Tallies = DenseMap<const MachineLoop *, Tally>;

/// Counts in the emitted code, so the remarks hold whatever the plan said.
Tallies tally(const FunctionContext &Context) {
  Tallies Sums;
  auto Count = [&](const MachineBasicBlock &MBB, Item What) {
    for (const MachineLoop *Loop = Context.Loops.getLoopFor(&MBB);;
         Loop = Loop->getParentLoop()) {
      ++Sums[Loop].Counts[What];
      Sums[Loop].Costs[What] += static_cast<float>(
          Context.Frequencies.getBlockFreqRelativeToEntryBlock(&MBB));
      if (!Loop)
        break;
    }
  };
  const MachineFrameInfo &Frame = Context.MF.getFrameInfo();
  for (const MachineBasicBlock &MBB : Context.MF)
    for (const MachineInstr &MI :
         instructionsWithoutDebug(MBB.instr_begin(), MBB.instr_end())) {
      if (isKeptCopy(Context, MI))
        Count(MBB, Copies);
      for (const MachineOperand &Each : MI.operands())
        if (Each.isFI() && Frame.isSpillSlotObjectIndex(Each.getIndex()))
          Count(MBB, classifySlotAccess(Context.TII, MI));
    }
  return Sums;
}

DebugLoc startOf(const MachineFunction &MF) {
  DISubprogram *Scope = MF.getFunction().getSubprogram();
  if (!Scope)
    return {};
  return DILocation::get(Scope->getContext(), Scope->getLine(), 1, Scope);
}

void reportSpills(const FunctionContext &Context,
                  MachineOptimizationRemarkEmitter &Emitter,
                  const Tallies &Sums) {
  auto Report = [&](const MachineLoop *Loop) {
    auto Sum = Sums.find(Loop);
    if (Sum == Sums.end())
      return;
    MachineOptimizationRemarkMissed Remark(
        "regalloc", Loop ? "LoopSpillReloadCopies" : "SpillReloadCopies",
        Loop ? Loop->getStartLoc() : startOf(Context.MF),
        Loop ? Loop->getHeader() : &Context.MF.front());
    Sum->second.describe(Remark);
    Remark << (Loop ? "generated in loop" : "generated in function");
    Emitter.emit(Remark);
  };
  auto Loops = Context.Loops.getLoopsInPreorder();
  for (const MachineLoop *Loop : reverse(Loops))
    Report(Loop);
  Report(nullptr);
}

std::string percentOfFunction(Cost Total) {
  return formatv("{0:F2}", 100.0 * static_cast<double>(Total) / CostOfFunction);
}

void reportAllocation(const FunctionContext &Context,
                      MachineOptimizationRemarkEmitter &Emitter,
                      const Problem &Task, const Allocation &Outcome) {
  const AllocatorStatistics &Counts = Outcome.Statistics;
  MachineOptimizationRemarkAnalysis Remark(
      "dlhybrid", "Allocation", startOf(Context.MF), &Context.MF.front());
  Remark << NV("Function", Task.Name) << ": " << NV("Nodes", Task.Values.size())
         << " nodes, " << NV("Edges", countInterferences(Task)) << " edges, "
         << NV("InvalidEdges", Counts.InvalidEdges) << " invalid edges, "
         << NV("PredictedMemory", Counts.PredictedMemory)
         << " predicted in memory; corrections: "
         << NV("ReusedAtFirst", Counts.Corrections.ReusedAtFirst)
         << " at the first end, "
         << NV("ReusedAtSecond", Counts.Corrections.ReusedAtSecond)
         << " at the second, " << NV("NewColors", Counts.Corrections.NewColors)
         << " by a new register, split or spill; cost "
         << NV("CostAfterCorrection",
               percentOfFunction(Counts.CostAfterCorrection))
         << "% after correction, "
         << NV("Cost", percentOfFunction(Outcome.Result.Total))
         << "% after search";
  Emitter.emit(Remark);
}

} // namespace

void dlhybrid::emitRemarks(const FunctionContext &Context,
                           MachineOptimizationRemarkEmitter &Emitter,
                           const Extraction &Source,
                           const Allocation &Outcome) {
  if (Emitter.allowExtraAnalysis("regalloc"))
    reportSpills(Context, Emitter, tally(Context));
  if (Emitter.allowExtraAnalysis("dlhybrid"))
    reportAllocation(Context, Emitter, Source.Task, Outcome);
}
