#ifndef DLHYBRID_CODEGEN_SUPPORTEDTARGETS_H
#define DLHYBRID_CODEGEN_SUPPORTEDTARGETS_H

namespace llvm {
class Triple;
} // namespace llvm

namespace dlhybrid {

bool isSupportedTarget(const llvm::Triple &Target);

} // namespace dlhybrid

#endif
