// RUN: backview %s --convert-to-emitc=complete --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc=complete --form-expressions --check
// DIFFERS: MLIR prints each NaN as `NAN`.
// DRIVER: extern uint16_t halves[3];
// DRIVER: extern uint32_t singles[3];
// DRIVER: extern uint64_t doubles[3];
// DRIVER: float negative(void);
// DRIVER: int main(void) {
// DRIVER:   for (int i = 0; i < 3; i++) printf("%x %x %lx ", halves[i], singles[i], doubles[i]);
// DRIVER:   printf("%f", negative());
// DRIVER: }
// PRINTS: fe00 ffc00000 fff8000000000000 7e01 7fc00001 7ff8000000000001 fc01 ff800001 fff0000000000001 -nan

// A NaN keeps its sign and its payload, and one that signals stays so.
memref.global @halves : memref<3xf16> = dense<[0xFE00, 0x7E01, 0xFC01]>
memref.global @singles : memref<3xf32> = dense<[0xFFC00000, 0x7FC00001, 0xFF800001]>
memref.global @doubles : memref<3xf64> = dense<[0xFFF8000000000000, 0x7FF8000000000001, 0xFFF0000000000001]>

func.func @negative() -> f32 {
  %nan = arith.constant 0xFFC00000 : f32
  return %nan : f32
}

// Nothing can see the bits of this one, so it is printed as in MLIR.
func.func @unused() {
  %nan = arith.constant 0xFFC00001 : f32
  return
}
