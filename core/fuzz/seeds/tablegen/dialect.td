include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }
def Box : TypeDef<D, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "Type":$held, DefaultValuedParameter<"unsigned", "4">:$size);
  let assemblyFormat = "`<` $held (`,` $size^)? `>`";
}
def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"Up", 0, "up">, I32EnumAttrCase<"Down", 1, "down">]>;
def ModeAttr : EnumAttr<D, Mode, "mode"> { let assemblyFormat = "`<` $value `>`"; }
def AddOp : Op<D, "add", [Pure, Commutative, SameOperandsAndResultType]> {
  let arguments = (ins SignlessIntegerLike:$a, SignlessIntegerLike:$b, DefaultValuedAttr<ModeAttr, "Mode::Up">:$mode);
  let results = (outs AnyType:$r);
  let assemblyFormat = "$a `,` $b (`mode` $mode^)? attr-dict `:` type($r)";
}
def GetOp : Op<D, "get", [TypesMatchWith<"held", "box", "r", "cast<BoxType>($_self).getHeld()">]> {
  let arguments = (ins Arg<Box, "", [MemRead]>:$box, Variadic<Index>:$at, Optional<I1>:$flag,
                       OptionalAttr<ConfinedAttr<I32Attr, [IntMinValue<1>]>>:$step);
  let results = (outs AnyType:$r);
  let assemblyFormat = "$box `[` $at `]` (`if` $flag^)? attr-dict `:` type($box)";
}
// -----
func.func @f(%a: i32, %b: !d.box<i32, 2>, %i: index) -> i32 {
  %0 = d.get %b[%i] {step = 2 : i32} : <i32, 2>
  %1 = d.add %a, %0 mode <down> : i32
  %2 = d.add %a, %a : i32
  return %1 : i32
}
