//! Global variables: the lexical ones of scripts, and then the properties of the global object.

use crate::layout::cell::{CONSTANT, FLAGS};
use crate::layout::class::{SEEN_PRESENT, WATCHED};
use crate::prelude::*;
use crate::value::Cell;

const GLOBAL: Object = Intrinsic::Global.object();

impl Machine {
    /// The cell of a script's `let`, `const` or `class`, once that is initialized.
    pub fn global_cell(&self, name: Key) -> Option<Cell> {
        self.definitions.globals.get(&name).copied()
    }

    pub(super) fn declare_global(&mut self, name: Key, value: Value, is_constant: bool) -> Result<()> {
        if self.global_cell(name).is_some() {
            return Err(self.syntax_error(format_args!(
                "Identifier '{}' has already been declared",
                self.key_text(name)
            )));
        }
        let cell = self.new_cell(self.raw(value));
        self.space.set_word(cell.0, FLAGS, if is_constant { CONSTANT } else { 0 });
        self.definitions.globals.insert(name, cell);
        // Code may have found a property that is hidden from now on.
        if self.has(GLOBAL, name)? {
            debug_assert!(self.space.has_flag(self.class_of(GLOBAL), WATCHED));
            self.space.change_form(self.cell(GLOBAL), None, 0, SEEN_PRESENT);
        }
        Ok(())
    }

    fn require_global(&mut self, name: Key) -> Result<()> {
        match self.has(GLOBAL, name)? {
            true => Ok(()),
            false => Err(self.reference_error(format_args!("{} is not defined", self.key_text(name)))),
        }
    }

    pub(super) fn get_global(&mut self, name: Key) -> Result<Value> {
        match self.global_cell(name) {
            Some(cell) => Ok(self.handle(self.cell_value(cell))),
            None => self.require_global(name).and_then(|()| self.get(GLOBAL, name)),
        }
    }

    pub(super) fn set_global(&mut self, name: Key, value: Value) -> Result<()> {
        match self.global_cell(name) {
            Some(cell) if self.space.word(cell.0, FLAGS) & CONSTANT != 0 => {
                Err(self.type_error("Assignment to constant variable."))
            }
            Some(cell) => {
                self.set_cell_value(cell, self.raw(value));
                Ok(())
            }
            None => self.require_global(name).and_then(|()| self.set(GLOBAL, name, value)),
        }
    }
}
