//! Scopes: the instructions that make environments, and which of their variables are constants.
//!
//! A scope that has run once, such as that of a module's outermost function, is *single*. A variable of it that
//! has left undefined or the hole, by an instruction that has run once, is a constant. Hot code may rely on both,
//! for as long as the scope's validity holds. Until an instruction is [`seen::SETTLED`] it takes the slow path.

use super::{Entry, Site, seen};
use crate::Machine;
use crate::decode::{MethodId, Opcode};
use crate::layout::{Tagged, environment, validity};
use crate::space::Space;
use rustc_hash::FxHashSet;
use seaglass_heap::Ref;
use std::cell::Cell;

struct Scope {
    parent: Option<u32>,
    is_single: Cell<bool>,
    /// Null until hot code relies on the scope.
    validity: Cell<Ref>,
}

pub struct Scopes {
    scopes: Vec<Scope>,
    /// These are pairs of a scope and a slot.
    changing: FxHashSet<(u32, u32)>,
    relied_on: FxHashSet<(u32, u32)>,
    /// By method.
    around: Box<[Cell<Option<u32>>]>,
}

impl Scopes {
    pub fn new(methods: usize) -> Self {
        let (scopes, changing, relied_on) = Default::default();
        Self { scopes, changing, relied_on, around: vec![Cell::default(); methods].into() }
    }

    /// An environment, which may be null, and those around it.
    pub fn chain(space: &Space, innermost: Ref) -> impl Iterator<Item = Ref> {
        let present = |environment: Ref| (!environment.is_null()).then_some(environment);
        std::iter::successors(present(innermost), move |&inner| {
            present(space.element(inner, environment::PARENT).reference())
        })
    }

    pub fn of(space: &Space, environment: Ref) -> Option<u32> {
        let origin = Self::chain(space, environment).next().map(|it| space.element(it, environment::ORIGIN));
        origin?.as_int().map(|scope| scope as u32)
    }

    /// The scope that the instruction at a site has made, or at a suspension has been in.
    pub fn noted_at(&self, site: &Site) -> Option<u32> {
        site.first.get().how.checked_sub(1)
    }

    pub fn note_at(site: &Site, scope: Option<u32>) {
        site.first.set(Entry { how: scope.map_or(0, |scope| scope + 1), ..Entry::default() });
    }

    pub fn parent(&self, scope: u32) -> Option<u32> {
        self.scopes.get(scope as usize)?.parent
    }

    pub fn is_single(&self, scope: u32) -> bool {
        self.scopes.get(scope as usize).is_some_and(|scope| scope.is_single.get())
    }

    pub fn changes(&self, scope: u32, slot: u32) -> bool {
        self.changing.contains(&(scope, slot))
    }

    /// The scope in which the closures of a method are made.
    pub fn around(&self, method: MethodId) -> Option<u32> {
        self.around.get(method.0 as usize)?.get()
    }

    /// Hears of a closure. The compiler repeats the code of a `finally`, so one method may get several scopes.
    pub fn note_closure(&self, space: &Space, method: MethodId, environment: Ref) {
        let (around, mut other) = (&self.around[method.0 as usize], Self::of(space, environment));
        let mut one = around.get().or(other);
        around.set(one);
        while let Some(twins) = one.zip(other).filter(|(one, other)| one != other) {
            self.repeat(space, twins.0);
            self.repeat(space, twins.1);
            (one, other) = (self.parent(twins.0), self.parent(twins.1));
        }
    }

    fn repeat(&self, space: &Space, scope: u32) {
        self.scopes[scope as usize].is_single.set(false);
        self.break_promise(space, scope);
    }

    /// A scope that can stand for both.
    pub fn join(&self, one: Option<u32>, other: Option<u32>) -> Option<u32> {
        let (one, other) = (one?, other?);
        let are_twins =
            !self.is_single(one) && !self.is_single(other) && self.parent(one) == self.parent(other);
        (one == other || are_twins).then_some(one)
    }

    /// A validity that holds while the scope is single, and the slot has its present value.
    pub fn promise(vm: &mut Machine, scope: u32, slot: Option<u32>) -> Ref {
        vm.feedback.scopes.relied_on.extend(slot.map(|slot| (scope, slot)));
        let validity = &vm.feedback.scopes.scopes[scope as usize].validity;
        if validity.get().is_null() {
            validity.set(vm.space.new_validity().0);
            vm.keep(Tagged::cell(validity.get()));
        }
        validity.get()
    }

    fn break_promise(&self, space: &Space, scope: u32) {
        let validity = self.scopes[scope as usize].validity.take();
        if !validity.is_null() {
            space.set_word(validity, validity::HOLDS, 0);
        }
    }

    /// The slow path of `NewEnvironment`.
    pub fn new_environment(vm: &mut Machine, site: &Site, parent: Ref) -> Ref {
        let slots = site.instruction.immediates[0];
        let scope = match vm.feedback.scopes.noted_at(site) {
            Some(scope) => {
                vm.feedback.scopes.repeat(&vm.space, scope);
                scope
            }
            None => {
                // The compiler repeats the instruction for the later turns of a loop, with as many slots.
                let body = vm.feedback.body(site.method).expect("a site is in a body");
                let is_single = Cell::new(!body.repeated_scopes.contains(&slots));
                let (scopes, parent) = (&mut vm.feedback.scopes.scopes, Self::of(&vm.space, parent));
                scopes.push(Scope { parent, is_single, validity: Cell::default() });
                Self::note_at(site, Some(scopes.len() as u32 - 1));
                scopes.len() as u32 - 1
            }
        };
        site.note(if vm.feedback.scopes.is_single(scope) { 0 } else { seen::SETTLED });
        let list = vm.space.allocate_list(environment::VARIABLES + slots);
        vm.space.set_element(list, environment::PARENT, Tagged::cell(parent));
        vm.space.set_element(list, environment::ORIGIN, Tagged::int(scope as i32));
        list
    }

    /// The slow path of `SetLexical`, whose stub has checked that the variable exists.
    pub fn assign(vm: &mut Machine, site: &Site, innermost: Ref, value: Tagged) {
        debug_assert_eq!(site.instruction.opcode, Opcode::SetLexical);
        let ([level, slot], space, scopes) =
            (site.instruction.immediates, &vm.space, &mut vm.feedback.scopes);
        let environment = Self::chain(space, innermost).nth(level as usize).expect("the stub found it");
        let old = space.element(environment, environment::VARIABLES + slot);
        space.set_element(environment, environment::VARIABLES + slot, value);
        match Self::of(space, environment).filter(|&scope| scopes.is_single(scope)) {
            Some(_) if !site.has_run() && [Tagged::HOLE, Tagged::UNDEFINED].contains(&old) => return,
            Some(scope) => {
                scopes.changing.insert((scope, slot));
                if scopes.relied_on.remove(&(scope, slot)) {
                    scopes.break_promise(space, scope);
                }
            }
            None => {}
        }
        site.note(seen::SETTLED);
    }
}
