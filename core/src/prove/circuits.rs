//! The circuit of each integer primitive. A test holds them to what the interpreter computes.

use batsat::Lit;

use super::gates::Gates;
use crate::exec::scalar::Sign::{self, Signed, Unsigned};
use crate::exec::scalar::{Operator, Primitive};
use crate::ir::Int;

/// The bits of a number, the lowest first. It has at least one.
pub type Word = Vec<Lit>;

impl Gates<'_> {
    /// `None` for a float primitive.
    pub fn circuit(&mut self, primitive: &Primitive, [a, b, c]: [&[Lit]; 3]) -> Option<Word> {
        let (width, zero) = (a.len(), self.constant(false));
        self.budget.spend(width as u64);
        Some(match primitive.operator {
            Operator::Add => self.sum(a, b, zero).0,
            Operator::Sub => self.difference(a, b).0,
            Operator::Mul => self.product(a, b),
            Operator::MulHigh(sign) => self.full_product(a, b, sign).split_off(width),
            Operator::Div(sign) => self.division(a, b, sign).0,
            Operator::Rem(sign) => self.division(a, b, sign).1,
            Operator::Power => self.power(a, b),
            Operator::And => self.bitwise(a, b, Gates::and),
            Operator::Or => self.bitwise(a, b, Gates::or),
            Operator::Xor => self.bitwise(a, b, Gates::xor),
            Operator::ShiftLeft => reversed(&self.shifted_down(&reversed(a), b, zero)),
            Operator::ShiftRight(sign) => self.shifted_down(a, b, self.filler(a, sign)),
            Operator::Equal => vec![!self.differs(a, b)],
            Operator::Less(sign) => vec![self.less(a, b, sign)],
            Operator::AddOverflows(sign) | Operator::SubOverflows(sign) => {
                let [a, b] = [a, b].map(|word| self.resized(word, width + 1, sign));
                let is_sum = matches!(primitive.operator, Operator::AddOverflows(_));
                let exact = if is_sum { self.sum(&a, &b, zero) } else { self.difference(&a, &b) }.0;
                vec![self.exceeds(&exact, width, sign)]
            }
            Operator::MulOverflows(sign) => {
                let exact = self.full_product(a, b, sign);
                vec![self.exceeds(&exact, width, sign)]
            }
            Operator::Select => self.chosen(a[0], b, c),
            Operator::Resize(sign) => self.resized(a, primitive.output.width as usize, sign),
            Operator::LeadingZeros => self.trailing_zeros(&reversed(a)),
            Operator::TrailingZeros => self.trailing_zeros(a),
            Operator::CountOnes => {
                let zeros = vec![zero; width.ilog2() as usize + 1];
                let count = a.iter().fold(zeros.clone(), |count, &bit| self.sum(&count, &zeros, bit).0);
                self.resized(&count, width, Unsigned)
            }
            Operator::Float(_) => return None,
        })
    }

    pub fn word(&self, number: &Int, width: usize) -> Word {
        let number = number.to_big();
        (0..width).map(|position| self.constant(number.bit(position as u64))).collect()
    }

    pub fn differs(&mut self, a: &[Lit], b: &[Lit]) -> Lit {
        let differences = self.bitwise(a, b, Gates::xor);
        self.any(&differences)
    }

    fn any(&mut self, bits: &[Lit]) -> Lit {
        bits.iter().fold(self.constant(false), |any, &bit| self.or(any, bit))
    }

    fn bitwise(&mut self, a: &[Lit], b: &[Lit], gate: fn(&mut Self, Lit, Lit) -> Lit) -> Word {
        a.iter().zip(b).map(|(&a, &b)| gate(self, a, b)).collect()
    }

    fn chosen(&mut self, condition: Lit, yes: &[Lit], no: &[Lit]) -> Word {
        yes.iter().zip(no).map(|(&yes, &no)| self.choose(condition, yes, no)).collect()
    }

    /// The bit that extends `word`.
    fn filler(&self, word: &[Lit], sign: Sign) -> Lit {
        if sign == Signed { word[word.len() - 1] } else { self.constant(false) }
    }

    fn resized(&self, word: &[Lit], width: usize, sign: Sign) -> Word {
        word.iter().copied().chain(std::iter::repeat(self.filler(word, sign))).take(width).collect()
    }

    /// Whether `width` bits cannot hold `exact`.
    fn exceeds(&mut self, exact: &[Lit], width: usize, sign: Sign) -> Lit {
        self.differs(exact, &self.resized(&exact[..width], exact.len(), sign))
    }

    /// Also gives the carry.
    fn sum(&mut self, a: &[Lit], b: &[Lit], mut carry: Lit) -> (Word, Lit) {
        let mut bits = Word::with_capacity(a.len());
        for (&a, &b) in a.iter().zip(b) {
            let differ = self.xor(a, b);
            bits.push(self.xor(differ, carry));
            carry = self.choose(differ, carry, a);
        }
        (bits, carry)
    }

    /// Also gives whether `a` is at least `b`, read as unsigned.
    fn difference(&mut self, a: &[Lit], b: &[Lit]) -> (Word, Lit) {
        self.sum(a, &b.iter().map(|&bit| !bit).collect::<Word>(), self.constant(true))
    }

    fn negated_if(&mut self, condition: Lit, word: &[Lit]) -> Word {
        let flipped = self.bitwise(word, &vec![condition; word.len()], Gates::xor);
        self.sum(&flipped, &vec![self.constant(false); word.len()], condition).0
    }

    /// The highest bit in which the two differ decides.
    fn less(&mut self, a: &[Lit], b: &[Lit], sign: Sign) -> Lit {
        (0..a.len()).fold(self.constant(false), |below, position| {
            let (differ, is_sign) = (self.xor(a[position], b[position]), sign == Signed && position + 1 == a.len());
            self.choose(differ, if is_sign { a[position] } else { b[position] }, below)
        })
    }

    fn product(&mut self, a: &[Lit], b: &[Lit]) -> Word {
        let (width, zero) = (a.len(), self.constant(false));
        let mut total = vec![zero; width];
        for (position, &bit) in b.iter().enumerate().filter(|&(_, &bit)| bit != zero) {
            let row = self.bitwise(&a[..width - position], &vec![bit; width], Gates::and);
            let upper = self.sum(&total[position..], &row, zero).0;
            total[position..].copy_from_slice(&upper);
        }
        total
    }

    fn full_product(&mut self, a: &[Lit], b: &[Lit], sign: Sign) -> Word {
        let [a, b] = [a, b].map(|word| self.resized(word, 2 * word.len(), sign));
        self.product(&a, &b)
    }

    fn power(&mut self, base: &[Lit], exponent: &[Lit]) -> Word {
        let mut result = self.word(&Int::Small(1), base.len());
        for &bit in exponent.iter().rev() {
            if self.budget.is_spent() {
                break;
            }
            let square = self.product(&result, &result);
            result = if bit == self.constant(false) { square.clone() } else { self.product(&square, base) };
            result = self.chosen(bit, &result, &square);
        }
        result
    }

    /// The quotient and the remainder, by long division of the magnitudes.
    fn division(&mut self, a: &[Lit], b: &[Lit], sign: Sign) -> (Word, Word) {
        let (a_is_negative, b_is_negative) = (self.filler(a, sign), self.filler(b, sign));
        let (dividend, divisor) = (self.negated_if(a_is_negative, a), self.negated_if(b_is_negative, b));
        let (has_divisor, mut quotient, mut remainder) = (self.any(b), Word::new(), Word::new());
        for &bit in dividend.iter().rev() {
            remainder.insert(0, bit);
            let (low, high) = divisor.split_at(remainder.len());
            let ((reduced, is_enough), is_longer) = (self.difference(&remainder, low), self.any(high));
            let fits = self.and(is_enough, !is_longer);
            remainder = self.chosen(fits, &reduced, &remainder);
            quotient.insert(0, self.and(fits, has_divisor));
        }
        let signs_differ = self.xor(a_is_negative, b_is_negative);
        (self.negated_if(signs_differ, &quotient), self.negated_if(a_is_negative, &remainder))
    }

    fn shifted_down(&mut self, word: &[Lit], distance: &[Lit], filler: Lit) -> Word {
        let (near, far) = distance.split_at(word.len().next_power_of_two().ilog2() as usize);
        let mut word = word.to_vec();
        for (stage, &bit) in near.iter().enumerate() {
            let moved: Word =
                (0..word.len()).map(|to| word.get(to + (1 << stage)).copied().unwrap_or(filler)).collect();
            word = self.chosen(bit, &moved, &word);
        }
        let is_all_out = self.any(far);
        self.chosen(is_all_out, &vec![filler; word.len()], &word)
    }

    fn trailing_zeros(&mut self, word: &[Lit]) -> Word {
        let digits = word.len().ilog2() as usize + 1;
        let mut count = self.word(&Int::Small(word.len() as i64), digits);
        for (position, &bit) in word.iter().enumerate().rev() {
            count = self.chosen(bit, &self.word(&Int::Small(position as i64), digits), &count);
        }
        self.resized(&count, word.len(), Unsigned)
    }
}

fn reversed(word: &[Lit]) -> Word {
    word.iter().rev().copied().collect()
}
