//! What running code learns for the compiler: the sites of each method, and what hot code relies on.

mod learn;
mod megamorphic;
pub mod plan;
mod roots;
mod scopes;
mod site;
mod trace;

pub use learn::{fits_densely, key_of, observe};
pub use megamorphic::Megamorphic;
pub use roots::Roots;
pub use scopes::Scopes;
pub use site::{Entry, POLYMORPHISM, Site, how, kinds, seen};
pub use trace::Departure;

use crate::decode::{File, MethodId};
use crate::translate::{Body, Exit, Facts, Form};
use rustc_hash::FxHashMap;
use seaglass_heap::Ref;
use std::cell::Cell;
use std::rc::Rc;

pub struct State {
    /// For tests: hot code deoptimizes at every few checkpoints, although nothing has failed.
    pub forces_deoptimization: bool,
    /// By method, once it has been translated.
    bodies: Vec<Option<Rc<Body>>>,
    /// The methods that have a body.
    translated: Vec<Rc<Body>>,
    pub(crate) loads: Megamorphic,
    pub(crate) stores: Megamorphic,
    pub(crate) instance_tests: Megamorphic,
    pub(crate) scopes: Scopes,
    pub(crate) roots: Roots,
    /// What a register has been at the entry of a loop that took it for a narrower number.
    pub(crate) loop_forms: FxHashMap<(MethodId, u32, u32), Form>,
    /// Hot code holds their addresses, and is never freed.
    pub(crate) exits: Vec<Rc<Exit>>,
    pub(crate) words: Box<Words>,
    pub(crate) facts: Option<Facts>,

    pub(crate) trace: Option<Box<trace::Trace>>,
}

/// Words that generated code writes.
#[derive(Default)]
pub(crate) struct Words {
    /// The environment at the latest probe. It is good only until the next safe point.
    pub probed_environment: Cell<Ref>,
    /// Counts towards a forced deoptimization.
    pub checkpoints: Cell<u32>,
}

impl State {
    pub fn new(file: &File) -> Self {
        Self {
            forces_deoptimization: false,
            bodies: vec![None; crate::translate::method_count(file)],
            translated: Vec::new(),
            loads: Megamorphic::default(),
            stores: Megamorphic::default(),
            instance_tests: Megamorphic::default(),
            scopes: Scopes::new(file.methods().len()),
            roots: Roots::default(),
            loop_forms: FxHashMap::default(),
            exits: Vec::new(),
            words: Box::default(),
            facts: None,

            trace: None,
        }
    }

    pub(crate) fn body(&self, method: MethodId) -> Option<Rc<Body>> {
        self.bodies[method.0 as usize].clone()
    }

    pub(crate) fn add_body(&mut self, body: Body) -> Rc<Body> {
        let body = Rc::new(body);
        self.bodies[body.method.0 as usize] = Some(body.clone());
        self.translated.push(body.clone());
        body
    }

    pub(crate) fn probed_environment(&self) -> Ref {
        self.words.probed_environment.take()
    }

    /// Empties the entries that name a cell which a collection has found dead.
    pub fn forget_dead(&self, is_live: &dyn Fn(Ref) -> bool) {
        for site in self.translated.iter().flat_map(|body| &body.sites) {
            site.cells().for_each(|entry| Entry::forget_dead(entry, is_live));
        }
        [&self.loads, &self.stores, &self.instance_tests].iter().for_each(|cache| cache.forget_dead(is_live));
    }
}
