// RUN: not backview %s
// DIFFERS: MLIR does not read Markdown.

```mlir
"t.first"() : () -> ()
```
```mlir
"t.second"(%gone) : (i1) -> ()
```

The fault is in the program, and its fence is never closed:
```mlir
"t.op"(%gone) : (i1) -> ()
