//! Calls of [`Site`]s. Those that are written in Java get their arguments as an array of words and one of objects.

use super::memory::integer_type;
use super::{Array, Emitter};
use crate::builtin::Builtin;
use crate::layout::Kind;
use crate::link::Site;
use seaglass_ir::{Op, Type, Value};

const ENTER: &str = "Lseaglass/Site;->enter([J[Ljava/lang/Object;)J";

impl Emitter<'_> {
    pub fn site(&mut self, site: u32, arguments: &[Value], result: Kind) -> Option<Value> {
        let builtin = match (self.linker.numbered_site(site), result) {
            (Site::Failure(_), _) => Builtin::Fail,
            (Site::Stub(_), Kind::Reference) => Builtin::ReferenceStub,
            (Site::Stub(_), _) => Builtin::Stub,
            _ => return self.enter_site(site, arguments, result),
        };
        let site = self.b.i32(site);
        let operands = self.with_address(builtin, &[site]);
        self.host_result(&operands, result)
    }

    /// The site checks that its result is of the declared type. A reference comes back after the arguments.
    fn enter_site(&mut self, site: u32, arguments: &[Value], result: Kind) -> Option<Value> {
        let (target, count) = (self.site_object(site), arguments.len() as u32);
        let [words, objects] = [("[J", count), ("[Ljava/lang/Object;", count + 1)].map(|(name, length)| {
            let (class, length) = (self.linker.library_class(name), self.b.i32(length));
            Array { value: self.allocate_array(class, length), class }
        });
        for (index, &argument) in (0..).zip(arguments) {
            if self.b.ty(argument) == Type::Ref {
                self.initialize_element(objects, index, argument);
                continue;
            }
            let bits = self.bits_of(argument);
            let word = if self.b.ty(bits) == Type::I32 { self.widen(bits) } else { bits };
            self.initialize_element(words, index, word);
        }
        let enter = self.linker.named_method(ENTER).expect("the library has what the machine calls");
        let word = self.call_body(enter, &[target, words.value, objects.value], Kind::Long)?;
        let bits = match (result, integer_type(result)) {
            (Kind::Void, _) => return None,
            (Kind::Reference, _) => {
                let index = self.b.i32(count);
                return Some(self.load_element(objects, index));
            }
            (_, Type::I32) => self.b.emit(Op::Wrap, &[word]),
            _ => word,
        };
        Some(self.with_bits(result, bits))
    }
}
