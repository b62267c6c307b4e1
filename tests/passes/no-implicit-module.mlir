// RUN: not backview %s --split-input-file --no-implicit-module -p 'func.func(cse)'

func.func @alone(%x: i32) -> i32 {
  %unused = arith.addi %x, %x : i32
  return %x : i32
}

// -----

func.func private @one()
func.func private @another()
