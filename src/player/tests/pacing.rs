use super::fake::NO_FILES;
use super::*;

#[track_caller]
fn assert_near(seconds: f64, expected: f64) {
    assert!(
        (seconds - expected).abs() < 0.1,
        "{seconds} is not {expected}"
    );
}

#[test]
fn emulated_time_and_its_sound_keep_pace_with_the_clock() {
    for times in [0.5, 1.0, 3.0] {
        let mut bench = Bench::new(Speed::Times(times), None);
        assert_near(bench.pass(1.0), times);
        assert_near(bench.host.heard.as_secs_f64(), times);
    }
}

#[test]
fn a_tick_that_comes_early_runs_nothing() {
    let mut bench = Bench::new(Speed::Times(1.0), None);
    let waiting = bench.tick(Vec::new());
    bench.now /= 2;
    assert_eq!(bench.tick(Vec::new()), waiting);
    assert_eq!(bench.tick(Vec::new()), Next::Run);
    assert_eq!(bench.tick(vec![Event::Close]), Next::Quit);
}

#[test]
fn pausing_holds_time_and_rewinding_turns_it_back() {
    let mut bench = Bench::new(Speed::Times(1.0), None);
    bench.pass(2.0);
    bench.press("F9");
    assert_eq!(bench.pass(0.5), 0.0);
    assert_eq!(bench.status().badges, ["Paused"]);
    bench.tick(vec![Event::Down(HostKey::PageUp, None)]);
    assert_near(bench.pass(0.3), -0.9);
}

#[test]
fn a_failure_is_logged_and_shown_for_a_while() {
    let mut bench = Bench::new(Speed::Times(1.0), None);
    bench.press("F11");
    assert_eq!(bench.host.log, [NO_FILES]);
    assert_eq!(bench.status().message.as_deref(), Some(NO_FILES));
    bench.pass(3.0);
    assert_eq!(bench.status().message, None);
}
