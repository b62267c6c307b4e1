#ifndef RECORDS
#define RECORDS
def ins; def outs;
class Node;
class Base<int x, string s = "d" # x> { int v = x; string n = s; bits<4> b = {1, 0, ?, 1}; code c = [{hi}]; }
class Leaf<int x> : Base<!add(x, 1)>, Node { defvar twice = !mul(v, 2); int w = twice; Node next = ?; }
def A : Leaf<1> { let v = 7; let b{1} = 1; let b{3-2} = 0b01; string me = !cast<string>(A); }
let v = 0x10, n = "outer" in { def B : Leaf<2> { let next = A; } def : Base<s = "named", x = 3>; }
multiclass Pair<int k, string tail = "z"> {
  def _a : Base<k, NAME>;
  def tail # NAME : Base<!sub(k, 1)>;
  foreach i = 0...1 in if !eq(i, 0) then def _first : Node; else def _then # i : Node;
}
multiclass More<int k> : Pair<k> { defvar j = !shl(k, 2); defm _in : Pair<j, "y">; }
class Tagged { bit tag = true; }
let c = "late" in multiclass Late { def "" : Base<0>; }
defm P : More<4>, Tagged;
defm Q : Late;
defset list<Node> Nodes = { foreach i = {1-2, 5} in def N # i : Leaf<i>; }
deftype Numbers = list<int>;
class Sum<int n> { int r = !if(!le(n, 0), 0, !add(n, Sum<!sub(n, 1)>.r)); assert !ge(n, 0), "negative: " # n; }
def 2Set { list<Node> all = Nodes # [A]; Numbers ws = !foreach(n, Nodes, !cast<Leaf>(n).w); int sum = Sum<10>.r; }
#else
this is skipped
#endif
