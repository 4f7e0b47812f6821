//! Profiles and coverage, for people and for other tools.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::debug::profile::Totals;
use crate::debug::{Coverage, Profile, Scope};

/// The `count` routines that took longest themselves.
pub fn profile_table(profile: &Profile, count: usize) -> String {
    let routines = profile.routines();
    let all = routines
        .iter()
        .map(|(_, totals)| totals.own)
        .sum::<u64>()
        .max(1) as f64;
    let mut text = format!(
        "{:>12} {:>6} {:>12} {:>9}  routine\n",
        "T-states", "share", "with callees", "calls"
    );
    for (name, totals) in routines.into_iter().take(count) {
        let Totals {
            own,
            with_callees,
            calls,
        } = totals;
        let share = 100.0 * own as f64 / all;
        let _ = writeln!(
            text,
            "{own:>12} {share:>5.1}% {with_callees:>12} {calls:>9}  {name}"
        );
    }
    text
}

/// A line for each chain of calls, as flame graph tools read them: `outer;inner T-STATES`.
pub fn folded_stacks(profile: &Profile) -> String {
    let line = |(names, t_states): (Vec<&str>, u64)| format!("{} {t_states}\n", names.join(";"));
    profile.chains().map(line).collect()
}

/// A line for each source file.
pub fn coverage_summary(coverage: &Coverage, scope: Scope<'_>) -> String {
    let line = |(file, lines): (String, BTreeMap<u32, u64>)| {
        format!("{file}: {} of {} lines\n", hit(&lines), lines.len())
    };
    coverage.by_file(scope).into_iter().map(line).collect()
}

/// In the tracefile format of lcov.
pub fn lcov(coverage: &Coverage, scope: Scope<'_>) -> String {
    let mut text = String::new();
    for (file, lines) in coverage.by_file(scope) {
        let _ = writeln!(text, "TN:\nSF:{file}");
        for (number, count) in &lines {
            let _ = writeln!(text, "DA:{number},{count}");
        }
        let _ = writeln!(
            text,
            "LF:{}\nLH:{}\nend_of_record",
            lines.len(),
            hit(&lines)
        );
    }
    text
}

fn hit(lines: &BTreeMap<u32, u64>) -> usize {
    lines.values().filter(|&&count| count > 0).count()
}
