; Such a lane is poison, but a load of it from the vector's slot would leave the frame.
; RUN: %{llc} -mtriple=aarch64-linux-gnu -O0 %s -o - | FileCheck %s
; CHECK-NOT: #15428
; CHECK:     ret
declare void @wait()

define float @beyond(<4 x float> %lanes) {
  call void @wait()
  %lane = extractelement <4 x float> %lanes, i32 3857
  ret float %lane
}
