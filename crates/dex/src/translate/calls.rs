//! Calls: finding the one method that a call can run, or guessing it.
//!
//! Hot code tries, in this order: the receiver's exact class, if that is known; the hierarchy of the whole
//! class path; the classes that quick code saw most, behind tests. The core inlines direct calls.

use super::{Translator, result_type};
use crate::decode::instruction::{Arguments, Dispatch};
use crate::decode::{MethodId, ProtoId};
use crate::layout::Kind;
use crate::link::{Call, Class, Failure, Invoke, Method, Site};
use seaglass_ir::{Odds, Op, Value, Values};

impl<'a> Translator<'a> {
    pub(super) fn invoke(
        &mut self,
        dispatch: Dispatch,
        id: MethodId,
        registers: Arguments,
    ) -> Result<(), Failure> {
        let kind = match dispatch {
            Dispatch::Static => Invoke::Static,
            Dispatch::Direct => Invoke::Direct,
            Dispatch::Super => Invoke::Super,
            Dispatch::Virtual => Invoke::Virtual,
            Dispatch::Interface => Invoke::Interface,
        };
        let call = self.linker.resolve_call(self.class, id, kind)?;
        let (mut arguments, result) =
            self.arguments(kind != Invoke::Static, self.file.method(id).proto, registers);
        let method = match call {
            Call::Direct(method) | Call::Virtual(method) | Call::Interface(method) => method,
            Call::Site(site) => {
                let value = self.emit.site(site, &arguments, result);
                self.keep_result(value);
                return Ok(());
            }
        };
        self.settle_doubts();
        if self.is_hot() {
            self.declare_arguments(registers);
        }
        if method.is_static() {
            self.initialize(self.linker.numbered(method.class));
        } else {
            arguments[0] = self.emit.check_not_null(arguments[0]);
        }
        let value = match call {
            Call::Direct(_) => self.call_directly(method, &arguments, result),
            _ => self.dispatch(method, &arguments, result),
        };
        self.emit.declared.clear();
        self.keep_result(value);
        Ok(())
    }

    fn declare_arguments(&mut self, registers: Arguments) {
        for (register, &ty) in registers.iter().zip(self.verified.arguments(self.number)) {
            if let Some(class) = self.verified.class_of(ty) {
                let object = self.object(register);
                self.emit.declared.push((object, class));
            }
        }
    }

    /// In hot code, the narrowest class that the current call's first argument is known to have.
    fn class_of_first(&self, arguments: &[Value]) -> Option<&'a Class> {
        let first = *arguments.first().filter(|_| self.is_hot())?;
        let declared = self.verified.class_of(*self.verified.arguments(self.number).first()?)?;
        Some(self.emit.narrowest(first, declared))
    }

    fn call_directly(&mut self, method: &Method, arguments: &[Value], result: Kind) -> Option<Value> {
        let array = self.class_of_first(arguments).filter(|class| class.is_array());
        let intrinsic = array.and_then(|class| self.emit.array_intrinsic(method, arguments, class));
        intrinsic.unwrap_or_else(|| self.emit.call(method, arguments, result))
    }

    /// A call that the runtime makes.
    pub(super) fn invoke_site(
        &mut self,
        site: Site,
        has_receiver: bool,
        proto: ProtoId,
        registers: Arguments,
    ) {
        self.settle_doubts();
        let (mut arguments, result) = self.arguments(has_receiver, proto, registers);
        if has_receiver {
            arguments[0] = self.emit.check_not_null(arguments[0]);
        }
        let value = self.emit.site(self.linker.site(site), &arguments, result);
        self.keep_result(value);
    }

    /// The values in a call's registers, and the kind of its result.
    fn arguments(&mut self, has_receiver: bool, proto: ProtoId, registers: Arguments) -> (Values, Kind) {
        let (&result, letters) = self.file.proto(proto).shorty.split_first().expect("a shorty has a result");
        let kinds =
            has_receiver.then_some(Kind::Reference).into_iter().chain(letters.iter().copied().map(Kind::of));
        let mut registers = registers.iter();
        let values = kinds.map(|kind| {
            let register = registers.next().expect("the call was verified");
            if kind.size() == 8 {
                registers.next();
            }
            self.get(register, kind)
        });
        (values.collect(), Kind::of(result))
    }

    fn keep_result(&mut self, value: Option<Value>) {
        if let Some(value) = value {
            self.set(self.verified.listing.result, value);
        }
    }

    /// What a call of `method` runs on an instance of just this class, if that is one of its receivers.
    fn selected(&self, class: &'a Class, method: &'a Method) -> Option<&'a Method> {
        class.is_subtype_of(self.linker.numbered(method.class)).then(|| self.linker.select(class, method))?
    }

    fn sole_target(&self, method: &'a Method, receiver: Value) -> Option<&'a Method> {
        if let Some(class) = self.emit.exact_class(receiver) {
            return self.selected(class, method);
        }
        self.linker.sole_target(self.class_of_first(&[receiver])?, method)
    }

    fn dispatch(&mut self, method: &'a Method, arguments: &[Value], result: Kind) -> Option<Value> {
        let receiver = arguments[0];
        if let Some(target) = self.sole_target(method, receiver) {
            return self.emit.call(target, arguments, result);
        }
        self.probe_receiver(receiver);
        let done = self.emit.b.new_block(result_type(result).as_slice());
        let (guesses, mut resumption) = (self.likely_receivers(), None);
        for &(class, odds) in &guesses {
            let Some(target) = self.selected(class, method) else { continue };
            let matches = self.emit.has_class(receiver, class);
            let (hit, miss) = self.emit.b.branch(matches, odds);
            self.emit.b.bind(hit);
            let mut refined = Values::from_slice(arguments);
            refined[0] = self.emit.b.emit(Op::Refine, &[receiver]);
            self.emit.note_exact_class(refined[0], class.number);
            let value = self.emit.call(target, &refined, result);
            self.emit.b.jump(done, value.as_slice());
            self.emit.b.bind(miss);
            resumption = (guesses.len() == 1 && odds == Odds::LIKELY)
                .then(|| self.resumption_at_call(target))
                .flatten();
        }
        if let Some(resumption) = resumption {
            self.leave_for(resumption, self.block);
        } else {
            let value = self.emit.call_virtual(method, arguments, result);
            self.emit.b.jump(done, value.as_slice());
        }
        self.emit.b.bind(done).first().copied()
    }
}
