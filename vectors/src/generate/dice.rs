//! Choices drawn from a fuzzer's bytes.

use arbitrary::Unstructured;

/// Turns bytes into choices. Zeros, and bytes that have run out, give the plainest choice: the
/// first, and no slip. So a short input is a valid one, and a fuzzer can grow it.
pub struct Dice<'a> {
    entropy: Unstructured<'a>,
    /// One in so many chances to slip is taken.
    pub(super) care: usize,
}

impl<'a> Dice<'a> {
    /// Dice that read `entropy`.
    pub fn new(entropy: &'a [u8]) -> Self {
        Self { entropy: Unstructured::new(entropy), care: 20 }
    }

    /// A number less than `bound`, or 0 if there is none.
    pub fn below(&mut self, bound: usize) -> usize {
        self.entropy.choose_index(bound).unwrap_or_default()
    }

    /// True once in so many `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) + 1 == times
    }

    /// One of `choices`, if there are any.
    pub fn among<'c, T>(&mut self, choices: &'c [T]) -> Option<&'c T> {
        self.entropy.choose(choices).ok()
    }

    /// One of `choices`.
    pub fn pick<T: Clone, const N: usize>(&mut self, choices: [T; N]) -> T {
        const { assert!(N > 0) };
        choices[self.below(N)].clone()
    }

    /// Whether to do the unusual thing here.
    pub fn slips(&mut self) -> bool {
        self.one_in(self.care)
    }

    /// The `usual` choice, or on a slip one of the `odd` ones.
    pub fn mostly<T: Clone, const N: usize>(&mut self, usual: T, odd: [T; N]) -> T {
        if self.slips() { self.pick(odd) } else { usual }
    }

    /// Any value of a type that knows how to make one.
    pub fn any<T: arbitrary::Arbitrary<'a> + Default>(&mut self) -> T {
        self.entropy.arbitrary().unwrap_or_default()
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, last - self.below(last + 1));
        }
    }

    /// Bytes for later dice, in hex, so that a script can carry choices that are made after signing.
    pub(super) fn set_aside(&mut self) -> String {
        hex::encode(self.any::<[u8; 16]>())
    }
}
