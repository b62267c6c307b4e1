// RUN: backview %s
// RUN: backview %s --mlir-print-debuginfo
// RUN: backview %s --mlir-print-debuginfo --mlir-print-local-scope

#early = loc("kernel.py":3:1 to 4:9)
#swap = affine_map<(i, j) -> (j, i)>
#four = 4 : index
!matrix = memref<4x4xf32, #swap>

// Aliases are numbered as a generic op is visited: its regions, its types, and last its attributes.
%0 = "t.outer"() <{unseen = affine_map<(i) -> (i * 5)>}> ({
^entry(%arg: i1 loc("argument"(#early))):
  "t.inner"() {set = affine_set<(i) : (i >= 0)>, shift = affine_map<(i) -> (i + 1)>} : () -> () loc(#late)
}) {double = affine_map<(i) -> (i * 2)>, size = #four} : () -> !matrix

"t.as_attribute"() {place = loc(callsite("f" at #early)), nothing = loc(unknown)} : () -> ()
"t.ranges"() : () -> () loc(fused["a":1, "a":1:2, "a":1:2 to :5])
"t.flattened"() : () -> () loc(fused[unknown, fused["b":1:1, "c"], "c"])
"t.just_one"() : () -> () loc(fused["c", "c"])
"t.metadata"() : () -> () loc(fused<"inlined">[])

func.func @located(%x: i1 loc(#late), %y: i1) {
  return
}

#late = loc("late"("kernel.py":9:9))
