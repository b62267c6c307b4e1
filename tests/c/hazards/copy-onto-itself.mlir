// RUN: backview %s --convert-to-emitc --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc --form-expressions --check
// DIFFERS: MLIR calls `memcpy`.
// DRIVER: void f(int32_t *, int32_t *);
// DRIVER: int main(void) { int32_t m[2] = {1, 2}; f(m, m); printf("%d %d", m[0], m[1]); }
// PRINTS: 1 2

// Two arguments may be one buffer, which `memcpy` does not allow.
func.func @f(%from: memref<2xi32>, %to: memref<2xi32>) {
  memref.copy %from, %to : memref<2xi32> to memref<2xi32>
  return
}

// So may those of a private function, if one call passes a buffer twice.
func.func private @passed_twice(%from: memref<2xi32>, %to: memref<2xi32>) {
  memref.copy %from, %to : memref<2xi32> to memref<2xi32>
  return
}

func.func private @passed_apart(%from: memref<2xi32>, %to: memref<2xi32>) {
  memref.copy %from, %to : memref<2xi32> to memref<2xi32>
  return
}

func.func @calls(%given: memref<2xi32>) {
  %local = memref.alloca() : memref<2xi32>
  call @passed_apart(%given, %local) : (memref<2xi32>, memref<2xi32>) -> ()
  call @passed_twice(%local, %given) : (memref<2xi32>, memref<2xi32>) -> ()
  call @passed_twice(%local, %local) : (memref<2xi32>, memref<2xi32>) -> ()
  return
}
