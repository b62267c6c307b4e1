// RUN: not backview %s --split-input-file
// DIFFERS: MLIR does not read Markdown.

The fault is in the program, and its fence is never closed:
```mlir
"t.op"(%gone) : (i1) -> ()

// -----

```mlir
"t.first"() : () -> ()
```
```mlir
"t.second"(%gone) : (i1) -> ()
```
