use super::{History, INPUT_BUDGET, INTERVAL, RECENT, SNAPSHOT_BUDGET, SNAPSHOT_BYTES};
use crate::clock::TStates;
use crate::machine::{Config, Input, Machine, Rom};

const CELL: u16 = 0x8000;
/// Adds the byte at 8000h into B for ever, so that the moment of every poke shows.
const ADDER: &[u8] = &[0x3A, 0x00, 0x80, 0x80, 0x47, 0x18, 0xF9];
const HALT: &[u8] = &[0x76];

fn machine(firmware: &[u8]) -> (Machine, History) {
    let machine = Machine::new(&Config {
        firmware: Rom::new(firmware).unwrap(),
        ..Config::default()
    });
    let history = History::new(&machine);
    (machine, history)
}

fn run(machine: &mut Machine, history: &mut History, time: TStates) {
    let until = machine.now() + time;
    while machine.now() < until {
        let due = history.due().max(machine.now() + TStates(1));
        machine.run_through(until.min(due));
        history.record(machine);
    }
}

fn poke(machine: &mut Machine, history: &mut History, bytes: Vec<u8>) {
    let input = Input::Poke {
        address: CELL,
        bytes,
    };
    machine.apply(&input);
    history.note(machine.now(), input);
}

#[test]
fn every_moment_comes_back_with_the_inputs_of_that_moment() {
    let (mut machine, mut history) = machine(ADDER);
    let mut moments = Vec::new();
    for value in 1..=8 {
        poke(&mut machine, &mut history, vec![value]);
        moments.push(machine.snapshot());
        // Every second poke falls on a snapshot.
        let length = if value % 2 == 0 {
            history.due() - machine.now()
        } else {
            TStates(1000)
        };
        run(&mut machine, &mut history, length);
    }
    for moment in moments {
        assert_eq!(history.machine_at(moment.time()).snapshot(), moment);
    }
}

#[test]
fn a_new_input_replaces_the_future() {
    let (mut machine, mut history) = machine(ADDER);
    run(&mut machine, &mut history, INTERVAL * 2);
    poke(&mut machine, &mut history, vec![1]);
    run(&mut machine, &mut history, INTERVAL * 2);

    let mut machine = history.machine_at(TStates(1000));
    poke(&mut machine, &mut history, vec![2]);
    run(&mut machine, &mut history, INTERVAL * 3);
    assert_eq!(machine.memory().read(CELL), 2);
    assert_eq!(
        history.machine_at(machine.now()).snapshot(),
        machine.snapshot()
    );
}

#[test]
fn an_hour_stays_within_budget_and_keeps_the_last_ten_minutes_dense() {
    let (mut machine, mut history) = machine(HALT);
    run(&mut machine, &mut history, TStates::from_secs(3600));
    assert!(history.snapshots.len() * SNAPSHOT_BYTES <= SNAPSHOT_BUDGET);
    assert_eq!(history.start(), TStates::ZERO);

    let lengths = |history: &History, end| -> Vec<TStates> {
        let stretches = history.stretches_before(end);
        stretches
            .map(|(replay, end)| end - replay.machine().now())
            .collect()
    };
    let all = lengths(&history, machine.now());
    assert!(INTERVAL * RECENT as u64 >= TStates::from_secs(600));
    assert!(all[..RECENT].iter().all(|&length| length <= INTERVAL));
    assert!(all.iter().all(|&length| length < TStates::from_secs(60)));

    let early = history.machine_at(TStates::from_secs(101)).now();
    assert!(lengths(&history, early)[0] <= INTERVAL * 2);
}

#[test]
fn a_flood_of_inputs_costs_the_oldest_history() {
    let (mut machine, mut history) = machine(HALT);
    for _ in 0..3 {
        run(&mut machine, &mut history, INTERVAL);
        let bytes = vec![0; INPUT_BUDGET / 2];
        history.note(
            machine.now(),
            Input::Poke {
                address: CELL,
                bytes,
            },
        );
    }
    assert_eq!(history.start(), INTERVAL * 3);
    assert_eq!(history.inputs_from(TStates::ZERO).count(), 1);
}
