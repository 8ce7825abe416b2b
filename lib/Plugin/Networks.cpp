#include "Networks.h"

#include "dlhybrid/Frequency/Frequencies.h"
#include "dlhybrid/Support/Fatal.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SHA256.h"

#include <map>
#include <mutex>

using namespace dlhybrid;
using namespace llvm;

namespace {

struct HashedModel {
  const Model *Loaded = nullptr;
  std::string Sha256;

  std::string name(StringRef Role) const {
    return (Role + " " + StringRef(Sha256).take_front(16)).str();
  }
};

/// Each entry is a name and a model's bytes.
constexpr StringLiteral EmbeddedModels = "dlhybrid.models";

std::unique_ptr<MemoryBuffer> bytesOf(StringRef Path, const Module *Unit) {
  if (const NamedMDNode *List =
          Unit ? Unit->getNamedMetadata(EmbeddedModels) : nullptr)
    for (const MDNode *Entry : List->operands())
      if (Entry->getNumOperands() == 2 && Entry->getOperand(0).equalsStr(Path))
        if (const auto *Bytes =
                dyn_cast_if_present<MDString>(Entry->getOperand(1).get()))
          return MemoryBuffer::getMemBufferCopy(Bytes->getString());
  auto File = readFile(Path);
  if (!File)
    stopHost(File.takeError());
  return std::move(*File);
}

std::string hashOf(StringRef Bytes) {
  return toHex(SHA256::hash(arrayRefFromStringRef(Bytes)), /*LowerCase=*/true);
}

/// The built-in one if Path is empty.
HashedModel loadOnce(StringRef Path, ModelRole Role, const Module *Unit) {
  if (Path.empty())
    return {&builtinModel(Role), Role == ModelRole::Colors
                                     ? DLHYBRID_SHA256_ALLOCATOR
                                     : DLHYBRID_SHA256_FREQUENCIES};
  static std::mutex Lock;
  static std::map<std::pair<std::string, ModelRole>, HashedModel> Known;
  std::scoped_lock Guard(Lock);
  HashedModel &Entry = Known[{Path.str(), Role}];
  if (Entry.Loaded)
    return Entry;
  std::unique_ptr<MemoryBuffer> File = bytesOf(Path, Unit);
  auto Loaded = parseModel(Path, File->getBuffer(), Role);
  if (!Loaded)
    stopHost(Loaded.takeError());
  // It is never destroyed, since libtorch may be gone before we are.
  return Entry = {Loaded->release(), hashOf(File->getBuffer())};
}

} // namespace

std::string dlhybrid::embedModel(Module &Unit, StringRef Path) {
  std::unique_ptr<MemoryBuffer> File = bytesOf(Path, nullptr);
  std::string Name = "the model " + hashOf(File->getBuffer());
  LLVMContext &Context = Unit.getContext();
  Unit.getOrInsertNamedMetadata(EmbeddedModels)
      ->addOperand(
          MDNode::get(Context, {MDString::get(Context, Name),
                                MDString::get(Context, File->getBuffer())}));
  return Name;
}

ColorChoice dlhybrid::chooseColors(PredictorKind Kind, StringRef Path,
                                   const Module *Unit) {
  if (Kind == PredictorKind::Heuristic)
    return {"no model", nullptr};
  HashedModel Chosen = loadOnce(Path, ModelRole::Colors, Unit);
  return {Chosen.name("model"), Chosen.Loaded};
}

FrequencyChoice dlhybrid::chooseFrequencies(FrequencySource Source,
                                            StringRef Path,
                                            const Module *Unit) {
  if (Source == FrequencySource::LLVM)
    return {"frequencies llvm", nullptr};
  if (Source == FrequencySource::Rules)
    return {"frequencies rules", createBranchRules};
  HashedModel Chosen = loadOnce(Path, ModelRole::Frequencies, Unit);
  return {Chosen.name("frequencies"),
          [Loaded = Chosen.Loaded] { return Loaded->createBranchScorer(); }};
}
