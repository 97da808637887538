//! Source lines. Both formats keep them as a program for a state machine, which they took over from DWARF.

const LINE_BASE: i32 = -4;
const LINE_RANGE: u8 = 15;

/// An instruction of such a program. Where its operands are is the format's business.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Step {
    End,
    AdvanceOffset,
    AdvanceLine,
    /// An extended one has a signature as one more operand.
    StartLocal {
        is_extended: bool,
    },
    EndOrRestartLocal,
    SetFile,
    /// Advances both, and makes a row.
    Row {
        offset: u32,
        line: i32,
    },
    /// One that marks a prologue or an epilogue, or is the format's own.
    Other(u8),
}

impl Step {
    /// The opcodes from `first_row` on each make a row.
    pub fn decode(opcode: u8, first_row: u8) -> Self {
        match (opcode, opcode.checked_sub(first_row)) {
            (_, Some(step)) => Self::Row {
                offset: (step / LINE_RANGE).into(),
                line: LINE_BASE + i32::from(step % LINE_RANGE),
            },
            (0, _) => Self::End,
            (1, _) => Self::AdvanceOffset,
            (2, _) => Self::AdvanceLine,
            (3 | 4, _) => Self::StartLocal { is_extended: opcode == 4 },
            (5 | 6, _) => Self::EndOrRestartLocal,
            (9, _) => Self::SetFile,
            _ => Self::Other(opcode),
        }
    }
}

/// What the program makes: the place in the source of each stretch of a function's code.
#[derive(Clone, Default, Debug)]
pub struct Table<T>(Vec<(u32, T)>);

impl<T: Copy + PartialEq> Table<T> {
    /// The code from `offset` on, which is not before that of the last row, is from `place`.
    pub fn push(&mut self, offset: u32, place: T) {
        if self.0.last().is_none_or(|&(_, last)| last != place) {
            self.0.push((offset, place));
        }
    }

    pub fn at(&self, offset: u32) -> Option<T> {
        self.0[..self.0.partition_point(|&(start, _)| start <= offset)].last().map(|&(_, place)| place)
    }
}
