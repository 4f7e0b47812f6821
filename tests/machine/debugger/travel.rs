use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tatung_einstein::Einstein;

use super::{assert_holds, tricks};

/// Runs the script on 1D Life's disk, and gives the states that it saves as `A` and `B`.
fn two_states(script: &str) -> [Vec<u8>; 2] {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["A", "B"].map(|name| folder.path().join(name));
    let save = |index: usize| format!("save-state \"{}\"", paths[index].display());
    let script = script
        .replace("SAVE A", &save(0))
        .replace("SAVE B", &save(1));
    Einstein::boot("disks/1DLIFE.DSK")
        .unwrap()
        .run_script(&script)
        .unwrap();
    paths.map(|path| std::fs::read(path).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Each run starts just before a sector is read or an interrupt is taken.
    #[test]
    fn steps_forward_and_as_many_back_restore_the_machine(
        event in prop::sample::select(&["disk read", "interrupt"][..]),
        skipped in 0..4,
        lead in 0..50_000,
        count in 1..300_000,
    ) {
        let [before, after] = two_states(&format!(
            "break {event} after {skipped} once\ncontinue\nrewind {lead}t\nSAVE A\nstep {count}\nback {count}\nSAVE B"
        ));
        prop_assert!(before == after);
    }
}

#[test]
fn going_back_and_on_again_repeats_the_keys() {
    let [first, second] = two_states(
        "expect \"any key\"\npress SPACE\nat 9s\nSAVE A\nrewind to 1s\nwait 1s\nback 5\nat 9s\nSAVE B",
    );
    assert!(first == second);
}

#[test]
fn a_key_that_was_being_typed_comes_up_after_going_back() {
    let script = "expect \"name?\"\nbreak next_key + 3 once\ntype \"A\"\nback\nwait 3s\nexpect memory name \"A\" 0 within 0s";
    Einstein::boot("examples/overwrite/HERO.COM")
        .unwrap()
        .run_script(script)
        .unwrap();
}

#[test]
fn looking_changes_nothing() {
    let looks = "show vdp\nshow fdc\nshow ctc\nshow ay\nshow sprites\nshow interrupts\nbacktrace\nlast-write 0xFE00\ndump vram:0";
    let [before, after] = two_states(&format!(
        "break disk read\ncontinue\nstep 5000\nSAVE A\n{looks}\nSAVE B"
    ));
    assert!(before == after);
}

#[test]
fn a_step_from_the_middle_of_a_halt_is_undone_exactly() {
    let output = tricks("until sleep\nwait 1ms\nprint tstates\nstep 3\nback 3\nprint tstates");
    let times: Vec<_> = output
        .lines()
        .filter(|line| line.ends_with(')') && line.contains(" ("))
        .collect();
    assert_eq!(times.len(), 2, "{output}");
    assert_eq!(times[0], times[1]);
}

#[test]
fn reverse_continue_and_last_write_find_the_latest() {
    let script = "until done\nwait 3s\nlast-write vram:0x1234\npoke copy 1\nlast-write copy\nlast-write copy + 1 go\nassert pc == move && bc == 3\n\
                  break down if b > 1\nreverse-continue\nassert b == 2\nreverse-continue\nassert b == 3\nreverse-continue\nassert pc == start\nback 100000000";
    let parts = [
        "-> 0xAA, by",
        "<vram_out>",
        "set from the debugger",
        "start of the program",
        "no further",
        "rom:0x0000",
    ];
    assert_holds(&tricks(script), &parts);
}
