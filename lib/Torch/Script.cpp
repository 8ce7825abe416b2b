#include "Script.h"

#include <torch/csrc/jit/serialization/import.h>

#include <sstream>

using namespace dlhybrid;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using llvm::Twine;

constexpr const char *VersionAttribute = "dlhybrid_version";

std::string dlhybrid::causeOf(const std::exception &Thrown) {
  const auto *Native = dynamic_cast<const c10::Error *>(&Thrown);
  StringRef Message = Native ? Native->what_without_backtrace() : Thrown.what();
  // The interpreter puts the cause after its trace, everything else before.
  size_t Marker = Message.rfind("\nRuntimeError: ");
  if (Marker != StringRef::npos)
    Message = Message.drop_front(Marker);
  return Message.trim().split('\n').first.str();
}

Expected<torch::jit::Module> dlhybrid::loadScript(StringRef Path,
                                                  StringRef Bytes) {
  try {
    std::istringstream Stream(Bytes.str());
    torch::jit::Module Module = torch::jit::load(Stream, c10::kCPU);
    if (Module.hasattr("training"))
      Module.eval();
    return Module;
  } catch (const std::exception &Thrown) {
    return fileError(Path, "truncated, damaged or not TorchScript: " +
                               causeOf(Thrown));
  }
}

Error dlhybrid::saveScript(const torch::jit::Module &Module, StringRef Path) {
  return catchTorchErrors(Path, [&] {
    std::ostringstream Stream;
    Module.save(Stream);
    return writeFile(Path, Stream.str());
  });
}

void dlhybrid::declareKind(torch::jit::Module &Module, StringRef Kind,
                           int64_t Version) {
  Module.register_attribute(KindAttribute, c10::StringType::get(), Kind.str());
  Module.register_attribute(VersionAttribute, c10::IntType::get(), Version);
}

std::optional<std::string>
dlhybrid::declaredKind(const torch::jit::Module &Module) {
  c10::IValue Stated = Module.attr(KindAttribute, c10::IValue());
  return Stated.isString() ? std::optional(Stated.toStringRef()) : std::nullopt;
}

Error dlhybrid::checkVersion(const torch::jit::Module &Module, StringRef Path,
                             int64_t Version) {
  c10::IValue Stated = Module.attr(VersionAttribute, c10::IValue());
  if (!Stated.isInt())
    return fileError(Path, Twine("the model has no integer attribute ") +
                               VersionAttribute);
  if (Stated.toInt() != Version)
    return fileError(Path, "the model has version " + Twine(Stated.toInt()) +
                               ", but this release reads version " +
                               Twine(Version));
  return Error::success();
}
