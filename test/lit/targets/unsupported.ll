; Another target gets LLVM's own code, and one warning unless it is a device.

; DEFINE: %{triple} =
; DEFINE: %{says} = FileCheck %s --implicit-check-not=warning:
; DEFINE: %{compile} = clang --target=%{triple} -O2 -nogpulib -Wno-override-module -Qunused-arguments -S %s
; DEFINE: %{check} = \
; DEFINE:   llc -mtriple=%{triple} %s -o %t.llvm && \
; DEFINE:   llc -load %{plugin} -regalloc=dlhybrid -mtriple=%{triple} %s -o %t 2>&1 | %{says} && \
; DEFINE:   cmp %t.llvm %t && %{compile} -o %t.llvm && \
; DEFINE:   %{compile} -fpass-plugin=%{plugin} -o %t 2>&1 | %{says} && cmp %t.llvm %t

; CHECK: warning: DLHybrid serves x86-64 and AArch64, and leaves {{.*}} to LLVM's allocator

; REDEFINE: %{triple} = riscv64-linux-gnu
; RUN: %{check}
; REDEFINE: %{triple} = wasm32-unknown-unknown
; RUN: %{check}
; REDEFINE: %{triple} = armv7-linux-gnueabihf
; RUN: %{check}
; REDEFINE: %{triple} = bpfel
; RUN: %{check}
; REDEFINE: %{triple} = i386-linux-gnu
; RUN: %{check}

; The warning can be turned off, and -O0 has none.
; RUN: %{compile} -fpass-plugin=%{plugin} -Werror -Wno-backend-plugin -o %t 2>&1 | count 0
; RUN: %{compile} -fpass-plugin=%{plugin} -Werror -mllvm -dlhybrid-quiet -o %t 2>&1 | count 0
; RUN: %{compile} -fpass-plugin=%{plugin} -O0 -o %t 2>&1 | count 0
; RUN: llc -O0 -mtriple=%{triple} %s -o %t.llvm
; RUN: llc -O0 -load %{plugin} -regalloc=dlhybrid -mtriple=%{triple} %s -o - | cmp %t.llvm -

; Under LTO the compiler warns, and the linker does not repeat it.
; RUN: %{compile} -fpass-plugin=%{plugin} -flto=thin -o - 2> %t.log | opt -o %t.o
; RUN: %{says} < %t.log
; RUN: ld.lld -shared %t.o -o %t.so 2>&1 | count 0
; RUN: ld.lld -shared --load-pass-plugin=%{plugin} %t.o -o %t.so 2>&1 | count 0

; REDEFINE: %{says} = count 0
; REDEFINE: %{triple} = amdgcn-amd-amdhsa
; RUN: %{check}
; REDEFINE: %{triple} = nvptx64-nvidia-cuda
; RUN: %{check}

; A CUDA compilation gives both halves the plugin.
; RUN: echo '__attribute__((global)) void kernel(int *p) { *p = 1; }' > %t.cu
; RUN: clang -O2 -Werror=backend-plugin -nocudainc -nocudalib --cuda-device-only -fpass-plugin=%{plugin} -S %t.cu -o - \
; RUN:   | grep '\.entry'

define i32 @first(i32 %a, i32 %b) {
  %product = mul i32 %a, %b
  ret i32 %product
}

define i32 @second(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  ret i32 %sum
}
