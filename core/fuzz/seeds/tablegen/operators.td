def ins; def outs; class K<int i = 0> { int x = i; } def K1 : K<1>; def K2 : K<2>;
defvar l = [3, 1, 4, 1, 5]; defvar d = (ins:$op 1:$a, "s":$b, $c, (outs K1));
def Numbers {
  list<int> all = [!add(1, 2, 3), !sub(1, 2), !mul(3, -4), !div(-7, 2), !and(6, 3), !or(6, 3), !xor(6, 3), !not(0),
    !shl(1, 40), !sra(-8, 1), !srl(-8, 60), !logtwo(9), !size(l), !size("abc"), !size(d), !empty([]<int>), l[2],
    !head(l), !find("banana", "an", 2), !find("a", "b"), !foldl(0, l, acc, x, !add(acc, x)), !cond(false: 1, true: 2)];
  list<bit> tests = [!eq("a", "a"), !ne(K1, K2), !lt("a", "b"), !le(2, 2), !gt(0b11, 2), !ge(1, 2), !isa<K>(K1),
    !isa<K>(ins), !exists<K>("K2"), !exists<K>("K3"), !initialized(?), !match("abc", "^a.c$")];
  bits<8> byte = 165; bits<4> high = byte{7...4}; bit low = byte{0}; int back = high;
}
def Strings {
  list<string> all = [!strconcat("a", "b", "c"), "x" "y", "n" # 1 # K1, !subst("a", "bb", "banana"), !substr("banana", 1, 3),
    !substr("banana", 4), !toupper("aB"), !tolower("aB"), !interleave(l, ", "), !cast<string>(12), "t\tq\"\n", !repr(l),
    !getdagname(d, 1), !getdagopname(d)];
}
def Lists {
  list<list<int>> all = [!tail(l), l[1...3], l[4, 0], l[2,], !listconcat(l, [9]), l # [7] # l, !listsplat(2, 3), !range(3),
    !range(l), !range(9, 1, -3), !listremove(l, [1]), !listflatten([[1], [2, 3]]), !filter(x, l, !gt(x, 2))];
  list<K> ks = !instances<K>("K[12]"); K made = K<5>; K found = !cast<K>("K" # 2); K swapped = !subst(K1, K2, K1);
}
def Dags {
  list<dag> all = [d, !con((ins 1:$a), (ins 2:$b)), !dag(outs, [1, 2], ["p", ?]), !setdagop(d, outs), !setdagarg(d, "a", 9),
    !setdagname(d, 0, "z"), !foreach(x, (ins K1, (ins K1)), !subst(K1, K2, x))];
  int first = !getdagarg<int>(d, "a"); K op = !getdagop<K>((K1));
}
/* a /* nested */ comment */
