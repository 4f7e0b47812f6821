//! What both emulators are given to do.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Work {
    pub name: String,
    pub disks: Vec<PathBuf>,
    /// Emulated seconds, and what to type then, with `\n` spelt out.
    keys: Vec<(f64, String)>,
    /// When it ends, with a screenshot.
    pub seconds: f64,
}

impl Work {
    fn new(name: &str, disks: Vec<PathBuf>, keys: &str, seconds: f64) -> Self {
        let groups = keys.split(" | ").filter_map(|group| group.split_once(':'));
        let keys = groups
            .map(|(at, text)| (at.parse().unwrap(), text.to_owned()))
            .collect();
        let disks = disks
            .into_iter()
            .map(|disk| disk.canonicalize().unwrap())
            .collect();
        Self {
            name: name.to_owned(),
            disks,
            keys,
            seconds,
        }
    }

    pub fn scenarios(table: &Path, disks: &Path) -> Vec<Self> {
        let scenario = |line: &str| {
            let [name, drives, keys, seconds, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{}: {line:?} has too few columns", table.display());
            };
            let drives = drives.split(',').map(|name| disks.join(name)).collect();
            Self::new(name, drives, keys, seconds.parse().unwrap())
        };
        fs::read_to_string(table)
            .unwrap()
            .lines()
            .skip(1)
            .map(scenario)
            .collect()
    }

    /// Each is under way when it ends, and goes on for as long as it is left.
    pub fn never_idle(disks: &Path) -> [Self; 2] {
        let basic = r"5:XBAS\n | 16:1 FOR I=1 TO 999:A=SQR(I)*I:NEXT:RUN\n | 28:RUN\n";
        [
            Self::new(
                "Boardello playing itself",
                vec![disks.join("BOARDELO.DSK")],
                "",
                25.0,
            ),
            Self::new("A BASIC loop", vec![disks.join("XBAS.DSK")], basic, 31.0),
        ]
    }

    /// The title is up by 4 s on either firmware, and 24 lines take under 4 s more.
    pub fn life(disk: &Path) -> Self {
        Self::new("1D Life", vec![disk.to_owned()], "4:A", 8.0)
    }

    pub fn longer_by(&self, seconds: f64) -> Self {
        Self {
            seconds: self.seconds + seconds,
            ..self.clone()
        }
    }

    pub fn script(&self) -> String {
        let mut script = String::new();
        for (at, text) in &self.keys {
            writeln!(script, "at {at}s\ntype \"{text}\"").unwrap();
        }
        script + &format!("at {}s", self.seconds)
    }

    /// The same keys for MAME, as a coroutine, so that it pays nothing in between.
    pub fn lua(&self) -> String {
        let (mut script, mut now) = (String::new(), 0.0);
        for (at, text) in &self.keys {
            let text = text.to_lowercase();
            writeln!(
                script,
                "emu.wait({})\nmanager.machine.natkeyboard:post(\"{text}\")",
                at - now
            )
            .unwrap();
            now = *at;
        }
        format!("coroutine.wrap(function()\n{script}end)()")
    }
}
