//! One walk over a module, which checks every length and notes what later checks look up.

use std::cell::OnceCell;
use std::collections::HashMap;

use spirv::{Capability, Decoration, Op, StorageClass};

use super::instruction::{HEADER_WORDS, Id, Instruction, Word, length_in, name_of, opcode_in};

/// What the walk notes. Each list grows with the instructions that are there, never with the id bound.
#[derive(Default)]
pub(in super::super) struct Tables {
    /// Types, inputs and uniforms by id, with the index of their first word. Sorted.
    declarations: Vec<(Id, u32)>,
    /// The first word of each uniform.
    uniforms: Vec<u32>,
    /// Sorted by [`decoration_key`].
    decorations: Vec<(u64, u32)>,
    /// Sorted.
    functions: Vec<Id>,
    /// The functions that calls and entry points name, with the index of their first word.
    references: Vec<(Id, u32)>,
}

/// Why a module cannot be read: a byte, and what is there.
pub(super) enum Damage {
    Malformed(usize, String),
    Truncated(usize, String),
}

pub(super) struct Module<'m> {
    words: &'m [Word],
    tables: &'m Tables,
    /// Where the capabilities, entry points and execution modes end.
    modes_end: usize,
    /// Where the first function starts.
    code_start: usize,
    pub entry_count: usize,
    /// The byte at which that capability is declared.
    pub ray_query_capability: Option<usize>,
    constants: OnceCell<HashMap<Id, u32>>,
}

const VERSION_WORD: usize = 1;
const BOUND_WORD: usize = 3;
const SCHEMA_WORD: usize = 4;

/// Stands in for the member of a decoration on a whole object. A struct cannot have this many.
const WHOLE: u16 = u16::MAX;

fn decoration_key(id: Id, member: u16, decoration: u16) -> u64 {
    u64::from(id) << 32 | u64::from(member) << 16 | u64::from(decoration)
}

impl<'m> Module<'m> {
    /// Walks a module that has a header. Declarations and decorations are only noted if it is to be `indexed`.
    pub fn read(words: &'m [Word], indexed: bool, tables: &'m mut Tables) -> Result<Self, Damage> {
        check_header(words)?;
        tables.clear();
        let (mut at, mut modes_end, mut ray_query_capability) = (HEADER_WORDS, HEADER_WORDS, None);
        while let Some(instruction) = Instruction::read(words, at).filter(|next| !next.is(Op::Function)) {
            at = instruction.end();
            if (Op::EntryPoint as u16..=Op::Capability as u16).contains(&instruction.opcode())
                || instruction.is(Op::ExecutionModeId)
            {
                modes_end = at;
                if instruction.is(Op::EntryPoint) {
                    let operands = instruction.operands().filter(|_| instruction.string(2).is_some());
                    let [_, function] = operands.ok_or_else(|| too_short(instruction))?;
                    tables.references.push((function, instruction.at as u32));
                } else if instruction.is(Op::Capability)
                    && instruction.operands() == Some([Capability::RayQueryKHR as u32])
                {
                    ray_query_capability = Some(instruction.byte());
                }
            } else if indexed {
                tables.note(instruction).ok_or_else(|| too_short(instruction))?;
            }
        }
        let entry_count = tables.references.len();
        tables.walk_functions(words, at)?;
        tables.sort();
        tables.check_ids(words)?;
        Ok(Self {
            words,
            tables,
            modes_end,
            code_start: at,
            entry_count,
            ray_query_capability,
            constants: OnceCell::new(),
        })
    }

    /// The capabilities, entry points and execution modes.
    pub fn modes(&self) -> impl Iterator<Item = Instruction<'m>> + use<'m> {
        Instruction::all_from(&self.words[..self.modes_end], HEADER_WORDS)
    }

    /// Everything before the functions.
    pub fn globals(&self) -> impl Iterator<Item = Instruction<'m>> + use<'m> {
        Instruction::all_from(&self.words[..self.code_start], HEADER_WORDS)
    }

    pub fn code(&self) -> impl Iterator<Item = Instruction<'m>> + use<'m> {
        Instruction::all_from(self.words, self.code_start)
    }

    /// The declaration of a type, an input or a uniform.
    pub fn declaration(&self, id: Id) -> Option<Instruction<'m>> {
        Instruction::read(self.words, look_up(&self.tables.declarations, id)? as usize)
    }

    pub fn uniforms(&self) -> impl Iterator<Item = Instruction<'m>> + use<'m> {
        let words = self.words;
        self.tables.uniforms.iter().filter_map(move |at| Instruction::read(words, *at as usize))
    }

    /// The type that a variable holds.
    pub fn pointee(&self, variable: Instruction<'_>) -> Option<Instruction<'m>> {
        let [pointer] = variable.operands()?;
        let [_, _, pointee] = self.declaration(pointer).filter(|pointer| pointer.is(Op::TypePointer))?.operands()?;
        self.declaration(pointee)
    }

    /// A decoration's first value, or 0 if it takes none.
    pub fn decoration(&self, id: Id, decoration: Decoration) -> Option<u32> {
        self.member_decoration(id, WHOLE, decoration)
    }

    pub fn member_decoration(&self, id: Id, member: u16, decoration: Decoration) -> Option<u32> {
        look_up(&self.tables.decorations, decoration_key(id, member, decoration as u16))
    }

    /// The low word of a constant. A specialization constant has none.
    pub fn constant(&self, id: Id) -> Option<u32> {
        let collect = || {
            let constants = self.globals().filter(|instruction| instruction.is(Op::Constant));
            constants.filter_map(|constant| constant.operands().map(|[_, id, value]| (id, value))).collect()
        };
        self.constants.get_or_init(collect).get(&id).copied()
    }
}

/// Whether records describe the variables of this storage class.
fn is_recorded(class: u32) -> bool {
    class == StorageClass::Input as u32 || class == StorageClass::Uniform as u32
}

fn look_up<K: Ord + Copy>(table: &[(K, u32)], key: K) -> Option<u32> {
    table.binary_search_by_key(&key, |(key, _)| *key).ok().map(|at| table[at].1)
}

impl Tables {
    fn clear(&mut self) {
        self.declarations.clear();
        self.uniforms.clear();
        self.decorations.clear();
        self.functions.clear();
        self.references.clear();
        // Room for a usual raster stage, so that the lists need not grow step by step.
        self.declarations.reserve(64);
        self.decorations.reserve(48);
    }

    fn sort(&mut self) {
        self.declarations.sort_unstable_by_key(|(id, _)| *id);
        self.decorations.sort_unstable_by_key(|(key, _)| *key);
        self.functions.sort_unstable();
    }

    /// Notes a declaration or a decoration. Fails if it lacks operands.
    #[inline(always)]
    fn note(&mut self, instruction: Instruction<'_>) -> Option<()> {
        let at = instruction.at as u32;
        let mut decorate = |id, member: u32, decoration: u32, value: Option<u32>| {
            if let (Ok(member), Ok(decoration)) = (member.try_into(), decoration.try_into()) {
                self.decorations.push((decoration_key(id, member, decoration), value.unwrap_or(0)));
            }
        };
        if instruction.is(Op::Decorate) {
            let [id, decoration] = instruction.operands()?;
            decorate(id, WHOLE.into(), decoration, instruction.operands_from(2).next());
        } else if instruction.is(Op::MemberDecorate) {
            let [id, member, decoration] = instruction.operands()?;
            decorate(id, member, decoration, instruction.operands_from(3).next());
        } else if instruction.is(Op::Variable) {
            let [_, id, class] = instruction.operands()?;
            if is_recorded(class) {
                self.declarations.push((id, at));
            }
            if class == StorageClass::Uniform as u32 {
                self.uniforms.push(at);
            }
        } else if instruction.is(Op::TypePointer) {
            let [id, class] = instruction.operands()?;
            if is_recorded(class) {
                self.declarations.push((id, at));
            }
        } else if (Op::TypeBool as u16..Op::TypePointer as u16).contains(&instruction.opcode()) {
            let [id] = instruction.operands()?;
            self.declarations.push((id, at));
        }
        Some(())
    }

    /// Most of a module is here, so the loop does little but add lengths.
    fn walk_functions(&mut self, words: &[Word], mut at: usize) -> Result<(), Damage> {
        let (mut open_function, mut last) = (None, at);
        while let Some(word) = words.get(at) {
            let length = length_in(*word);
            if length == 0 {
                return Err(Damage::Malformed(4 * at, format!("{} with a length of 0", name_of(opcode_in(*word)))));
            }
            if (Op::Function as u16..=Op::FunctionCall as u16).contains(&opcode_in(*word))
                && let Some(instruction) = Instruction::read(words, at)
            {
                self.note_function(instruction, &mut open_function)?;
            }
            (last, at) = (at, at + length);
        }
        if at > words.len() {
            let (name, length, left) = (name_of(opcode_in(words[last])), at - last, words.len() - last);
            return Err(Damage::Truncated(4 * last, format!("{name} of {length} words, with {left} left")));
        }
        match open_function {
            Some(start) => Err(Damage::Truncated(start, "a function without an end".into())),
            None if self.functions.is_empty() => Err(Damage::Truncated(4 * at, "no function".into())),
            None => Ok(()),
        }
    }

    fn note_function(&mut self, instruction: Instruction<'_>, open: &mut Option<usize>) -> Result<(), Damage> {
        let starts_function = instruction.is(Op::Function);
        if starts_function == open.is_some() {
            let side = if starts_function { "inside" } else { "outside" };
            let found = format!("{} {side} a function", name_of(instruction.opcode()));
            return Err(Damage::Malformed(instruction.byte(), found));
        }
        if starts_function {
            let [_, id, _, _] = instruction.operands().ok_or_else(|| too_short(instruction))?;
            self.functions.push(id);
            *open = Some(instruction.byte());
        } else if instruction.is(Op::FunctionCall) {
            let [_, _, callee] = instruction.operands().ok_or_else(|| too_short(instruction))?;
            self.references.push((callee, instruction.at as u32));
        } else if instruction.is(Op::FunctionEnd) {
            *open = None;
        }
        Ok(())
    }

    /// A module that is cut between two functions shows only by what it refers to.
    fn check_ids(&self, words: &[Word]) -> Result<(), Damage> {
        let bound = u32::from_le_bytes(words[BOUND_WORD]);
        let highest = self.functions.last().max(self.declarations.last().map(|(id, _)| id));
        if let Some(id) = highest.filter(|id| **id >= bound) {
            return Err(Damage::Malformed(4 * BOUND_WORD, format!("an id bound of {bound}, and the id {id}")));
        }
        match self.references.iter().find(|(id, _)| self.functions.binary_search(id).is_err()) {
            Some((id, at)) => Err(Damage::Truncated(4 * *at as usize, format!("no body for the function %{id}"))),
            None => Ok(()),
        }
    }
}

fn check_header(words: &[Word]) -> Result<(), Damage> {
    let fault = |at: usize, what| Damage::Malformed(4 * at, format!("{what} {:#010x}", u32::from_le_bytes(words[at])));
    if !matches!(words[VERSION_WORD], [0, 0..=spirv::MINOR_VERSION, spirv::MAJOR_VERSION, 0]) {
        return Err(fault(VERSION_WORD, "the version word"));
    }
    if words[SCHEMA_WORD] != [0; 4] {
        return Err(fault(SCHEMA_WORD, "the reserved header word"));
    }
    Ok(())
}

#[cold]
fn too_short(instruction: Instruction<'_>) -> Damage {
    Damage::Malformed(instruction.byte(), format!("{} that lacks operands", name_of(instruction.opcode())))
}
