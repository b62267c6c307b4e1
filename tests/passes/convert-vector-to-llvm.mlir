// RUN: backview %s --convert-vector-to-llvm=force-32bit-vector-indices=false

func.func @accesses(%m: memref<?xf32>, %i: index, %mask: vector<4xi1>, %at: vector<4xi32>) {
  %0 = vector.load %m[%i] {nontemporal = true} : memref<?xf32>, vector<4xf32>
  vector.store %0, %m[%i] : memref<?xf32>, vector<4xf32>
  %1 = vector.maskedload %m[%i], %mask, %0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %mask, %1 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %m[%i], %mask, %1 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %mask, %2 {alignment = 8} : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %m[%i] [%at], %mask, %2 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i] [%at], %mask, %3 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

func.func @transfer(%m: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %0 = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

func.func @reductions(%v: vector<4xf32>, %w: vector<4xi32>, %x: f32, %n: i32) -> (f32, f32, f32, i32, i32) {
  %0 = vector.reduction <add>, %v : vector<4xf32> into f32
  %1 = vector.reduction <mul>, %v, %x fastmath<nnan> : vector<4xf32> into f32
  %2 = vector.reduction <maxnumf>, %v, %x : vector<4xf32> into f32
  %3 = vector.reduction <add>, %w, %n : vector<4xi32> into i32
  %4 = vector.reduction <minsi>, %w, %n : vector<4xi32> into i32
  return %0, %1, %2, %3, %4 : f32, f32, f32, i32, i32
}

func.func @positions(%v: vector<2x4xf32>, %i: index) -> (vector<2x4xf32>, vector<2x4xf32>) {
  %0 = vector.extract %v[1, %i] : f32 from vector<2x4xf32>
  %1 = vector.insert %0, %v[1, 2] : f32 into vector<2x4xf32>
  %2 = vector.broadcast %0 : f32 to vector<2x4xf32>
  return %1, %2 : vector<2x4xf32>, vector<2x4xf32>
}

func.func @rows(%v: vector<4xf32>) -> (vector<2xf32>, vector<4xi32>) {
  %0 = vector.interleave %v, %v : vector<4xf32> -> vector<8xf32>
  %1, %2 = vector.deinterleave %0 : vector<8xf32> -> vector<4xf32>
  %3 = vector.fma %1, %2, %v : vector<4xf32>
  %4 = vector.extract_strided_slice %3 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %5 = vector.insert_strided_slice %4, %v {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
  %6 = vector.bitcast %5 : vector<4xf32> to vector<4xi32>
  return %4, %6 : vector<2xf32>, vector<4xi32>
}

func.func @scalable(%v: vector<[4]xf32>, %row: vector<4xf32>) -> (index, vector<[4]xindex>, vector<4xf32>) {
  %0 = vector.vscale
  %1 = vector.step : vector<[4]xindex>
  %2 = vector.scalable.insert %row, %v[0] : vector<4xf32> into vector<[4]xf32>
  %3 = vector.interleave %2, %v : vector<[4]xf32> -> vector<[8]xf32>
  %4, %5 = vector.deinterleave %3 : vector<[8]xf32> -> vector<[4]xf32>
  %6 = vector.scalable.extract %5[0] : vector<4xf32> from vector<[4]xf32>
  return %0, %1, %6 : index, vector<[4]xindex>, vector<4xf32>
}

func.func @print(%x: f32, %h: f16, %i: index) {
  vector.print %x : f32
  vector.print %h : f16 punctuation <comma>
  vector.print %i : index
  vector.print str "done"
  return
}
