use super::*;

/// Each instruction is a list of words: `r1` reads, `w1` writes, `j3` may jump, `c3` may throw to a handler
/// at 3, and `stop` does not go on. An instruction's offset is its number.
fn flow_of(code: &[&str]) -> Result<Flow, FlowError> {
    let mut outline = Outline::new(4);
    for (offset, instruction) in (0..).zip(code) {
        outline.instruction(offset);
        for word in instruction.split_whitespace() {
            match (&word[..1], word[1..].parse()) {
                ("r", Ok(register)) => outline.reads(register),
                ("w", Ok(register)) => outline.writes(register),
                ("j", Ok(target)) => outline.jumps_to(target),
                ("c", Ok(handler)) => {
                    let landing = outline.landing([handler]);
                    outline.throws_to(landing);
                }
                _ => outline.stops(),
            }
        }
    }
    outline.finish()
}

fn list(registers: Registers) -> Vec<u32> {
    registers.iter().collect()
}

fn headers(flow: &Flow, cycle: Cycle) -> Vec<u32> {
    flow.blocks().filter(|&block| flow[block].cycle == cycle).map(|block| flow[block].offset).collect()
}

const NEST: &[&str] = &["w0", "r0 j6", "w1", "r1 w2 j5", "r2 w1 j3 stop", "w0 j1 stop", "r3 stop"];

#[test]
fn loops_nest_and_know_their_registers() {
    let flow = flow_of(NEST).unwrap();
    let [outer, inner] = [1, 3].map(|offset| flow.block_at(offset).unwrap());
    assert_eq!(headers(&flow, Cycle::Loop), [1, 3]);
    assert_eq!((flow[outer].enclosing, flow[inner].enclosing), (None, Some(outer)));
    assert_eq!((list(flow.assigned_in(outer)), list(flow.assigned_in(inner))), (vec![0, 1, 2], vec![1, 2]));
    assert_eq!((list(flow.live_in(outer)), list(flow.live_in(inner))), (vec![0, 3], vec![1, 3]));
}

#[test]
fn an_entry_at_an_inner_loop_keeps_both_loops_whole() {
    let flow = flow_of(NEST).unwrap();
    let entered = flow.entered_at(flow.block_at(3).unwrap());
    assert_eq!(headers(&entered, Cycle::Loop), [3, 1, 3]);
    assert_eq!(list(entered.live_in(BlockId::ENTRY)), [1, 3]);
}

#[test]
fn a_cycle_with_two_entries_is_irreducible() {
    let flow = flow_of(&["j2", "w0", "r0 j1", "stop"]).unwrap();
    assert_eq!((headers(&flow, Cycle::Loop).len(), headers(&flow, Cycle::Irreducible).len()), (0, 1));
}

#[test]
fn a_handler_sees_the_registers_from_before_the_throw() {
    let flow = flow_of(&["w1", "w0 c3", "r0 stop", "r0 r1 stop"]).unwrap();
    let block = flow.block_at(0).unwrap();
    let live = flow.live_within(block);
    assert_eq!([0, 1, 2].map(|row| list(live.row(row))), [vec![0], vec![0, 1], vec![0]]);
    assert_eq!(flow.successors(flow[block].landing.unwrap()), [flow.block_at(3).unwrap()]);
}

#[test]
fn bad_flow_is_refused_where_it_is_reached() {
    assert_eq!(flow_of(&["j7 stop"]).err(), Some(FlowError::BadTarget { offset: 0, target: 7 }));
    assert_eq!(flow_of(&["w0", "r0"]).err(), Some(FlowError::PastEnd { offset: 1 }));
    assert_eq!(flow_of(&["r4 stop"]).err(), Some(FlowError::BadRegister { offset: 0, register: 4 }));
    assert!(flow_of(&["stop", "j7"]).is_ok());
}
