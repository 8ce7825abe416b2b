; A destructive SVE instruction writes the register of an operand that dies, so
; it needs no prefix, although a lower register is free.
; LLVM 21 gives no such hints.
; UNSUPPORTED: llvm-21
; RUN: %{llc} -mtriple=aarch64-linux-gnu -mattr=+sve %s -o - | FileCheck %s --implicit-check-not=movprfx
; CHECK: fmax
; CHECK: str

define void @larger(ptr %out, <vscale x 4 x float> %unused,
                    <vscale x 4 x float> %a, <vscale x 4 x float> %b) {
  %larger = call <vscale x 4 x float> @llvm.maximum(<vscale x 4 x float> %a,
                                                    <vscale x 4 x float> %b)
  store <vscale x 4 x float> %larger, ptr %out
  ret void
}
