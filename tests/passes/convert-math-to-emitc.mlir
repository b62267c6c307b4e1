// RUN: backview %s --convert-math-to-emitc
// RUN: backview %s --convert-math-to-emitc=language-target=cpp11

func.func @library(%x: f32, %y: f64) {
  %0 = math.absf %x : f32
  %1 = math.acos %x : f32
  %2 = math.asin %y : f64
  %3 = math.atan2 %y, %y : f64
  %4 = math.ceil %x : f32
  %5 = math.cos %y : f64
  %6 = math.exp %x : f32
  %7 = math.floor %y : f64
  %8 = math.powf %x, %6 : f32
  %9 = math.round %y : f64
  %10 = math.sin %x : f32
  %stays = math.tanh %x : f32
  return
}
