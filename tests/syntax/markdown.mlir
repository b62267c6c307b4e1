// RUN: backview %s --split-input-file
// DIFFERS: MLIR does not read Markdown.

# It's slow

```sh
mlir-opt --cse kernel.mlir
```

The program:

```mlir
"t.labelled"() : () -> ()
// -----
"t.after_a_marker"() : () -> ()
```

Any ideas?

~~~
"t.before"() : () -> ()
~~~
becomes
~~~
"t.after"() : () -> ()
~~~
