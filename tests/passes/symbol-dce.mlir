// RUN: backview %s --symbol-dce

memref.global "private" @used_global : memref<f32>
memref.global "private" @unused_global : memref<f32>
func.func private @unused_declaration()
func.func private @named_in_an_attribute()
func.func nested @unused_and_nested()

func.func private @called() {
  %m = memref.get_global @used_global : memref<f32>
  return
}

func.func private @ping() {
  call @pong() : () -> ()
  return
}

func.func private @pong() {
  call @ping() : () -> ()
  return
}

func.func @public() attributes {some.list = [{deep = @named_in_an_attribute}]} {
  call @called() : () -> ()
  "some.use"() {callee = @inner::@reached_from_outside} : () -> ()
  return
}

module @inner attributes {sym_visibility = "private"} {
  func.func nested @reached_from_outside()
  func.func nested @not_reached()
  func.func private @called()
}

module @unused attributes {sym_visibility = "private"} {
  func.func @public_inside() {
    return
  }
}
