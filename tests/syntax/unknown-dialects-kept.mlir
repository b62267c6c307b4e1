// RUN: backview %s
// DIFFERS: MLIR keeps an unknown body as text, so an alias in it is lost or comes to mean something else.

#map = affine_map<(i) -> (i + 2)>
#file = #t.file<"a.c">
!word = i16

// `#map` is printed as `#map1`, here too.
"t.first"() {map = affine_map<(i) -> (i + 1)>} : () -> ()
"t.aliases"() {a = #t.holds<#map, #file, !word>} : () -> !t.ptr<!word>
"t.distinct"() {a = distinct[7]<>, b = #t.scope<id = distinct[3]<>>, c = #t.scope<id = distinct[7]<>>} : () -> ()
"t.resource"() {a = #t.weights<dense_resource<blob> : tensor<1xi8>>} : () -> ()

// What these may be part of is for their dialect to say.
"t.parts"() : () -> (memref<4x!t.element, #t.layout, #t.space>, vector<4x!t.ptr>)

{-# dialect_resources: {builtin: {blob: "0x0100000005"}, t: {note: "kept"}} #-}

// An unknown op may be a scope for affine symbols.
"t.kernel"() ({
^entry(%size: index):
  affine.for %i = 0 to %size {
  }
  "t.end"() : () -> ()
}) : () -> ()
