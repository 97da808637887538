//! The tables of strings, types, prototypes, fields and methods. Each is sorted, so a name is found by search.

use std::cmp::Ordering;

use seaglass_bytecode::Reader;

use super::{File, Mutf8, Result};

macro_rules! ids {
    ($($id:ident $table:ident $what:literal),*) => {$(
        #[doc = concat!("The number of a ", $what, " within one file.")]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub struct $id(pub u32);

        impl $id {
            /// The id, if `file` has it. `offset` is where the number was found.
            #[inline]
            pub fn checked(number: u32, file: &File, offset: usize) -> Result<Self> {
                match file.$table.count {
                    count if number < count => Ok(Self(number)),
                    count => Err(file.error(offset, format_args!("there is no {} {number}: the file has {count}", $what))),
                }
            }
        }
    )*};
}

ids! {
    StringId strings "string",
    TypeId types "type",
    ProtoId protos "prototype",
    FieldId fields "field",
    MethodId methods "method",
    ClassId classes "class definition",
    CallSiteId call_sites "call site",
    MethodHandleId method_handles "method handle"
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct FieldReference {
    pub class: TypeId,
    pub name: StringId,
    pub ty: TypeId,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct MethodReference {
    pub class: TypeId,
    pub name: StringId,
    pub proto: ProtoId,
}

#[derive(Clone, Copy, Debug)]
pub struct Proto<'a> {
    /// A letter for the result and then for each parameter, with `L` for every reference. It agrees with them.
    pub shorty: &'a [u8],
    pub result: TypeId,
    pub parameters: TypeList<'a>,
}

#[derive(Clone, Copy, Default, Debug)]
pub struct TypeList<'a>(&'a [[u8; 2]]);

impl<'a> TypeList<'a> {
    pub fn len(self) -> usize {
        self.0.len()
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = TypeId> + DoubleEndedIterator + Clone + 'a {
        self.0.iter().map(|&bytes| TypeId(u16::from_le_bytes(bytes).into()))
    }
}

impl File {
    #[inline]
    pub fn string(&self, id: StringId) -> Mutf8<'_> {
        self.read_string(id).expect("strings were checked")
    }

    #[inline]
    pub(super) fn read_string(&self, id: StringId) -> Result<Mutf8<'_>> {
        let mut reader = self.string_reader(id);
        let _units = reader.unsigned()?;
        reader.text()
    }

    pub(super) fn string_reader(&self, id: StringId) -> Reader<'_> {
        self.reader(self.row(self.strings, id.0).word(0))
    }

    /// The name of a field or a method, or a type's descriptor. Other strings may not be UTF-8, and then give
    /// U+FFFD.
    #[inline]
    pub fn identifier(&self, id: StringId) -> &str {
        std::str::from_utf8(self.string(id).0)
            .unwrap_or_else(|_| self.wide_names.get(&id).map_or("\u{fffd}", |name| name))
    }

    pub(super) fn descriptor_id(&self, id: TypeId) -> StringId {
        StringId(self.row(self.types, id.0).word(0))
    }

    /// Such as `I` or `[Ljava/lang/String;`. It is well formed.
    #[inline]
    pub fn descriptor(&self, id: TypeId) -> &str {
        self.identifier(self.descriptor_id(id))
    }

    /// No parameter is `void`, and there are at most 255.
    #[inline]
    pub fn proto(&self, id: ProtoId) -> Proto<'_> {
        let row = self.row(self.protos, id.0);
        Proto {
            shorty: self.string(StringId(row.word(0))).0,
            result: TypeId(row.word(4)),
            parameters: self.type_list(row.word(8)).expect("prototypes were checked"),
        }
    }

    /// The field's class is not an array or a primitive, and its type is not `void`.
    #[inline]
    pub fn field(&self, id: FieldId) -> FieldReference {
        let row = self.row(self.fields, id.0);
        FieldReference { class: TypeId(row.half(0)), ty: TypeId(row.half(2)), name: StringId(row.word(4)) }
    }

    /// The method's class is not a primitive.
    #[inline]
    pub fn method(&self, id: MethodId) -> MethodReference {
        let row = self.row(self.methods, id.0);
        MethodReference {
            class: TypeId(row.half(0)),
            proto: ProtoId(row.half(2)),
            name: StringId(row.word(4)),
        }
    }

    /// The list at `offset`, whose types are yet to be checked. The offset zero is the empty list.
    #[inline]
    pub(super) fn type_list(&self, offset: u32) -> Result<TypeList<'_>> {
        if offset == 0 {
            return Ok(TypeList::default());
        }
        let mut reader = self.reader(offset);
        let count = reader.u32()?;
        Ok(TypeList(reader.bytes(2 * count as usize)?.as_chunks().0))
    }

    pub fn find_string(&self, text: &str) -> Option<StringId> {
        search(self.strings.count, |index| compare(self.string(StringId(index)), text)).map(StringId)
    }

    pub fn find_type(&self, descriptor: &str) -> Option<TypeId> {
        let order = |index| compare(self.string(self.descriptor_id(TypeId(index))), descriptor);
        search(self.types.count, order).map(TypeId)
    }

    /// The methods of `class` that the file defines or mentions, in the order of their names.
    pub fn methods_of(&self, class: TypeId) -> impl Iterator<Item = MethodId> + use<> {
        let start = partition(self.methods.count, |index| self.method(MethodId(index)).class < class);
        let end = partition(self.methods.count, |index| self.method(MethodId(index)).class <= class);
        (start..end).map(MethodId)
    }

    /// As in smali: `(ILjava/lang/String;)V`.
    pub fn proto_text(&self, id: ProtoId) -> String {
        let proto = self.proto(id);
        let parameters = proto.parameters.iter().map(|ty| self.descriptor(ty));
        ["("].into_iter().chain(parameters).chain([")", self.descriptor(proto.result)]).collect()
    }

    /// As in smali: `Lcom/a/B;->c(I)V`.
    pub fn method_text(&self, id: MethodId) -> String {
        let MethodReference { class, name, proto } = self.method(id);
        format!("{}->{}{}", self.descriptor(class), self.identifier(name), self.proto_text(proto))
    }

    /// As in smali: `Lcom/a/B;->c:I`.
    pub fn field_text(&self, id: FieldId) -> String {
        let FieldReference { class, name, ty } = self.field(id);
        format!("{}->{}:{}", self.descriptor(class), self.identifier(name), self.descriptor(ty))
    }
}

/// Strings are in the order of their UTF-16 units.
fn compare(string: Mutf8<'_>, text: &str) -> Ordering {
    let common = string.0.iter().zip(text.as_bytes()).take_while(|(a, b)| a == b).count();
    match (string.0.get(common), text.as_bytes().get(common)) {
        (Some(0x80..), Some(_)) | (Some(_), Some(0x80..)) => string.units().cmp(text.encode_utf16()),
        (a, b) => a.cmp(&b),
    }
}

fn partition(count: u32, is_before: impl Fn(u32) -> bool) -> u32 {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low + (high - low) / 2;
        if is_before(middle) { low = middle + 1 } else { high = middle }
    }
    low
}

fn search(count: u32, order: impl Fn(u32) -> Ordering) -> Option<u32> {
    let index = partition(count, |index| order(index).is_lt());
    (index < count && order(index).is_eq()).then_some(index)
}
