// Scorers in TorchScript: running anyone's, and storing ours.
#include "ScriptScorer.h"

#include "dlhybrid/Model/TorchEntry.h"
#include "dlhybrid/Model/WeightsFile.h"
#include "dlhybrid/Support/Fatal.h"
#include "dlhybrid/Torch/TorchScript.h"

#include "llvm/Support/ErrorHandling.h"

#include <ATen/ops/from_blob.h>
#include <c10/core/GradMode.h>
#include <torch/csrc/jit/runtime/graph_executor.h>

using namespace dlhybrid;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

constexpr const char *ParameterNames[ParameterCount] = {
    "gates",  "gate_bias",   "context", "context_bias", "candidate",
    "hidden", "hidden_bias", "output",  "direct"};

/// The name of the optional submodule, and its kind.
constexpr const char *GuideName = "guide";

constexpr const char *NodeInputsAttribute = "dlhybrid_node_features";
constexpr const char *CandidateInputsAttribute = "dlhybrid_candidate_features";

constexpr const char *NetworkSource = R"(
def initial_state(self) -> Tensor:
    return torch.zeros([2, self.gates.size(1) // 4])

def forward(self, node: Tensor, candidates: Tensor, state: Tensor) -> Tuple[Tensor, Tensor]:
    gates = torch.cat([node, state[0]]).matmul(self.gates) + self.gate_bias[0]
    i, f, g, o = gates.chunk(4)
    cell = f.sigmoid() * state[1] + i.sigmoid() * g.tanh()
    h = o.sigmoid() * cell.tanh()
    context = torch.cat([node, h]).matmul(self.context) + self.context_bias
    head = torch.addmm(context, candidates, self.candidate).relu()
    hidden = torch.addmm(self.hidden_bias, head, self.hidden).relu()
    scores = torch.addmm(candidates.mm(self.direct), hidden, self.output)
    return scores.flatten(), torch.stack([h, cell])
)";

static at::Tensor copyToTensor(const void *Floats, c10::IntArrayRef Sizes) {
  return at::from_blob(const_cast<void *>(Floats), Sizes, at::kFloat).clone();
}

/// A shape with the counts of features that the module states, or 0 for
/// nonsense. A module that states none has those of the first release.
static NetworkShape inputsOf(const torch::jit::Module &Module) {
  auto Count = [&](const char *Name, int64_t AtFirst) -> unsigned {
    c10::IValue Stated = Module.attr(Name, AtFirst);
    return Stated.isInt() ? std::clamp<int64_t>(Stated.toInt(), 0, UINT32_MAX)
                          : 0;
  };
  NetworkShape Shape;
  Shape.NodeInputs = Count(NodeInputsAttribute, 32);
  Shape.CandidateInputs = Count(CandidateInputsAttribute, 16);
  return Shape;
}

namespace {

/// Runs a module of the scorers' interface, one node at a time.
class ScriptRunner final : public Scorer, public BranchScorer {
public:
  ScriptRunner(const torch::jit::Module &Module, StringRef Path,
               unsigned CandidateStride)
      : Module(Module), Path(Path), Inputs(inputsOf(Module)),
        CandidateStride(CandidateStride) {}

  void reset() override { State.reset(); }
  void score(const Step &Input, Scores &Output) override {
    step(Input.Node.data(), &Input.Candidates, Input.CandidateCount,
         Output.data());
  }
  void score(const BranchFeatures &Branch, const EdgeFeatures *Edges,
             unsigned EdgeCount, float *Scores) override {
    step(Branch.data(), Edges, EdgeCount, Scores);
  }

  Error tryStep(const float *Node, const void *Candidates, unsigned Count,
                float *Output) {
    return catchTorchErrors(
        Path, [&] { return runForward(Node, Candidates, Count, Output); });
  }
  void step(const float *Node, const void *Candidates, unsigned Count,
            float *Output) {
    if (Error Failure = tryStep(Node, Candidates, Count, Output))
      stopHost(std::move(Failure));
  }

private:
  const torch::jit::Module &Module;
  StringRef Path;
  NetworkShape Inputs;
  unsigned CandidateStride;
  std::optional<c10::IValue> State;

  Error runForward(const float *Node, const void *Candidates, unsigned Count,
                   float *Output) {
    c10::NoGradGuard NoGradients;
    // The optimiser rewrites a graph after some calls. Rounding would then
    // depend on which functions came earlier.
    torch::jit::GraphOptimizerEnabledGuard NoRewriting(false);
    if (!State)
      State = Module.get_method("initial_state")({});
    c10::IValue Result = Module.get_method("forward")(
        {copyToTensor(Node, {Inputs.NodeInputs}),
         copyToTensor(Candidates, {Count, CandidateStride})
             .narrow(1, 0, Inputs.CandidateInputs)
             .contiguous(),
         *State});
    if (!Result.isTuple() || Result.toTupleRef().size() != 2 ||
        !Result.toTupleRef().elements()[0].isTensor())
      return fileError(Path, "forward must return (scores, state)");
    const auto &Parts = Result.toTupleRef().elements();
    at::Tensor Values = Parts[0].toTensor().to(at::kFloat).contiguous();
    if (Values.numel() != Count)
      return fileError(Path, "forward must return one score per candidate");
    std::copy_n(Values.data_ptr<float>(), Values.numel(), Output);
    State = Parts[1];
    return Error::success();
  }
};

class FrequencyModel final : public Model {
public:
  FrequencyModel(const torch::jit::Module &Module, StringRef Path)
      : Module(Module), Path(Path) {}

  std::unique_ptr<BranchScorer> createBranchScorer() const override {
    return std::make_unique<ScriptRunner>(Module, Path,
                                          BranchSchema.CandidateFeatureCount);
  }

private:
  torch::jit::Module Module;
  std::string Path;
};

class ScorerModel final : public Model {
public:
  ScorerModel(const torch::jit::Module &Module,
              std::optional<torch::jit::Module> Guide, StringRef Path)
      : Module(Module), Guide(std::move(Guide)), Path(Path) {}

  std::unique_ptr<Scorer> createScorer() const override {
    return std::make_unique<ScriptRunner>(Module, Path, CandidateFeatureCount);
  }
  std::unique_ptr<Scorer> createGuide() const override {
    return Guide ? std::make_unique<ScriptRunner>(*Guide, Path,
                                                  CandidateFeatureCount)
                 : nullptr;
  }

private:
  torch::jit::Module Module;
  std::optional<torch::jit::Module> Guide;
  std::string Path;
};

} // namespace

static std::optional<torch::jit::Module>
guideOf(const torch::jit::Module &Module) {
  c10::IValue Member = Module.attr(GuideName, c10::IValue());
  if (!Member.isModule() || declaredKind(Member.toModule()) != GuideName)
    return std::nullopt;
  return Member.toModule();
}

/// Label names the module in errors.
static Error checkInterface(const torch::jit::Module &Module, StringRef Label,
                            const FeatureSchema &Schema) {
  if (Error Failure = checkVersion(Module, Label, Schema.Version))
    return Failure;
  NetworkShape Inputs = inputsOf(Module);
  if (!Inputs.fits(Schema))
    return fileError(Label, describeExcess(Inputs, Schema));
  if (!Inputs.isValid())
    return fileError(Label, "a count of features is not a positive integer");
  ScriptRunner Trial(Module, Label, Inputs.CandidateInputs);
  std::vector<float> Zeros(size_t{MaxCandidates} * NetworkShape::MaxInputs);
  Scores Output;
  for (unsigned Count = 1; Count <= MaxCandidates; ++Count)
    if (Error Failure =
            Trial.tryStep(Zeros.data(), Zeros.data(), Count, Output.data()))
      return Failure;
  return Error::success();
}

static Error checkModel(const torch::jit::Module &Module, StringRef Path,
                        ModelRole Role) {
  if (Error Failure = checkInterface(Module, Path, schemaOf(Role)))
    return Failure;
  if (auto Guide = guideOf(Module); Guide && Role == ModelRole::Colors)
    return checkInterface(*Guide, (Path + ": guide").str(), GuideSchema);
  return Error::success();
}

Expected<std::unique_ptr<Model>>
dlhybrid::createScorerModel(const torch::jit::Module &Module, StringRef Path,
                            ModelRole Role) {
  if (Error Failure = checkModel(Module, Path, Role))
    return Failure;
  if (Role == ModelRole::Frequencies)
    return std::make_unique<FrequencyModel>(Module, Path);
  return std::make_unique<ScorerModel>(Module, guideOf(Module), Path);
}

static void defineNetwork(torch::jit::Module &Module, const Network &Net) {
  for (unsigned I = 0; I < ParameterCount; ++I) {
    auto Which = static_cast<Parameter>(I);
    auto [Rows, Columns] = Net.Shape.sizeOf(Which);
    Module.register_parameter(ParameterNames[I],
                              copyToTensor(Net.matrix(Which), {Rows, Columns}),
                              /*is_buffer=*/false);
  }
  Module.register_attribute(NodeInputsAttribute, c10::IntType::get(),
                            int64_t{Net.Shape.NodeInputs});
  Module.register_attribute(CandidateInputsAttribute, c10::IntType::get(),
                            int64_t{Net.Shape.CandidateInputs});
  Module.define(NetworkSource);
}

Error dlhybrid::writeTorchScript(const Network &Net, StringRef Path,
                                 ModelRole Role) {
  return catchTorchErrors(Path, [&] {
    bool IsColors = Role == ModelRole::Colors;
    torch::jit::Module Module(IsColors ? "DLHybridScorer"
                                       : "DLHybridFrequencies");
    declareKind(Module, IsColors ? ScorerKind : FrequencyKind,
                schemaOf(Role).Version);
    defineNetwork(Module, Net);
    if (Net.Guide) {
      torch::jit::Module Guide("DLHybridGuide");
      declareKind(Guide, GuideName, GuideSchema.Version);
      defineNetwork(Guide, *Net.Guide);
      Module.register_module(GuideName, Guide);
    }
    return saveScript(Module, Path);
  });
}

static std::optional<Network> networkOf(const torch::jit::Module &Module) {
  std::vector<at::Tensor> Matrices;
  for (const char *Name : ParameterNames) {
    c10::IValue Value = Module.attr(Name, c10::IValue());
    if (!Value.isTensor() || Value.toTensor().dim() != 2)
      return std::nullopt;
    Matrices.push_back(Value.toTensor().to(at::kFloat).contiguous());
  }
  Network Net{inputsOf(Module), {}};
  Net.Shape.Width = Matrices[static_cast<int>(Parameter::Gates)].size(1) / 4;
  Net.Shape.HeadWidth = Matrices[static_cast<int>(Parameter::Context)].size(1);
  if (!Net.Shape.isValid())
    return std::nullopt;
  for (unsigned I = 0; I < ParameterCount; ++I) {
    auto [Rows, Columns] = Net.Shape.sizeOf(static_cast<Parameter>(I));
    if (Matrices[I].size(0) != Rows || Matrices[I].size(1) != Columns)
      return std::nullopt;
    std::copy_n(Matrices[I].data_ptr<float>(), Matrices[I].numel(),
                std::back_inserter(Net.Weights));
  }
  if (auto Member = guideOf(Module)) {
    std::optional<Network> Guide = networkOf(*Member);
    if (!Guide)
      return std::nullopt;
    Net.Guide = std::make_shared<Network>(std::move(*Guide));
  }
  return Net;
}

Expected<Network> dlhybrid::parseTorchScriptNetwork(StringRef Path,
                                                    StringRef Bytes,
                                                    ModelRole Role) {
  Expected<torch::jit::Module> Module = loadScript(Path, Bytes);
  if (!Module)
    return Module.takeError();
  return catchTorchErrors(Path, [&]() -> Expected<Network> {
    std::optional<Network> Net = networkOf(*Module);
    if (!Net)
      return fileError(Path, "not the network that dlhybrid-train trains");
    if (Error Failure = checkModel(*Module, Path, Role))
      return Failure;
    return std::move(*Net);
  });
}

Expected<Network> dlhybrid::readNetwork(StringRef Path, ModelRole Role) {
  if (Path.empty())
    return builtinNetwork(Role);
  auto File = readFile(Path);
  if (!File)
    return File.takeError();
  StringRef Bytes = (*File)->getBuffer();
  return looksLikeTorchScript(Bytes)
             ? parseTorchScriptNetwork(Path, Bytes, Role)
             : parseWeights(Path, Bytes, schemaOf(Role));
}
