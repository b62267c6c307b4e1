#ifndef SHOP_BASE
#define SHOP_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::mlir::shop";
}

class Shop_Type<string name, string word> : TypeDef<Shop_Dialect, name> { let mnemonic = word; }

def Shop_Ticket : Shop_Type<"Ticket", "ticket">;
def Shop_Shelf : Shop_Type<"Shelf", "shelf"> {
  let parameters = (ins "::mlir::Type":$item, DefaultValuedParameter<"unsigned", "8">:$room);
  let assemblyFormat = "`<` $item (`,` $room^)? `>`";
}
def Shop_Vault : Shop_Type<"Vault", "vault"> {
  let parameters = (ins "int":$code);
  let hasCustomAssemblyFormat = 1;
}

def Shop_Size : I32EnumAttr<"Size", "a size", [I32EnumAttrCase<"Small", 0, "small">, I32EnumAttrCase<"Large", 1, "large">]> {
  let cppNamespace = "::mlir::shop";
}
def Shop_Care : I32BitEnumAttr<"Care", "how to handle it", [
  I32BitEnumAttrCaseNone<"None", "none">, I32BitEnumAttrCaseBit<"Cold", 0, "cold">, I32BitEnumAttrCaseBit<"Dry", 1, "dry">
]> {
  let cppNamespace = "::mlir::shop";
  let genSpecializedAttr = 0;
}
def Shop_CareAttr : EnumAttr<Shop_Dialect, Shop_Care, "care"> { let assemblyFormat = "`<` $value `>`"; }
def Shop_LabelAttr : AttrDef<Shop_Dialect, "Label"> {
  let mnemonic = "label";
  let parameters = (ins StringRefParameter<>:$text, ArrayRefParameter<"int64_t">:$codes, OptionalParameter<"StringAttr">:$maker);
  let assemblyFormat = "`<` $text `,` `[` $codes `]` (`by` $maker^)? `>`";
}

#endif
