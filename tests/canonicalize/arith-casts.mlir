// RUN: backview %s --canonicalize

func.func @extensions(%x: i8) -> (i32, i32, i32, i32) {
  %zeros = arith.extui %x : i8 to i16
  %signs = arith.extsi %x : i8 to i16
  %0 = arith.extui %zeros : i16 to i32
  %1 = arith.extsi %signs : i16 to i32
  %2 = arith.extsi %zeros : i16 to i32
  %kept = arith.extui %signs : i16 to i32
  return %0, %1, %2, %kept : i32, i32, i32, i32
}

func.func @truncations(%x: i8, %y: i32) -> (i4, i8, i16, i8) {
  %wide = arith.extsi %x : i8 to i32
  %narrow = arith.trunci %y : i32 to i16
  %0 = arith.trunci %wide : i32 to i4
  %1 = arith.trunci %wide : i32 to i8
  %2 = arith.trunci %wide : i32 to i16
  %3 = arith.trunci %narrow : i16 to i8
  return %0, %1, %2, %3 : i4, i8, i16, i8
}

func.func @shifts(%x: i32) -> (i8, i16) {
  %amount = arith.constant 24 : i32
  %shifted = arith.shrsi %x, %amount exact : i32
  %0 = arith.trunci %shifted : i32 to i8
  %kept = arith.trunci %shifted : i32 to i16
  return %0, %kept : i8, i16
}

func.func @indices(%x: i16) {
  %signed = arith.index_cast %x : i16 to index
  %unsigned = arith.index_castui %x : i16 to index
  %signs = arith.extsi %x : i16 to i32
  %zeros = arith.extui %x : i16 to i32
  %0 = arith.index_cast %signed : index to i16
  %1 = arith.index_castui %unsigned : index to i16
  %2 = arith.index_cast %signs : i32 to index
  %3 = arith.index_castui %zeros : i32 to index
  "use.simpler"(%0, %1, %2, %3) : (i16, i16, index, index) -> ()
  %4 = arith.index_cast %signed : index to i32
  %5 = arith.index_castui %signed : index to i16
  %6 = arith.index_cast %zeros : i32 to index
  %7 = arith.index_castui %signs : i32 to index
  "use.kept"(%4, %5, %6, %7) : (i32, i16, index, index) -> ()
  return
}

func.func @bitcasts(%x: f16) -> (bf16, f16, i16) {
  %bits = arith.bitcast %x : f16 to i16
  %0 = arith.bitcast %bits : i16 to bf16
  %1 = arith.bitcast %bits : i16 to f16
  return %0, %1, %bits : bf16, f16, i16
}

func.func @floats(%x: f32, %int: i32) {
  %wide = arith.extf %x : f32 to f64
  %loose = arith.truncf %x fastmath<contract> : f32 to f16
  %strict = arith.truncf %x : f32 to f16
  %signed = arith.sitofp %int : i32 to f64
  %unsigned = arith.uitofp %int : i32 to f64
  %0 = arith.truncf %wide : f64 to f32
  %1 = arith.truncf %wide : f64 to f16
  %2 = arith.extf %loose fastmath<contract> : f16 to f32
  %3 = arith.truncf %signed : f64 to f32
  %4 = arith.truncf %unsigned : f64 to f32
  "use.simpler"(%0, %1, %2, %3, %4) : (f32, f16, f32, f32, f32) -> ()
  %5 = arith.extf %strict fastmath<contract> : f16 to f32
  %6 = arith.truncf %signed upward : f64 to f32
  "use.kept"(%5, %6) : (f32, f32) -> ()
  return
}

func.func @before_widening(%x: i8, %y: i8, %z: i4) {
  %zeros_x = arith.extui %x : i8 to i32
  %zeros_y = arith.extui %y : i8 to i32
  %zeros_z = arith.extui %z : i4 to i32
  %signs_x = arith.extsi %x : i8 to i32
  %signs_y = arith.extsi %y : i8 to i32
  %0 = arith.andi %zeros_x, %zeros_y : i32
  %1 = arith.ori %signs_x, %signs_y : i32
  %2 = arith.xori %zeros_x, %zeros_y : i32
  %3 = arith.cmpi ne, %signs_x, %signs_y : i32
  "use.simpler"(%0, %1, %2, %3) : (i32, i32, i32, i1) -> ()
  %4 = arith.andi %zeros_x, %signs_y : i32
  %5 = arith.ori %zeros_x, %zeros_z : i32
  %6 = arith.xori %signs_x, %zeros_y : i32
  %7 = arith.cmpi slt, %zeros_x, %zeros_y : i32
  "use.kept"(%4, %5, %6, %7) : (i32, i32, i32, i1) -> ()
  return
}
