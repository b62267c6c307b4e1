// RUN: backview %s --mlir-print-local-scope

"t.shapes"() {list = [affine_map<() -> ()>, affine_map<()[n] -> (n)>, affine_map<(mod, i1)[] -> (i1, mod mod 2)>]} : () -> ()
"t.precedence"() {map = affine_map<(i, j)[n] -> (i + j * 2, (i + j) * 2, i floordiv 2 * 3, i mod n ceildiv 4)>} : () -> ()
"t.signs"() {map = affine_map<(i, j) -> (-i, i - j, i - 2 * j, i - (j + 1), i + -3, --i, -(i floordiv 2), i - j mod 3)>} : () -> ()
"t.order"() {map = affine_map<(i, j)[n] -> (2 + i, n + i, j + i, n * i, i + 1 + j + 2)>} : () -> ()
"t.constants"() {map = affine_map<() -> (7 floordiv -2, -7 ceildiv 2, -7 mod 3, 1 floordiv 0, 1 mod -1)>} : () -> ()
"t.simplified"() {map = affine_map<(i, j) -> (
  i * 1, i * 0, i + i, i - i, (i * 4) floordiv 2, (i * 4 + j) mod 2, i mod 8 mod 4, i - (i floordiv 4) * 4)>} : () -> ()
"t.overflow"() {map = affine_map<(i) -> (9223372036854775807 + 1, i * 9223372036854775807 * 2)>} : () -> ()
"t.sets"() {list = [affine_set<(i)[n] : (i >= 0, i <= n - 1, i mod 2 == 1)>, affine_set<(i) : ()>]} : () -> ()
