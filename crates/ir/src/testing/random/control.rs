//! Random control flow. Every cycle has a counter, so it ends.

use super::function::Generator;
use crate::{Block, Condition, Op, Type, Value, Weight};

const MOST_NESTING: usize = 7;
const MOST_REPEATS: usize = 100;

/// A block with no terminator yet, and the variables at its end.
pub(super) struct Path {
    pub block: Block,
    variables: Vec<Value>,
}

/// A block that a cycle comes back to.
struct Header {
    path: Path,
    /// The variables that are its parameters, after its own `controls`.
    carried: Vec<usize>,
    controls: Vec<Value>,
}

impl Generator<'_> {
    pub fn control(&mut self) {
        let may_loop = self.repeats * 4 <= MOST_REPEATS;
        match self.rng.below(14) {
            _ if self.breaks.len() >= MOST_NESTING => self.break_out(),
            0..3 if may_loop => self.counted_loop(),
            3 if may_loop => self.state_machine(),
            4 if may_loop && self.options.irreducible => self.tangle(),
            5..8 if !self.breaks.is_empty() => self.break_out(),
            8 => {
                let condition = self.rare_condition();
                let [leaving, staying] = self.branch(condition);
                self.resume(leaving);
                let places = self.places.len();
                self.leave_early();
                self.places.truncate(places);
                self.resume(staying);
            }
            9 | 10 => {
                let count = 1 + self.rng.below(6);
                let paths = self.any_switch(count);
                self.arms(paths, |_, _| {});
            }
            _ => {
                let condition = self.condition();
                let paths = self.branch(condition);
                self.arms(paths.into(), |_, _| {});
            }
        }
    }

    fn here(&self) -> Path {
        Path { block: self.current, variables: self.variables.clone() }
    }

    fn resume(&mut self, path: Path) {
        (self.current, self.variables) = (path.block, path.variables);
    }

    /// Ends the block with a terminator that has `count` successors.
    pub fn fork(&mut self, op: Op, operands: &[Value], count: usize) -> Vec<Path> {
        let blocks: Vec<Block> = (0..count).map(|_| self.graph.add_block()).collect();
        self.emit(op, operands);
        let has_weights = self.rng.one_in(3);
        for &block in &blocks {
            self.graph.add_edge(self.current, block);
            if has_weights {
                self.graph[block].weight = Weight(self.rng.pick(&[0, 1, 10, 1000]));
            }
        }
        blocks.into_iter().map(|block| Path { block, ..self.here() }).collect()
    }

    fn branch(&mut self, condition: Value) -> [Path; 2] {
        self.fork(Op::Branch, &[condition], 2).try_into().ok().expect("a branch has two sides")
    }

    fn switch(&mut self, index: Value, table: Vec<u32>, count: usize) -> Vec<Path> {
        self.graph.tables.push(table);
        self.fork(Op::Switch(self.graph.tables.len() as u32 - 1), &[index], count)
    }

    fn any_switch(&mut self, count: usize) -> Vec<Path> {
        let mut table: Vec<u32> = (0..count as u32).collect();
        for _ in 0..self.rng.pick(&[0, 2, 12]) {
            let at = self.rng.below(table.len() + 1);
            table.insert(at, table[self.rng.below(at.max(1))]);
        }
        let mut index = self.expression(Type::I32, 1);
        if !self.rng.one_in(4) {
            index = self.with_constant(Op::And, index, table.len().next_power_of_two() as u128 - 1);
        }
        self.switch(index, table, count)
    }

    fn jump(&mut self, target: Block, args: &[Value]) {
        self.emit(Op::Jump, args);
        self.graph.add_edge(self.current, target);
    }

    fn param(&mut self, block: Block, like: Value) -> Value {
        let param = self.graph.add_param(block, self.graph.ty(like));
        self.mark_loose(param);
        param
    }

    /// Continues where all these paths meet.
    fn join(&mut self, paths: Vec<Path>) {
        let (block, mut variables) = (self.graph.add_block(), paths[0].variables.clone());
        let differs = |&index: &usize| paths.iter().any(|path| path.variables[index] != variables[index]);
        let merged: Vec<usize> = (0..variables.len()).filter(differs).collect();
        for path in paths {
            self.current = path.block;
            self.jump(block, &merged.iter().map(|&index| path.variables[index]).collect::<Vec<_>>());
        }
        merged.into_iter().for_each(|index| variables[index] = self.param(block, variables[index]));
        self.resume(Path { block, variables });
    }

    /// Makes a construct that is left only by breaks, of which `body` must make at least one.
    fn construct(&mut self, repeats: usize, body: impl FnOnce(&mut Self)) {
        self.breaks.push(Vec::new());
        self.repeats *= repeats;
        body(self);
        self.repeats /= repeats;
        let paths = self.breaks.pop().expect("constructs nest");
        self.join(paths);
    }

    fn end_construct(&mut self, path: Path) {
        self.breaks.last_mut().expect("a construct is open").push(path);
    }

    /// Fills each path with what `start` makes and some statements, and joins them.
    pub fn arms(&mut self, paths: Vec<Path>, mut start: impl FnMut(&mut Self, usize)) {
        self.construct(1, |generator| {
            for (arm, path) in paths.into_iter().enumerate() {
                generator.resume(path);
                start(generator, arm);
                generator.statements();
                generator.end_construct(generator.here());
            }
        });
    }

    fn break_out(&mut self) {
        let (condition, level) = (self.condition(), self.rng.below(self.breaks.len()));
        let [leaving, staying] = self.branch(condition);
        self.breaks[level].push(leaving);
        self.resume(staying);
    }

    fn header(&mut self, controls: &[Value]) -> Header {
        let (block, mut variables) = (self.graph.add_block(), self.variables.clone());
        let controls = controls.iter().map(|&like| self.param(block, like)).collect();
        let share = self.rng.pick(&[1, 2, 5]);
        let carried: Vec<usize> = (0..variables.len()).filter(|_| self.rng.one_in(share)).collect();
        carried.iter().for_each(|&index| variables[index] = self.param(block, variables[index]));
        Header { path: Path { block, variables }, carried, controls }
    }

    fn jump_to(&mut self, header: &Header, controls: &[Value]) {
        let carried = header.carried.iter().map(|&index| self.variables[index]);
        self.jump(header.path.block, &controls.iter().copied().chain(carried).collect::<Vec<_>>());
    }

    fn enter(&mut self, header: &Header) {
        self.resume(Path { block: header.path.block, variables: header.path.variables.clone() });
    }

    /// Breaks out of the innermost construct unless the comparison holds.
    fn go_on_if(&mut self, condition: Condition, left: Value, right: Value) {
        let is_negated = self.rng.one_in(2);
        let test =
            self.emit(Op::Compare(if is_negated { condition.negated() } else { condition }), &[left, right]);
        let [yes, no] = self.branch(test);
        let (staying, leaving) = if is_negated { (no, yes) } else { (yes, no) };
        self.end_construct(leaving);
        self.resume(staying);
    }

    /// A loop that counts up or down, tests at its top or bottom, and has a constant number of trips or not.
    fn counted_loop(&mut self) {
        let most = if self.repeats == 1 && self.rng.one_in(3) { 16 } else { 4 };
        let (ty, step) = (self.integer_type(), self.rng.pick(&[1, 1, 4, -1, -3i64]));
        let trips = if self.rng.one_in(2) {
            let trips = 1 + self.rng.below(most);
            self.constant(ty, trips as u128)
        } else {
            let any = self.expression(ty, 0);
            let masked = self.with_constant(Op::And, any, most as u128 - 1);
            self.with_constant(Op::Add, masked, 1)
        };
        let (zero, far) =
            (self.constant(ty, 0), self.with_constant(Op::Mul, trips, step.unsigned_abs().into()));
        let (start, end) = if step > 0 { (zero, far) } else { (far, zero) };
        let condition = self.rng.pick(&[Condition::NotEqual, Condition::Less, Condition::Below]);
        let condition = if step > 0 { condition } else { condition.swapped() };
        let (header, tests_first) = (self.header(&[start]), self.rng.one_in(2));
        self.jump_to(&header, &[start]);
        self.construct(most, |generator| {
            let counter = header.controls[0];
            generator.enter(&header);
            if tests_first {
                generator.go_on_if(condition, counter, end);
            }
            generator.assign(counter);
            generator.arms(vec![generator.here()], |generator, _| generator.statements());
            let next = generator.with_constant(Op::Add, counter, step as u128);
            if !tests_first {
                generator.go_on_if(condition, next, end);
            }
            generator.jump_to(&header, &[next]);
        });
    }

    /// Breaks out if there is no fuel, and gives what is left.
    fn burn(&mut self, fuel: Value) -> Value {
        let zero = self.constant(Type::I32, 0);
        self.go_on_if(Condition::NotEqual, fuel, zero);
        self.with_constant(Op::Sub, fuel, 1)
    }

    /// A loop around a switch, whose arms mostly name the next one: how compilers write `goto` in Wasm.
    fn state_machine(&mut self) {
        let count = 2 + self.rng.below(4);
        let start = [self.constant(Type::I32, 0), self.constant(Type::I32, 3)];
        let header = self.header(&start);
        self.jump_to(&header, &start);
        self.construct(4, |generator| {
            generator.enter(&header);
            for path in generator.switch(header.controls[0], (0..count as u32).collect(), count) {
                generator.resume(path);
                generator.statements();
                let next = generator.rng.below(count + 1);
                let state = if next < count {
                    generator.constant(Type::I32, next as u128)
                } else {
                    generator.condition()
                };
                let fuel = generator.burn(header.controls[1]);
                generator.jump_to(&header, &[state, fuel]);
            }
        });
    }

    /// A cycle of blocks that are all entered from outside, and from each other.
    fn tangle(&mut self) {
        let fuel = self.constant(Type::I32, 3);
        let headers: Vec<Header> = (0..2 + self.rng.below(3)).map(|_| self.header(&[fuel])).collect();
        self.construct(4, |generator| {
            for (path, header) in generator.any_switch(headers.len()).into_iter().zip(&headers) {
                generator.resume(path);
                generator.jump_to(header, &[fuel]);
            }
            for header in &headers {
                generator.enter(header);
                generator.statements();
                let (fuel, condition) = (generator.burn(header.controls[0]), generator.condition());
                for path in generator.branch(condition) {
                    let next = &headers[generator.rng.below(headers.len())];
                    generator.resume(path);
                    generator.jump_to(next, &[fuel]);
                }
            }
        });
    }
}
