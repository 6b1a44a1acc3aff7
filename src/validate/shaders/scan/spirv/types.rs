//! The shape of a type, as far as records can describe one.

use std::fmt;

use spirv::Op;

use super::{instruction::Instruction, module::Module};

/// A scalar or a vector.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub count: u32,
    pub bits: u32,
    pub is_float: bool,
}

impl Numbers {
    pub fn of(module: &Module<'_>, declaration: Instruction<'_>) -> Option<Self> {
        let (scalar, count) = match declaration.operands() {
            Some([_, scalar, count]) if declaration.is(Op::TypeVector) => (module.declaration(scalar)?, count),
            _ => (declaration, 1),
        };
        let [_, bits] = scalar.operands()?;
        let is_float = scalar.is(Op::TypeFloat);
        ((is_float || scalar.is(Op::TypeInt)) && count <= 4 && bits <= 64).then_some(Self { count, bits, is_float })
    }

    /// What the engine supplies.
    pub fn floats(count: u32) -> Self {
        Self { count, bits: 32, is_float: true }
    }

    pub fn bytes(self) -> u64 {
        (self.count * self.bits / 8).into()
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scalar = if self.is_float { "float" } else { "int" };
        write!(f, "{} x {scalar}{}", self.count, self.bits)
    }
}

/// The element type and the length of a matrix, or of an array whose length is fixed.
pub(super) fn elements<'m>(module: &Module<'m>, declaration: Instruction<'_>) -> Option<(Instruction<'m>, u32)> {
    let [_, element, length] = declaration.operands()?;
    let length = match declaration.op()? {
        Op::TypeMatrix => length,
        Op::TypeArray => module.constant(length)?,
        _ => return None,
    };
    Some((module.declaration(element)?, length))
}
