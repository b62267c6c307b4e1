// ===== before =====
// Größe
func.func @f(%a: i32) -> i32 attributes {s = "é"} {
  %x = arith.addi %a, %a : i32
  %y = arith.addi %a, %a : i32
  return %y : i32
}
// ===== after =====
// Größe
func.func @f(%a: i32) -> i32 attributes {s = "é"} {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  return %y : i32
}
