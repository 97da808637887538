//! The record of what was linked, which an artifact keeps beside its code.
//!
//! Code holds the addresses of class data and the numbers of classes and sites. All of them follow from the
//! order of linking, so a new linker that repeats that order fits the code.

use super::{FailureKind, Linker, Site};
use crate::decode::{CallSiteId, MethodHandleId, MethodId, ProtoId};
use seaglass_bytecode::Reader;

impl Linker {
    /// No proxy may have been made, and no stub used.
    pub fn record(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut write = |numbers: [u32; 5], text: &str| {
            bytes.extend(numbers.into_iter().chain([text.len() as u32]).flat_map(u32::to_le_bytes));
            bytes.extend(text.as_bytes());
        };
        for (_, site) in &self.sites {
            match *site {
                Site::Failure(ref failure) => write([1, failure.kind as u32, 0, 0, 0], &failure.message),
                Site::Polymorphic { caller, method, proto } => write([2, caller, method.0, proto.0, 0], ""),
                Site::Custom { caller, site, function, pc } => write([3, caller, site.0, function, pc], ""),
                Site::MethodHandle { caller, handle } => write([4, caller, handle.0, 0, 0], ""),
                Site::MethodType { caller, proto } => write([5, caller, proto.0, 0, 0], ""),
                Site::Stub(_) | Site::Proxy { .. } => unreachable!("only a machine that runs has these"),
            }
        }
        for (_, class) in &self.classes {
            write([0, class.number, class.descriptor, 0, 0], &class.name);
        }
        bytes
    }

    /// Links what a record lists. None if something comes out differently.
    pub fn replay(&self, record: &[u8]) -> Option<()> {
        let mut reader = Reader::new("the record of linking", record, 0);
        let mut sites = 0;
        while !reader.rest().is_empty() {
            let mut numbers = [0; 6];
            for number in &mut numbers {
                *number = reader.u32().ok()?;
            }
            let [tag, a, b, c, d, length] = numbers;
            let text = str::from_utf8(reader.bytes(length as usize).ok()?).ok()?;
            let site = match tag {
                1 => Site::Failure(FailureKind::ALL.get(a as usize)?.0.because(text)),
                2 => Site::Polymorphic { caller: a, method: MethodId(b), proto: ProtoId(c) },
                3 => Site::Custom { caller: a, site: CallSiteId(b), function: c, pc: d },
                4 => Site::MethodHandle { caller: a, handle: MethodHandleId(b) },
                5 => Site::MethodType { caller: a, proto: ProtoId(b) },
                _ => {
                    self.class(text).ok().filter(|class| (class.number, class.descriptor) == (a, b))?;
                    continue;
                }
            };
            (self.site(site) == sites).then(|| sites += 1)?;
        }
        Some(())
    }
}
