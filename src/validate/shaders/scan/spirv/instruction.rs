//! The words of a module, and one instruction among them.

use spirv::Op;

/// A word as it is stored: an artifact need not be aligned.
pub(super) type Word = [u8; 4];
pub(super) type Id = u32;

pub(super) const HEADER_WORDS: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Instruction<'m> {
    /// The index of its first word.
    pub at: usize,
    /// Never empty.
    words: &'m [Word],
}

impl<'m> Instruction<'m> {
    /// The instruction that starts at a word, unless its length is zero or runs past the end.
    #[inline(always)]
    pub fn read(module: &'m [Word], at: usize) -> Option<Self> {
        let length = length_in(*module.get(at)?);
        module.get(at..at + length).filter(|_| length != 0).map(|words| Self { at, words })
    }

    /// The instructions from a word on, as far as their lengths are sound.
    pub fn all_from(module: &'m [Word], at: usize) -> impl Iterator<Item = Self> {
        std::iter::successors(Self::read(module, at), |last| Self::read(module, last.end()))
    }

    #[inline(always)]
    pub fn opcode(self) -> u16 {
        opcode_in(self.words[0])
    }

    #[inline(always)]
    pub fn op(self) -> Option<Op> {
        Op::from_u32(self.opcode().into())
    }

    #[inline(always)]
    pub fn is(self, op: Op) -> bool {
        self.opcode() == op as u16
    }

    pub fn byte(self) -> usize {
        self.at * size_of::<Word>()
    }

    #[inline(always)]
    pub fn end(self) -> usize {
        self.at + self.words.len()
    }

    /// The first `N` operands.
    #[inline(always)]
    pub fn operands<const N: usize>(self) -> Option<[u32; N]> {
        Some(self.words[1..].first_chunk()?.map(u32::from_le_bytes))
    }

    pub fn operands_from(self, first: usize) -> impl Iterator<Item = u32> + use<'m> {
        self.words.iter().skip(1 + first).map(|word| u32::from_le_bytes(*word))
    }

    /// The string that starts at an operand, and the index of the operand after it.
    pub fn string(self, first: usize) -> Option<(&'m [u8], usize)> {
        let bytes = self.words.get(1 + first..)?.as_flattened();
        let length = bytes.iter().position(|byte| *byte == 0)?;
        Some((&bytes[..length], first + length / size_of::<Word>() + 1))
    }
}

#[inline(always)]
pub(super) fn length_in([_, _, low, high]: Word) -> usize {
    u16::from_le_bytes([low, high]).into()
}

#[inline(always)]
pub(super) fn opcode_in([low, high, _, _]: Word) -> u16 {
    u16::from_le_bytes([low, high])
}

/// Such as `OpExtInst`.
pub(super) fn name_of(opcode: u16) -> String {
    Op::from_u32(opcode.into()).map_or_else(|| format!("opcode {opcode}"), |op| format!("Op{op:?}"))
}
