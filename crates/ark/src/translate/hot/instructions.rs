//! Hands each instruction to the part that knows it.

use super::Hot;
use super::typed::{Form, Typed};
use crate::decode::{Instruction, Opcode};
use crate::feedback::{Site, seen};
use crate::layout::Tagged;
use crate::translate::operands::{self, Hidden};
use crate::translate::resume::{self, Blame};
use crate::translate::{constant, glue, heap_view};
use seaglass_ir::Trap;

impl Hot<'_, '_> {
    pub(super) fn instruction(&mut self, instruction: &Instruction) {
        use Opcode::*;
        let (e, body, accumulator) = (self.e, self.frame().body.clone(), self.hidden(Hidden::Accumulator));
        let [first, second, ..] = instruction.registers.map(u32::from);
        let result = match instruction.opcode {
            opcode if operands::has_site(opcode) => return self.with_site(body.site(instruction.offset)),
            Move => return self.set(first, self.get(second)),
            Store => return self.set(first, accumulator),
            Nothing | Jump => return,
            Return => return self.give_back(accumulator),
            ReturnUndefined => return self.give_back(Typed::UNDEFINED),
            PopEnvironment => return self.pop_environment(),
            opcode if instruction.target().is_some() => {
                self.checkpoint();
                let condition = match opcode {
                    JumpIfTrue => self.truth(accumulator, 0),
                    JumpIfFalse => e.not(self.truth(accumulator, 0)),
                    _ => e.jumps(opcode, self.boxed(accumulator)),
                };
                return self.jump_if(condition);
            }
            Load => self.get(first),
            LoadFunction => self.hidden(Hidden::Function),
            LoadNewTarget => self.hidden(Hidden::NewTarget),
            LoadThis => self.hidden(Hidden::This),
            GetLexical => self.get_lexical(instruction.immediates),
            _ => Typed::Constant(constant(self.vm, body.method, instruction)),
        };
        self.set_hidden(Hidden::Accumulator, result);
    }

    fn give_back(&mut self, result: Typed) {
        if self.frames.len() == 1 {
            return self.e.ret(self.boxed(result));
        }
        let edge = self.edge(result);
        self.frame_mut().returns.extend(edge);
    }

    fn with_site(&mut self, site: &Site) {
        let (instruction, body) = (&site.instruction, self.frame().body.clone());
        let opcode = instruction.opcode;
        self.checkpoint();
        if !site.has_run() && operands::leaves_trace(opcode) && self.omits_unused_code() {
            return self.give_up();
        } else if operands::suspends(opcode) {
            return self.suspend(site);
        }
        let blame = if self.job.generation >= super::SUSPICIOUS_FROM {
            Blame::Suspect(site.address())
        } else {
            Blame::Nothing
        };
        let result = self.blaming(blame, |hot| match body.call_shape(instruction) {
            Some(shape) => hot.call_instruction(site, shape),
            None => {
                hot.attempt(site.saw(seen::GENERAL), |hot| hot.specialized(site), |hot| hot.general(site))
            }
        });
        match instruction.target() {
            Some(_) => {
                let condition = self.truth(result, 0);
                self.jump_if(condition);
            }
            None if opcode == Opcode::NewEnvironment => {
                self.state.scope = self.vm.feedback.scopes.noted_at(site);
                self.set_hidden(Hidden::Environment, result);
                self.set_hidden(Hidden::Accumulator, Typed::UNDEFINED);
            }
            None if !instruction.goes_on() => self.e.b().trap(Trap::Unreachable),
            None if operands::writes_accumulator(opcode) => self.set_hidden(Hidden::Accumulator, result),
            None => {}
        }
    }

    /// Gives nothing if the general path is as good.
    fn specialized(&mut self, site: &Site) -> Option<Typed> {
        use Opcode::*;
        let (e, instruction) = (self.e, &site.instruction);
        let (accumulator, register) =
            (self.hidden(Hidden::Accumulator), instruction.registers.map(u32::from));
        let (first, second) = (self.get(register[0]), self.get(register[1]));
        match instruction.opcode {
            Add | Subtract | Multiply | Divide | Remainder | Power | And | Or | Xor | ShiftLeft
            | ShiftRight | ShiftRightUnsigned => {
                self.arithmetic(site, instruction.opcode, first, accumulator)
            }
            Less | LessOrEqual | Greater | GreaterOrEqual => self.order(site, first, accumulator),
            Equal | NotEqual | StrictEqual | StrictNotEqual => self.equality(site, first, accumulator),
            Increment | Decrement | Negate | Not | ToNumber | ToNumeric => self.unary(site, accumulator),
            IsTrue | IsFalse => {
                let truth = self.truth(accumulator, site.seen.get());
                Some(self.truth_value(if instruction.opcode == IsTrue { truth } else { e.not(truth) }))
            }
            TypeOf => Some(self.type_of(accumulator)),
            InstanceOf => self.instance_of(site, first, accumulator),

            GetByName => self.get_named(site, accumulator, site.first.get().key),
            SetByName | SetOwnByName | DefineFieldByName => self.set_named(site, first, accumulator),
            TryGetGlobal | GetGlobal => self.get_global(site),
            TrySetGlobal | SetGlobal => self.set_global(site, accumulator),
            GetByValue => self.get_element(site, first, accumulator),
            SetByValue => self.set_element(site, first, second, accumulator),
            SetOwnByIndex => {
                let index = Typed::Constant(Tagged::int(instruction.immediates[0] as i32));
                self.set_own_element(site, first, index, accumulator)
            }
            SetOwnByValue => self.set_own_element(site, first, second, accumulator),
            SpreadIntoArray => self.spread(site, first, second, accumulator),
            In => self.has_element(site, accumulator, first),
            GetSuperByName => self.get_super(site, accumulator),
            GetPrivate | HasPrivate => self.private_member(site, accumulator, accumulator),
            SetPrivate | DefinePrivate => self.private_member(site, first, accumulator),
            CallSpread | SuperCallSpread | SuperCallForward => self.call_with_spread(site),
            CreateIteratorResult if second.form() == Form::Boolean => {
                Some(Typed::cell(e.iterator_result(self.boxed(first), self.boxed(second))))
            }
            GetResumeValue | GetResumeMode => Some(self.blaming(Blame::Site(site.address()), |hot| {
                let coroutine = hot.cell(accumulator);
                let value =
                    e.resumption(coroutine, instruction.opcode, &mut |condition| hot.require(condition));
                hot.typed(value)
            })),
            GetLocalModuleVariable | GetExternalModuleVariable => {
                heap_view::module_cell(self.vm, site).map(|cell| self.get_cell(cell))
            }
            SetModuleVariable => {
                heap_view::module_cell(self.vm, site).map(|cell| self.set_cell(cell, accumulator))
            }
            NewEnvironment => self.new_environment(site),
            SetLexical => self.set_lexical(site, accumulator),

            CreateEmptyObject | CreateObjectWithBuffer | CreateEmptyArray | CreateArrayWithBuffer => {
                self.literal(site)
            }
            DefineFunction | DefineMethod => self.closure(site),
            GetArguments | CopyRestArguments => self.arguments(site),
            GetIterator => {
                self.array_iterator(site, accumulator).or_else(|| self.call_for_iterator(site, accumulator))
            }
            AsyncFunctionEnter | Await | AsyncFunctionResolve if site.has_run() => {
                let (coroutine, value) = if instruction.opcode == AsyncFunctionEnter {
                    (Typed::UNDEFINED, Typed::UNDEFINED)
                } else {
                    (first, accumulator)
                };
                let operands = [e.i64(site.address()), self.boxed(coroutine), self.boxed(value)];
                Some(self.perform(e.host(glue::run_coroutine as *const (), &operands)))
            }

            ThrowIfHoleWithName => {
                let tagged = (accumulator.form() == Form::Any).then(|| self.boxed(accumulator));
                Some(self.rarely_throws(tagged.map_or(e.i32(1), |it| e.not(e.is_exactly(it, Tagged::HOLE)))))
            }
            ThrowIfNotObject => {
                let is_object = self.is_object(first);
                Some(self.rarely_throws(is_object))
            }
            ThrowIfBadSuperCall => {
                let tagged = (accumulator.form() == Form::Any).then(|| self.boxed(accumulator));
                let is_unbound = tagged.map_or(e.i32(0), |this| e.is_unbound(this));
                Some(self.rarely_throws(e.is(is_unbound, instruction.immediates[0])))
            }
            _ => None,
        }
    }

    /// The slow path marks the site if the check ever fails.
    fn rarely_throws(&mut self, passes: seaglass_ir::Value) -> Typed {
        self.require(passes);
        Typed::UNDEFINED
    }

    fn suspend(&mut self, site: &Site) {
        let (e, body) = (self.e, self.frame().body.clone());
        let mut saved: Vec<u32> =
            self.frame().live(1).iter().chain(body.operands(&site.instruction)).collect();
        saved.sort_unstable();
        saved.dedup();
        let values: Vec<_> = saved.iter().map(|&register| self.boxed(self.get(register))).collect();
        let value = |register| values[saved.partition_point(|&other| other < register)];
        let frame = e.save_registers(&body, &saved, &value);
        // The host must see the first suspension at a site.
        if site.instruction.opcode == Opcode::Suspend && site.has_run() {
            for (index, number) in [(resume::METHOD, body.method.0), (resume::OFFSET, site.instruction.end())]
            {
                e.write_element(frame, e.i32(index), e.int(number as i32));
            }
            let coroutine = value(site.instruction.registers[0].into());
            e.suspend_in_line(coroutine, frame, value(body.hidden(Hidden::Accumulator)));
        }
        e.suspend(e.i64(site.address()), frame);
    }
}
