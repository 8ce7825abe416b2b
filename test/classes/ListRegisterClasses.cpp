// Prints a subtarget's allocatable register classes as JSON, or else all the
// names that the target has.

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterClassInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {

cl::opt<std::string> TripleName("mtriple", cl::Required,
                                cl::desc("The target, as for llc"));
cl::opt<std::string> Features("mattr", cl::desc("Its features, as for llc"));
cl::opt<bool> ListsNames("names", cl::desc("List its names instead"));

/// The immediate that gives an operand of an INLINEASM its class.
unsigned asmFlag(InlineAsm::Kind Kind, const TargetRegisterClass &Class) {
  InlineAsm::Flag Flag(Kind, 1);
  Flag.setRegClass(Class.getID());
  return Flag;
}

json::Object describe(const MachineFunction &MF,
                      const RegisterClassInfo &Orders,
                      const TargetRegisterClass &Class) {
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  json::Array Registers, Wider;
  for (MCPhysReg Reg : Orders.getOrder(&Class)) {
    json::Array Units;
    for (MCRegUnit Unit : TRI.regunits(Reg))
      Units.push_back(static_cast<unsigned>(Unit));
    Registers.push_back(
        json::Array{StringRef(TRI.getName(Reg)).lower(), std::move(Units)});
  }
  for (unsigned Id : Class.superclasses())
    if (TRI.getRegClass(Id)->isAllocatable())
      Wider.push_back(TRI.getRegClassName(TRI.getRegClass(Id)));
  const TargetLowering &Lowering = *MF.getSubtarget().getTargetLowering();
  bool HasLegalType = any_of(MVT::all_valuetypes(), [&](MVT Type) {
    return Lowering.isTypeLegal(Type) &&
           Lowering.getRegClassFor(Type)->hasSubClassEq(&Class);
  });
  return json::Object{{"name", TRI.getRegClassName(&Class)},
                      {"registers", std::move(Registers)},
                      {"wider", std::move(Wider)},
                      {"has_legal_type", HasLegalType},
                      {"def_flag", asmFlag(InlineAsm::Kind::RegDef, Class)},
                      {"use_flag", asmFlag(InlineAsm::Kind::RegUse, Class)}};
}

struct PassNamePrinter : PassRegistrationListener {
  void passEnumerate(const PassInfo *Info) override {
    outs() << Info->getPassArgument() << '\n';
  }
};

void printNames(const TargetSubtargetInfo &Subtarget) {
  const TargetRegisterInfo &TRI = *Subtarget.getRegisterInfo();
  for (unsigned Opcode : seq(Subtarget.getInstrInfo()->getNumOpcodes()))
    outs() << Subtarget.getInstrInfo()->getName(Opcode) << '\n';
  for (unsigned Reg : seq(1U, TRI.getNumRegs()))
    outs() << TRI.getName(Reg) << '\n';
  for (const TargetRegisterClass *Class : TRI.regclasses())
    outs() << TRI.getRegClassName(Class) << '\n';
  for (const SubtargetFeatureKV &Feature : Subtarget.getAllProcessorFeatures())
    outs() << Feature.Key << '\n';
  initializeCodeGen(*PassRegistry::getPassRegistry());
  PassNamePrinter().enumeratePasses();
}

} // namespace

int main(int Argc, char **Argv) {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  cl::ParseCommandLineOptions(Argc, Argv);
  Triple Name(TripleName);
  std::string Problem;
  const Target *Found = TargetRegistry::lookupTarget(Name, Problem);
  if (!Found) {
    WithColor::error() << Problem << '\n';
    return 1;
  }
  std::unique_ptr<TargetMachine> Machine(
      Found->createTargetMachine(Name, "", Features, {}, std::nullopt));

  // Only a function knows which registers are reserved.
  LLVMContext Context;
  Module Unit("classes", Context);
  Unit.setDataLayout(Machine->createDataLayout());
  auto *Empty = cast<Function>(
      Unit.getOrInsertFunction("empty", Type::getVoidTy(Context)).getCallee());
  MachineModuleInfo Info(Machine.get());
  MachineFunction &MF = Info.getOrCreateMachineFunction(*Empty);
  if (ListsNames) {
    printNames(MF.getSubtarget());
    return 0;
  }
  MF.getRegInfo().freezeReservedRegs();
  RegisterClassInfo Orders;
  Orders.runOnMachineFunction(MF);

  json::Array Classes;
  for (const auto *Class : MF.getSubtarget().getRegisterInfo()->regclasses())
    if (Class->isAllocatable())
      Classes.push_back(describe(MF, Orders, *Class));
  outs() << json::Value(std::move(Classes)) << '\n';
}
