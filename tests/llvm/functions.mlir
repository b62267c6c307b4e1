// RUN: backview %s --convert-func-to-llvm

func.func private @ext(memref<?xf32> {llvm.noalias, x.y}, index {x.z}) -> memref<f32> attributes {llvm.emit_c_interface}
func.func private @ext2(memref<*xf32>) -> i32 attributes {llvm.emit_c_interface, llvm.readnone, llvm.linkage = #llvm.linkage<extern_weak>}
func.func private @va(i32) attributes {func.varargs = true, no_inline}
func.func @two(%m: memref<f32> {llvm.noalias}, %u: memref<*xf32>, %i: index {x.y}) -> (memref<*xf32> {x.r}, index) attributes {llvm.emit_c_interface, foo} {
  return %u, %i : memref<*xf32>, index
}
func.func private @one(%i: index) -> (index {x.r}) attributes {llvm.emit_c_interface} {
  cf.br ^b(%i : index)
^b(%j: index):
  return %j : index
}
func.func @call(%m: memref<f32>, %u: memref<*xf32>, %i: index, %c: complex<f32>, %v: vector<2x3xindex>, %s: si8, %f8: f8E4M3FN, %v0: vector<f32>) {
  %r:2 = call @two(%m, %u, %i) {bar} : (memref<f32>, memref<*xf32>, index) -> (memref<*xf32>, index)
  %f = func.constant @one : (index) -> index
  %x = func.call_indirect %f(%i) : (index) -> index
  "x.x"(%f, %m, %r#0) : ((index) -> index, memref<f32>, memref<*xf32>) -> ()
  return
}
