//! Expands each [`Instruction`], once its operands have registers.

use super::encode::integer::{Arithmetic, Extension, Logic};
use super::encode::memory::{Atomic, Direction};
use super::encode::vector::Bitwise;
use super::encode::{Flags, Predicate, Size, Transfer, Word, branch};
use super::instruction::{Address, Instruction, Template};
use super::moves::bring;
use super::notes::Notes;
use super::reach::Reach;
use super::{Emitter, SCRATCH, ZR};
use crate::{Arg, Register, RegisterSet};
use seaglass_ir::{Trap, Update};

impl Emitter<'_> {
    #[inline]
    pub(super) fn put(&mut self, word: Word) {
        word.append_to(self.bytes());
    }

    #[inline]
    fn filled(&self, Template { word, sources: [n, m, a] }: Template) -> Word {
        let register = |arg: Option<Arg>| arg.map_or(Register(0), |arg| self.register(arg));
        word.n(register(n)).m(register(m)).a(register(a))
    }

    pub(super) fn expand(&mut self, instruction: &Instruction) {
        match *instruction {
            Instruction::Compute { template, result } => {
                self.put(self.filled(template).d(self.register(result)))
            }
            Instruction::Amend { template, result, old } => {
                bring(self, self.register(result), self.register(old));
                self.put(self.filled(template).d(self.register(result)));
            }
            Instruction::SelectBits { result, mask, if_set, if_clear } => {
                self.select_bits([result, mask, if_set, if_clear].map(|arg| self.register(arg)));
            }
            Instruction::Compare(template) => {
                let (word, mut sources) = (self.filled(template), RegisterSet::EMPTY);
                template.sources.into_iter().flatten().for_each(|arg| sources.insert(self.register(arg)));
                if self.notes.comparison.replace((word, sources)) != Some((word, sources)) {
                    self.put(word);
                }
            }
            Instruction::CompareIf(template) => self.put_comparison(self.filled(template)),
            Instruction::Access { transfer, register, address } => {
                let register = register.map_or(ZR, |arg| self.register(arg));
                self.access(transfer, register, address.map(|arg| self.register(arg)));
            }
            Instruction::Indirect { word, address, d, m, copy } => {
                let place = self.place(address);
                if let Some([from, to]) = copy {
                    bring(self, self.register(to), self.register(from));
                }
                let word = self.filled(Template { word, sources: [None, m, None] }).n(place);
                self.put_access(word.d(d.map_or(ZR, |arg| self.register(arg))), address.trap);
            }
            Instruction::UpdateLoop { update, bytes, address, operand, new, old } => {
                let registers = [operand, new, old].map(|arg| self.register(arg));
                self.update_loop(update, bytes.into(), address, registers);
            }
            Instruction::CompareExchangeLoop { bytes, address, expected, new, old } => {
                let registers = [expected, new, old].map(|arg| self.register(arg));
                self.compare_exchange_loop(bytes.into(), address, registers);
            }
            Instruction::Barrier(word) => self.put(word),
            Instruction::Branch(predicate) => self.branch(Reach::If(predicate.map(|arg| self.register(arg)))),
            Instruction::TrapIf(predicate, trap) => {
                let label = self.trap_label(trap);
                self.reach(Reach::If(predicate.map(|arg| self.register(arg))), label);
            }
            Instruction::JumpTable { table, index } => self.dispatch(table, self.register(index)),
            Instruction::Runs { index, runs } => {
                let index = self.register(index);
                self.switch_by_runs(runs, |e, end| {
                    let compare = Arithmetic::Subs.signed_immediate(Size::Single, end.into());
                    e.put(compare.expect("selection checked the table's size").d(ZR).n(index));
                    Reach::If(Predicate::Flags(Flags::Lo))
                });
                self.notes = Notes::default();
            }
        }
        self.definitions().for_each(|register| self.notes.forget(register));
    }

    /// For a comparison that is not to be remembered.
    fn put_comparison(&mut self, word: Word) {
        self.notes.comparison = None;
        self.put(word);
    }

    fn place(&mut self, address: Address) -> Register {
        self.whole_address(address.map(|arg| self.register(arg)))
    }

    /// There is an instruction for a result in the register of each of the three sources.
    fn select_bits(&mut self, [result, mask, if_set, if_clear]: [Register; 4]) {
        let word = if result == if_clear {
            Bitwise::Bit.word().n(if_set).m(mask)
        } else if result == if_set {
            Bitwise::Bif.word().n(if_clear).m(mask)
        } else {
            bring(self, result, mask);
            Bitwise::Bsl.word().n(if_set).m(if_clear)
        };
        self.put(word.d(result));
    }

    fn update_loop(
        &mut self,
        update: Update,
        bytes: u32,
        address: Address,
        [operand, new, old]: [Register; 3],
    ) {
        let (place, size) = (self.place(address), Size::of_bytes(bytes));
        let combine = match update {
            Update::Add => Some(Arithmetic::Add.plain(size)),
            Update::Sub => Some(Arithmetic::Sub.plain(size)),
            Update::And => Some(Logic::And.plain(size)),
            Update::Or => Some(Logic::Orr.plain(size)),
            Update::Xor => Some(Logic::Eor.plain(size)),
            Update::Exchange => None,
        };
        let between = combine.map(|word| word.d(new).n(old).m(operand));
        let new = if between.is_some() { new } else { operand };
        self.exclusively(bytes, [place, old, new], between.as_slice(), address.trap);
    }

    fn compare_exchange_loop(&mut self, bytes: u32, address: Address, [expected, new, old]: [Register; 3]) {
        let place = self.place(address);
        let compare = match bytes {
            1 | 2 => Arithmetic::Subs.extended(Size::Single, Extension::new(8 * bytes, false), 0),
            _ => Arithmetic::Subs.plain(Size::of_bytes(bytes)),
        };
        let give_up = Predicate::Flags(Flags::Ne).branch(12);
        self.notes.comparison = None;
        self.exclusively(
            bytes,
            [place, old, new],
            &[compare.d(ZR).n(old).m(expected), give_up],
            address.trap,
        );
    }

    /// Loads, runs the words `between`, and stores, until no other thread came in between.
    fn exclusively(
        &mut self,
        bytes: u32,
        [place, old, new]: [Register; 3],
        between: &[Word],
        trap: Option<Trap>,
    ) {
        let status = self.notes.scratch();
        self.put_access(Atomic::Ldaxr.word(bytes).d(old).n(place), trap);
        between.iter().for_each(|&word| self.put(word));
        self.put_access(Atomic::Stlxr.word(bytes).d(new).n(place).m(status), trap);
        let has_failed = Predicate::Zero { register: status, size: Size::Single, is_zero: false };
        self.put(has_failed.branch(-4 * (between.len() as i64 + 2)));
    }

    fn dispatch(&mut self, table: u32, index: Register) {
        let ([start, entry], (table, _)) = (SCRATCH, self.jump_table(table));
        let load = Transfer { direction: Direction::LoadSigned(Size::Double), bytes: 4, is_vector: false };
        self.reach(Reach::Address, table);
        self.put(load.indexed(2, true).expect("the scale is an entry's").d(entry).n(start).m(index));
        self.put(Arithmetic::Add.plain(Size::Double).d(start).n(start).m(entry));
        self.put(branch::JUMP_REGISTER.n(start));
        self.notes = Notes::default();
    }
}
