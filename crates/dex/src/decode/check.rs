//! Checks a file's tables of ids when it is opened: every index is in range, every name is well formed, and
//! every table is in order. The order also makes ids unique, so that equal ids mean equal names.

use rustc_hash::FxHashMap;

use super::{ClassId, FieldId, File, MethodId, Mutf8, ProtoId, Result, StringId, TypeId};

/// Java's own limit on a name. It bounds the cost of comparing names, which many ids may share.
const MAXIMUM_NAME_BYTES: usize = u16::MAX as usize;

struct Checker<'a> {
    file: &'a File,
    budget: &'a mut usize,
    /// The first letter of each type's descriptor.
    letters: Vec<u8>,
    is_member_name: Vec<bool>,
    wide_names: FxHashMap<StringId, Box<str>>,
}

/// Gives the UTF-8 form of the names that need one. `budget` is how many more bytes may be looked at.
pub(super) fn ids(file: &File, budget: &mut usize) -> Result<FxHashMap<StringId, Box<str>>> {
    let mut checker = Checker {
        file,
        budget,
        letters: Vec::new(),
        is_member_name: vec![false; file.strings.count as usize],
        wide_names: FxHashMap::default(),
    };
    checker.strings()?;
    checker.types()?;
    checker.protos()?;
    checker.fields()?;
    checker.methods()?;
    checker.classes()?;
    Ok(checker.wide_names)
}

impl Checker<'_> {
    fn spend(&mut self, bytes: usize, offset: usize) -> Result<()> {
        let left = self.budget.checked_sub(bytes);
        *self.budget = left.ok_or_else(|| self.file.error(offset, "the file's items overlap too much"))?;
        Ok(())
    }

    fn require(&self, holds: bool, offset: usize, cause: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.file.error(offset, cause)) }
    }

    fn letter(&self, number: u32, offset: usize) -> Result<u8> {
        Ok(self.letters[TypeId::checked(number, self.file, offset)?.0 as usize])
    }

    fn strings(&mut self) -> Result<()> {
        let mut previous: Option<Mutf8<'_>> = None;
        for id in (0..self.file.strings.count).map(StringId) {
            let offset = self.file.strings.offset_of(id.0);
            let string = self.file.read_string(id)?;
            self.spend(string.0.len() + 4, offset)?;
            let is_in_order =
                previous.is_none_or(|previous| match previous.as_ascii().zip(string.as_ascii()) {
                    Some((previous, string)) => previous < string,
                    None => previous.units().lt(string.units()),
                });
            self.require(is_in_order, offset, "the strings are out of order")?;
            previous = Some(string);
        }
        Ok(())
    }

    /// Checks that a name has one spelling in UTF-8, and notes it if that is not the file's.
    fn name(&mut self, id: StringId, offset: usize, what: &str, is_valid: fn(&[u8]) -> bool) -> Result<()> {
        let string = self.file.string(id);
        self.require(string.0.len() <= MAXIMUM_NAME_BYTES, offset, "a name has more than 65535 bytes")?;
        let text = string.to_str();
        let has_one_spelling = string.0.is_ascii() || text.encode_utf16().eq(string.units());
        if !has_one_spelling || !is_valid(text.as_bytes()) {
            return Err(self.file.error(offset, format_args!("{text:?} is not {what}")));
        }
        if text.as_bytes() != string.0 {
            self.wide_names.insert(id, text.into());
        }
        Ok(())
    }

    fn member_name(&mut self, id: StringId, offset: usize) -> Result<()> {
        StringId::checked(id.0, self.file, offset)?;
        if !std::mem::replace(&mut self.is_member_name[id.0 as usize], true) {
            self.name(id, offset, "a name for a member", is_simple_name)?;
        }
        Ok(())
    }

    fn types(&mut self) -> Result<()> {
        let mut previous = None;
        for id in (0..self.file.types.count).map(TypeId) {
            let offset = self.file.types.offset_of(id.0);
            let descriptor = StringId::checked(self.file.descriptor_id(id).0, self.file, offset)?;
            self.require(previous < Some(descriptor), offset, "the types are out of order")?;
            self.name(descriptor, offset, "a type descriptor", is_descriptor)?;
            self.letters.push(self.file.string(descriptor).0[0]);
            previous = Some(descriptor);
        }
        Ok(())
    }

    fn protos(&mut self) -> Result<()> {
        let file = self.file;
        for index in 0..file.protos.count {
            let (row, offset) = (file.row(file.protos, index), file.protos.offset_of(index));
            let shorty = file.string(StringId::checked(row.word(0), file, offset)?).0;
            let parameters = file.type_list(row.word(8))?;
            self.require(parameters.len() <= 255, offset, "a prototype has more than 255 parameters")?;
            self.spend(12 + parameters.len(), offset)?;
            let mut agrees = shorty.len() == 1 + parameters.len();
            let types = [TypeId(row.word(4))].into_iter().chain(parameters.iter());
            for (position, (ty, &short)) in types.zip(shorty).enumerate() {
                let letter = self.letter(ty.0, offset)?;
                self.require(position == 0 || letter != b'V', offset, "a parameter is void")?;
                agrees &= short == if letter == b'[' { b'L' } else { letter };
            }
            self.require(agrees, offset, "a prototype's short form differs from its types")?;
            if index > 0 {
                let types = |index| {
                    let proto = file.proto(ProtoId(index));
                    [proto.result].into_iter().chain(proto.parameters.iter())
                };
                self.require(types(index - 1).lt(types(index)), offset, "the prototypes are out of order")?;
            }
        }
        Ok(())
    }

    fn fields(&mut self) -> Result<()> {
        let mut previous = None;
        for index in 0..self.file.fields.count {
            let (field, offset) = (self.file.field(FieldId(index)), self.file.fields.offset_of(index));
            self.spend(8, offset)?;
            self.require(self.letter(field.class.0, offset)? == b'L', offset, "a field is not in a class")?;
            self.require(self.letter(field.ty.0, offset)? != b'V', offset, "a field is void")?;
            self.member_name(field.name, offset)?;
            self.require(previous < Some(field), offset, "the fields are out of order")?;
            previous = Some(field);
        }
        Ok(())
    }

    fn methods(&mut self) -> Result<()> {
        let mut previous = None;
        for index in 0..self.file.methods.count {
            let (method, offset) = (self.file.method(MethodId(index)), self.file.methods.offset_of(index));
            self.spend(8, offset)?;
            let is_of_reference = matches!(self.letter(method.class.0, offset)?, b'L' | b'[');
            self.require(is_of_reference, offset, "a method belongs to a primitive type")?;
            ProtoId::checked(method.proto.0, self.file, offset)?;
            self.member_name(method.name, offset)?;
            self.require(previous < Some(method), offset, "the methods are out of order")?;
            previous = Some(method);
        }
        Ok(())
    }

    fn classes(&mut self) -> Result<()> {
        let file = self.file;
        for index in 0..file.classes.count {
            let offset = file.classes.offset_of(index);
            let class = file.read_class(ClassId(index))?;
            self.spend(32 + class.interfaces.len(), offset)?;
            for ty in [class.ty].into_iter().chain(class.superclass).chain(class.interfaces.iter()) {
                let is_class = self.letter(ty.0, offset)? == b'L';
                self.require(is_class, offset, "a class or its supertype is an array or a primitive")?;
            }
            class.source_file.map(|id| StringId::checked(id.0, file, offset)).transpose()?;
        }
        Ok(())
    }
}

/// Any text but what would make a descriptor or a signature ambiguous.
fn is_simple_name(name: &[u8]) -> bool {
    !name.is_empty() && !name.iter().any(|byte| matches!(byte, 0 | b'.' | b';' | b'[' | b'/' | b'(' | b')'))
}

fn is_descriptor(descriptor: &[u8]) -> bool {
    let dimensions = descriptor.iter().take_while(|&&byte| byte == b'[').count();
    dimensions <= 255
        && match &descriptor[dimensions..] {
            [b'V'] => dimensions == 0,
            [b'Z' | b'B' | b'S' | b'C' | b'I' | b'J' | b'F' | b'D'] => true,
            [b'L', name @ .., b';'] => name.split(|&byte| byte == b'/').all(is_simple_name),
            _ => false,
        }
}
