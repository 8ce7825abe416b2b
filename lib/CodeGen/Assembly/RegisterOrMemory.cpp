// LLVM puts an operand of inline assembly in memory whenever it may be there.
// So before instruction selection, "rm" and "g" lose their "m". Afterwards the
// inputs among them are marked, so that the allocator may still give a slot.
#include "Target/TargetTraits.h"

#include "dlhybrid/CodeGen/Passes.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// Nothing but its source locations reaches the machine instruction. After
/// those comes this word, and then a bit for each input that may be in memory.
constexpr StringLiteral Marker = "dlhybrid-or-memory";

struct AsmOperand {
  InlineAsm::ConstraintInfo Info;
  std::string Text;
  /// Null for a clobber.
  Type *Held = nullptr;
  /// Null for a result.
  llvm::Value *Argument = nullptr;
  AttributeSet Attributes = {};
  bool IsChanged = false;

  bool isOutput() const { return Info.Type == InlineAsm::isOutput; }
};

std::vector<AsmOperand> operandsOf(CallBase &Call, const InlineAsm &Asm) {
  std::vector<AsmOperand> All;
  unsigned Arguments = 0, Results = 0;
  StringRef Text, Rest = Asm.getConstraintString();
  for (const InlineAsm::ConstraintInfo &Info : Asm.ParseConstraints()) {
    std::tie(Text, Rest) = Rest.split(',');
    AsmOperand &Added = All.emplace_back(AsmOperand{Info, Text.str()});
    if (Info.hasArg()) {
      Added.Argument = Call.getArgOperand(Arguments);
      Added.Attributes = Call.getAttributes().getParamAttrs(Arguments++);
      Added.Held = Info.isIndirect ? Added.Attributes.getElementType()
                                   : Added.Argument->getType();
    } else if (Added.isOutput()) {
      auto *Several = dyn_cast<StructType>(Call.getType());
      Added.Held =
          Several ? Several->getElementType(Results++) : Call.getType();
    }
  }
  return All;
}

/// At most so many general registers.
int demandOf(const AsmOperand &Each) {
  if (!Each.Held)
    return none_of(
        ArrayRef<StringRef>{"{memory}", "{cc}", "{flags}", "{dirflag}",
                            "{fpsr}", "mm"},
        [&](StringRef Name) { return StringRef(Each.Text).contains(Name); });
  // An address has a base and an index.
  bool IsWord =
      Each.Held->isPointerTy() ||
      (Each.Held->isIntegerTy() && Each.Held->getIntegerBitWidth() <= 64);
  return Each.Info.isIndirect || !IsWord ? 2 : 1;
}

bool wantsRegister(const AsmOperand &Each, const CallBase &Call) {
  bool IsWord =
      Each.Held && (Each.Held->isPointerTy() ||
                    any_of(ArrayRef{8U, 16U, 32U, 64U}, [&](unsigned Bits) {
                      return Each.Held->isIntegerTy(Bits);
                    }));
  // The outputs of an asm goto would need a store on every edge.
  bool HasForm = Each.isOutput() ? Each.Info.isIndirect && isa<CallInst>(Call)
                                 : !Each.Info.isIndirect;
  return IsWord && HasForm && !Each.Info.isMultipleAlternative &&
         is_contained(Each.Info.Codes, "r") &&
         is_contained(Each.Info.Codes, "m") &&
         all_of(Each.Info.Codes, [](StringRef Code) {
           return Code.size() == 1 && StringRef("rmineZ").contains(Code);
         });
}

void markInputs(CallBase &Call, ArrayRef<AsmOperand> Operands) {
  LLVMContext &Context = Call.getContext();
  auto Number = [&](uint64_t Bits) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt64Ty(Context), Bits));
  };
  uint64_t Inputs = 0;
  for (auto [Index, Each] : enumerate(Operands))
    if (Each.IsChanged && !Each.isOutput())
      Inputs |= bitAt(Index);
  SmallVector<Metadata *> Parts{Number(0)};
  if (const MDNode *Lines = Call.getMetadata("srcloc"))
    Parts.assign(Lines->op_begin(), Lines->op_end());
  // An error takes its line's location, or beyond the last the first. Another
  // dialect adds lines.
  constexpr size_t AddedLines = 4;
  size_t LineCount =
      count(cast<InlineAsm>(Call.getCalledOperand())->getAsmString(), '\n');
  Metadata *First = Parts.front();
  Parts.resize(std::max(Parts.size(), LineCount + AddedLines), First);
  Parts.push_back(
      MDNode::get(Context, {MDString::get(Context, Marker), Number(Inputs)}));
  Call.setMetadata("srcloc", MDNode::get(Context, Parts));
}

using LocalSet = SmallSetVector<AllocaInst *, 4>;

/// The outputs that have changed become results, which are then stored.
void returnOutputs(CallBase &Old, CallBase &New, ArrayRef<AsmOperand> Operands,
                   LocalSet &Locals) {
  IRBuilder<> Builder(&Old);
  llvm::Value *Kept = PoisonValue::get(Old.getType());
  unsigned Results = 0, OldResults = 0;
  for (const AsmOperand &Each : Operands) {
    if (!Each.isOutput() || (Each.Argument && !Each.IsChanged))
      continue;
    llvm::Value *Result = New.getType()->isStructTy()
                              ? Builder.CreateExtractValue(&New, Results++)
                              : &New;
    if (!Each.IsChanged) {
      Kept = Old.getType()->isStructTy()
                 ? Builder.CreateInsertValue(Kept, Result, OldResults++)
                 : Result;
      continue;
    }
    // Nothing says whether the output was volatile.
    auto *Local = dyn_cast<AllocaInst>(Each.Argument);
    Builder.CreateAlignedStore(
        Result, Each.Argument,
        Each.Argument->getPointerAlignment(Old.getDataLayout()),
        /*isVolatile=*/!Local);
    if (Local)
      Locals.insert(Local);
  }
  if (OldResults || !Old.getType()->isVoidTy())
    Old.replaceAllUsesWith(Kept);
  Old.eraseFromParent();
}

void rewrite(CallBase &Call, const InlineAsm &Asm,
             ArrayRef<AsmOperand> Operands, LocalSet &Locals) {
  SmallVector<std::string> Texts;
  SmallVector<Type *> Results, Parameters;
  SmallVector<llvm::Value *> Arguments;
  SmallVector<AttributeSet> Attributes;
  for (const AsmOperand &Each : Operands) {
    erase_if(Texts.emplace_back(Each.Text), [&](char Letter) {
      return Each.IsChanged && (Letter == 'm' || Letter == '*');
    });
    if (Each.isOutput() && (Each.IsChanged || !Each.Argument)) {
      Results.push_back(Each.Held);
    } else if (Each.Argument) {
      Arguments.push_back(Each.Argument);
      Parameters.push_back(Each.Argument->getType());
      Attributes.push_back(Each.Attributes);
    }
  }
  LLVMContext &Context = Call.getContext();
  bool HasNewResults = Arguments.size() < Call.arg_size();
  Type *Result = !HasNewResults        ? Call.getType()
                 : Results.size() == 1 ? Results.front()
                                       : StructType::get(Context, Results);
  InlineAsm *Narrower =
      InlineAsm::get(FunctionType::get(Result, Parameters, /*isVarArg=*/false),
                     Asm.getAsmString(), join(Texts, ","), Asm.hasSideEffects(),
                     Asm.isAlignStack(), Asm.getDialect(), Asm.canThrow());
  markInputs(Call, Operands);
  if (!HasNewResults)
    return Call.setCalledOperand(Narrower);
  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  CallInst *New =
      CallInst::Create(Narrower, Arguments, Bundles, "", Call.getIterator());
  New->setAttributes(AttributeList::get(
      Context, Call.getAttributes().getFnAttrs(), {}, Attributes));
  New->copyMetadata(Call, {LLVMContext::MD_dbg, LLVMContext::MD_pcsections,
                           Context.getMDKindID("srcloc")});
  returnOutputs(Call, *New, Operands, Locals);
}

bool preferRegisters(CallBase &Call, LocalSet &Locals) {
  // The frame may take two of the fifteen, and an allocation needs some slack.
  constexpr int Room = 11;
  const auto &Asm = *cast<InlineAsm>(Call.getCalledOperand());
  std::vector<AsmOperand> Operands = operandsOf(Call, Asm);
  int Demand = 0;
  for (const AsmOperand &Each : Operands)
    Demand += wantsRegister(Each, Call) ? 0 : demandOf(Each);
  // Not every register can take the modifiers H and h.
  if (StringRef(Asm.getAsmString()).contains_insensitive(":h}") ||
      Operands.size() > MaxLanes)
    return false;
  for (const AsmOperand &Each : Operands)
    Demand += wantsRegister(Each, Call) && Each.isOutput() ? demandOf(Each) : 0;
  bool HasChanged = false;
  for (AsmOperand &Each : Operands)
    if (wantsRegister(Each, Call) && Demand < Room) {
      Demand += Each.isOutput() ? -1 : 1;
      HasChanged = Each.IsChanged = true;
    }
  if (HasChanged)
    rewrite(Call, Asm, Operands, Locals);
  return HasChanged;
}

class PreferRegisters final : public FunctionPass {
public:
  static inline char ID = 0;
  PreferRegisters() : FunctionPass(ID) {}

  StringRef getPassName() const override {
    return "Prefer registers in inline assembly";
  }

  bool runOnFunction(Function &F) override {
    if (!isServed(F) || F.hasOptNone() || F.hasFnAttribute(Attribute::Naked))
      return false;
    LocalSet Locals;
    bool HasChanged = false;
    for (Instruction &Each : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallBase>(&Each); Call && Call->isInlineAsm())
        HasChanged |= preferRegisters(*Call, Locals);
    // The optimizer left these in memory for the assembly's sake.
    Locals.remove_if([](const AllocaInst *Each) {
      return !Each->isStaticAlloca() || !isAllocaPromotable(Each);
    });
    if (!Locals.empty()) {
      DominatorTree Tree(F);
      PromoteMemToReg(Locals.getArrayRef(), Tree);
    }
    return HasChanged;
  }
};

uint64_t markedInputsOf(const MachineInstr &MI) {
  const MDNode *Lines = MI.getLocCookieMD();
  const auto *Last =
      Lines ? dyn_cast<MDNode>(Lines->operands().back()) : nullptr;
  if (!Last || Last->getNumOperands() != 2 ||
      !Last->getOperand(0).equalsStr(Marker))
    return 0;
  return mdconst::extract<ConstantInt>(Last->getOperand(1))->getZExtValue();
}

// Each constraint has become a flag word and the operands that follow it.
bool allowMemory(MachineFunction &MF) {
  if (!MF.hasInlineAsm())
    return false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      unsigned Index = InlineAsm::MIOp_FirstOperand;
      for (uint64_t Left = MI.isInlineAsm() ? markedInputsOf(MI) : 0; Left;
           Left >>= 1) {
        MachineOperand &Word = MI.getOperand(Index);
        InlineAsm::Flag Flags(Word.getImm());
        if (Left & 1 && Flags.isRegUseKind()) {
          Flags.setRegMayBeFolded(true);
          Word.setImm(Flags);
        }
        Index += 1 + Flags.getNumOperandRegisters();
      }
    }
  return true;
}

} // namespace

Pass *dlhybrid::createAsmRegisterPass() { return new PreferRegisters(); }

char &dlhybrid::AsmMemoryID = definePass<allowMemory>(
    "dlhybrid-asm-memory", "Let inputs of inline assembly be in memory again");
