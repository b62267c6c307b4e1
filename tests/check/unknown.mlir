// RUN: status 4 backview %s --cse --check

func.func @known(%x: i32) -> i32 {
  return %x : i32
}

func.func @sometimes_unknown(%c: i1) {
  scf.if %c {
    "board.blink"() : () -> ()
  }
  return
}
