//! SPIR-V as a list of instructions that tests can change.

use spirv::{Decoration, Op, StorageClass};

use crate::edit::Edit;

pub struct Assembly {
    pub header: [u32; 5],
    /// Each opcode with its operands.
    pub instructions: Vec<(Op, Vec<u32>)>,
}

impl Edit {
    pub fn spirv(self, change: impl FnOnce(&mut Assembly)) -> Self {
        let words: Vec<_> = self.current_artifact().as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let (header, mut rest) = words.split_first_chunk().unwrap();
        let mut assembly = Assembly { header: *header, instructions: Vec::new() };
        while let Some(first) = rest.first() {
            let instruction = rest.split_off(..(first >> 16) as usize).unwrap();
            assembly.instructions.push((Op::from_u32(first & 0xffff).unwrap(), instruction[1..].to_vec()));
        }
        change(&mut assembly);
        let mut words = assembly.header.to_vec();
        for (op, operands) in assembly.instructions {
            words.push((operands.len() as u32 + 1) << 16 | op as u32);
            words.extend(operands);
        }
        self.artifact(words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    }
}

impl Assembly {
    pub fn position(&self, op: Op) -> usize {
        self.instructions.iter().position(|(theirs, _)| *theirs == op).unwrap()
    }

    /// The operands of the first such instruction.
    pub fn first(&mut self, op: Op) -> &mut Vec<u32> {
        self.find(op, |_| true)
    }

    pub fn find(&mut self, op: Op, wanted: impl Fn(&[u32]) -> bool) -> &mut Vec<u32> {
        &mut self.instructions.iter_mut().find(|(theirs, operands)| *theirs == op && wanted(operands)).unwrap().1
    }

    /// The operands of the first such decoration: the target, the decoration and its value.
    pub fn decoration(&mut self, decoration: Decoration, value: u32) -> &mut Vec<u32> {
        self.find(Op::Decorate, |operands| operands[1..] == [decoration as u32, value])
    }

    pub fn new_id(&mut self) -> u32 {
        self.header[3] += 1;
        self.header[3] - 1
    }

    /// Adds an instruction before the first of another kind.
    pub fn insert_before(&mut self, before: Op, op: Op, operands: &[u32]) {
        self.instructions.insert(self.position(before), (op, operands.to_vec()));
    }

    pub fn decorate(&mut self, id: u32, decoration: Decoration, values: &[u32]) {
        self.insert_before(Op::Decorate, Op::Decorate, &[&[id, decoration as u32], values].concat());
    }

    pub fn declare_type(&mut self, op: Op, operands: &[u32]) -> u32 {
        let id = self.new_id();
        self.insert_before(Op::Function, op, &[&[id], operands].concat());
        id
    }

    /// Adds a constant or a variable.
    pub fn declare(&mut self, op: Op, of_type: u32, operands: &[u32]) -> u32 {
        let id = self.new_id();
        self.insert_before(Op::Function, op, &[&[of_type, id], operands].concat());
        id
    }

    pub fn integer(&mut self, op: Op, value: u32) -> u32 {
        let int = self.declare_type(Op::TypeInt, &[32, 0]);
        self.declare(op, int, &[value])
    }

    /// The type of a float or a vector of them.
    pub fn floats(&mut self, count: u32) -> u32 {
        let float = self.first(Op::TypeFloat)[0];
        if count == 1 { float } else { self.declare_type(Op::TypeVector, &[float, count]) }
    }

    pub fn variable(&mut self, class: StorageClass, held: u32) -> u32 {
        let pointer = self.declare_type(Op::TypePointer, &[class as u32, held]);
        self.declare(Op::Variable, pointer, &[class as u32])
    }

    /// A struct whose members have these types and offsets.
    pub fn structure(&mut self, members: &[(u32, u32)]) -> u32 {
        let id = self.declare_type(Op::TypeStruct, &members.iter().map(|(held, _)| *held).collect::<Vec<_>>());
        for (index, (_, offset)) in (0..).zip(members) {
            self.insert_before(Op::Decorate, Op::MemberDecorate, &[id, index, Decoration::Offset as u32, *offset]);
        }
        id
    }

    pub fn uniform(&mut self, slot: u32, layout: u32) -> u32 {
        let variable = self.variable(StorageClass::Uniform, layout);
        self.decorate(layout, Decoration::Block, &[]);
        self.decorate(variable, Decoration::Binding, &[slot]);
        variable
    }

    /// Makes the code read a variable, or one member of it. The scanners do not look at the result's type.
    pub fn read(&mut self, variable: u32, member: Option<u32>) {
        let (float, result) = (self.floats(1), self.new_id());
        match member.map(|member| self.integer(Op::Constant, member)) {
            Some(index) => self.insert_before(Op::Return, Op::AccessChain, &[float, result, variable, index]),
            None => self.insert_before(Op::Return, Op::Load, &[float, result, variable]),
        }
    }
}
