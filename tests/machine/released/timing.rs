//! Users' tests and stored screenshots depend on how long the firmware and the DOS take.

use std::fs;

use tatung_einstein::Einstein;

use crate::support::project_file;

/// 1D Life seeds its colony by counting until the key comes, so any change in timing shows.
#[test]
fn a_key_at_a_fixed_time_gives_the_released_colony() {
    let mut einstein = Einstein::builder().boot().unwrap();
    let screen = einstein.run_script("at 7s\npress SPACE\nat 12s\nscreen");
    let released = fs::read_to_string(project_file("tests/fixtures/life-colony.txt")).unwrap();
    assert_eq!(screen.unwrap(), released.replace("\r\n", "\n"));
}

#[test]
fn a_program_starts_at_the_released_t_state() {
    let mut einstein = Einstein::boot(project_file("examples/guess/GUESS.COM")).unwrap();
    einstein
        .run_script("expect reach 0x100\nassert tstates == 12412977\nassert sp == 0xEBFE")
        .unwrap();
}
