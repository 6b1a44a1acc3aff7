//! Which variables, and which members of them, the code reads. Only a suspected fault makes anyone ask.

use std::cell::OnceCell;
use std::collections::HashSet;

use spirv::Op;

use super::{instruction::Id, module::Module};

pub(super) struct Usage<'u> {
    module: &'u Module<'u>,
    uses: OnceCell<HashSet<(Id, Use)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    /// In any way.
    Any,
    /// In a way that may reach every member.
    Whole,
    Member(u32),
}

impl<'u> Usage<'u> {
    pub fn of(module: &'u Module<'u>) -> Self {
        Self { module, uses: OnceCell::new() }
    }

    pub fn reads(&self, variable: Id) -> bool {
        self.has(variable, Use::Any)
    }

    /// Whether the code picks this member out.
    pub fn reads_member(&self, variable: Id, member: u32) -> bool {
        self.has(variable, Use::Member(member))
    }

    /// Whether the code loads or passes on the whole variable, and so may read any member.
    pub fn reads_whole(&self, variable: Id) -> bool {
        self.has(variable, Use::Whole)
    }

    #[cold]
    fn has(&self, variable: Id, how: Use) -> bool {
        self.uses.get_or_init(|| collect(self.module)).contains(&(variable, how))
    }
}

fn collect(module: &Module<'_>) -> HashSet<(Id, Use)> {
    let mut uses = HashSet::new();
    let mut note = |pointer: Id, how: Use| {
        if module.declaration(pointer).is_some() {
            uses.extend([(pointer, Use::Any), (pointer, how)]);
        }
    };
    for instruction in module.code() {
        let pointers = match instruction.op() {
            Some(Op::AccessChain | Op::InBoundsAccessChain) => {
                let mut operands = instruction.operands_from(2);
                if let Some(base) = operands.next() {
                    note(
                        base,
                        operands.next().and_then(|index| module.constant(index)).map_or(Use::Whole, Use::Member),
                    );
                }
                continue;
            }
            Some(Op::Load | Op::CopyObject) => instruction.operands_from(2).take(1),
            Some(Op::CopyMemory) => instruction.operands_from(1).take(1),
            Some(Op::FunctionCall) => instruction.operands_from(3).take(usize::MAX),
            _ => continue,
        };
        pointers.for_each(|pointer| note(pointer, Use::Whole));
    }
    uses
}
