//! What the debugger costs, with 1D Life running: `cargo bench --bench debugger`.

use std::time::{Duration, Instant};

use tatung_einstein::{Einstein, Error};

const EMULATED: Duration = Duration::from_secs(2);
/// The best of these is taken, and the cases take turns, so that other load matters less.
const ROUNDS: usize = 60;
const PLACES: usize = 40;

/// 1D Life at work, having been given these commands.
fn life(commands: &str) -> Result<Einstein, Error> {
    let mut einstein = Einstein::boot("disks/1DLIFE.DSK")?;
    einstein.wait_for_text("Press any key to start")?;
    einstein.press("SPACE")?;
    einstein.run_script(commands)?;
    Ok(einstein)
}

fn timed<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<Duration, Error> {
    let start = Instant::now();
    work().map(|_| start.elapsed())
}

fn speeds() -> Result<(), Error> {
    // Any command that goes back turns history on.
    let history = "back 0\n";
    let breakpoints: String = (0..100)
        .map(|n| format!("break {}\n", 0x1000 + 0x100 * n))
        .collect();
    let cases = [
        ("no debugger command", String::new()),
        (
            "a breakpoint set and deleted",
            "break 0x1000\ndelete".to_owned(),
        ),
        ("history", history.to_owned()),
        (
            "history and 100 breakpoints",
            format!("{history}{breakpoints}"),
        ),
        ("history and a watchpoint", format!("{history}watch 0x9000")),
        ("history and all warnings", "warn".to_owned()),
    ];
    let mut best = vec![Duration::MAX; cases.len()];
    let mut machines = cases
        .iter()
        .map(|(_, commands)| life(commands))
        .collect::<Result<Vec<_>, _>>()?;
    for _ in 0..ROUNDS {
        for (einstein, best) in machines.iter_mut().zip(&mut best) {
            *best = timed(|| einstein.wait(EMULATED))?.min(*best);
        }
    }
    for ((name, _), took) in cases.iter().zip(&best) {
        let (speed, share) = (
            EMULATED.div_duration_f64(*took),
            best[0].div_duration_f64(*took),
        );
        println!(
            "{name:<30} {speed:>5.0} x real time {:>4.0}%",
            100.0 * share
        );
    }
    Ok(())
}

fn going_back() -> Result<(), Error> {
    let mut einstein = life("back 0")?;
    einstein.wait(Duration::from_secs(1800))?;
    let mut times = Vec::new();
    // Places spread over the last ten minutes, and over the gap between two snapshots.
    for _ in 0..PLACES {
        einstein.run_script("rewind 15.93s\nwait 1.01s")?;
        times.push(timed(|| einstein.run_script("back"))?);
    }
    times.sort();
    let worst = times[times.len() - 1];
    println!(
        "one step back: median {:.1?}, slowest {worst:.1?}",
        times[times.len() / 2]
    );
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory after half an hour of history: {}", peak.trim());
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    // First, so that the peak of memory is its own.
    going_back()?;
    speeds()
}
