// RUN: backview %s

"t.spellings"() {a = #t.bare, b = #t<name<1>>, c = #t<two words>, d = #t<"quoted > text">, e = #t.typed<1> : i8} : () -> ()
"t.bodies"() {a = #t.arrow<(i) -> [{x}]>, b = #t.own_hash<#undefined, distinct>} : () -> !t.ptr<!t.ptr<i8>, 3>
"t.elements"() : () -> tensor<4x!t.string, #t.encoding<[1]>>
"t.any_properties"() <[1, 2]> : () -> ()
